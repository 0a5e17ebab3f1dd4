import collections
import math
import threading

import numpy as np
import pytest
from games import quick_positions, sign

import connect4 as c4

POSITIONS = quick_positions(25)
RESULTS = {1: "win", 0: "draw", -1: "loss"}


def leftmost(position):
    return position.legal_moves[0]


@pytest.fixture(scope="module")
def exam():
    return c4.Exam(POSITIONS)


def test_a_grade_agrees_with_the_solver(solver):
    expected, asked = {}, 0
    for index, position in enumerate(POSITIONS):
        results = {} if position.is_over else dict(enumerate(solver.analyze(position)))
        results = {column: sign(score) for column, score in results.items() if score is not None}
        if len(set(results.values())) > 1:
            asked, best, column = asked + 1, max(results.values()), leftmost(position)
            better = [column for column, result in results.items() if result == best]
            if column not in better:
                words = RESULTS[best], RESULTS[results[column]]
                expected[index] = c4.Mistake(index, position, column, *words, better)

    grade = c4.grade(leftmost, POSITIONS)
    assert {mistake.index: mistake for mistake in grade.mistakes} == expected
    assert (grade.positions, grade.skipped) == (asked, len(POSITIONS) - asked)
    assert grade.error_rate == len(expected) / asked
    kinds = collections.Counter(f"{mistake.before}_to_{mistake.after}" for mistake in expected.values())
    assert len(kinds) == 3
    assert (list(grade.by_stage), list(grade.by_difficulty)) == (
        ["opening", "middle", "end"],
        ["easy", "medium", "hard"],
    )
    for parts in ({"all": grade}, grade.by_stage, grade.by_difficulty, grade.by_stones):
        assert {kind: sum(getattr(part, kind) for part in parts.values()) for kind in kinds} == kinds
    assert f"{grade.error_rate:.1%}" in str(grade)


def test_a_batched_policy_gets_the_same_grade(exam):
    sizes = []

    def batched(positions):
        sizes.append(len(positions))
        return c4.observations(positions, "kaggle")[:, :7].argmin(axis=1)

    grade = exam.grade(batched, batched=True, batch_size=100)
    assert grade == exam.grade(leftmost)
    assert (sizes[0], sum(sizes)) == (100, grade.positions)


def test_perfect_play_and_illegal_play(exam):
    assert exam.grade(c4.Agent("perfect")).error_rate == 0
    for column in (-1, np.int64(7)):
        grade = exam.grade(lambda _, column=column: column)
        assert (grade.error_rate, grade.illegal, grade.mistakes[0].column) == (1, grade.positions, column)
    assert math.isnan(c4.grade(leftmost, []).error_rate)


def test_an_answer_that_is_no_column_is_refused(exam):
    for judge in (exam.grade, c4.rate):
        with pytest.raises(TypeError, match=r"must give a column, but for Position\(.*\) it gave 3.0"):
            judge(lambda _: 3.0)
        with pytest.raises(ZeroDivisionError):
            judge(lambda _: 1 // 0)
    with pytest.raises(ValueError, match="gave 1 columns for 5 positions"):
        exam.grade(lambda _: [3], batched=True, batch_size=5)
    with pytest.raises(TypeError, match=r"it gave \[0.0, 0.0"):
        exam.grade(lambda positions: np.zeros((len(positions), 7)), batched=True)


def test_a_rated_level_gets_about_its_own_rating():
    rating = c4.rate(c4.Agent(800), games=100)
    assert rating.interval[0] < rating.elo < rating.interval[1]
    assert rating.elo == pytest.approx(800, abs=150)
    assert rating.wins + rating.draws + rating.losses == rating.games == 100
    assert 90 < rating.distinct_games <= 100
    assert f"{rating.elo:.0f}" in str(rating)


def test_rating_is_seeded_and_calls_the_policy_on_this_thread():
    threads = set()

    def policy(position):
        threads.add(threading.current_thread())
        return leftmost(position)

    assert c4.rate(policy, 20, seed=1) == c4.rate(policy, 20, seed=1) != c4.rate(policy, 20, seed=2)
    assert threads == {threading.current_thread()}
    assert c4.rate(lambda _: -1, games=4).forfeits == 4
