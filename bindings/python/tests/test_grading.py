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


@pytest.mark.parametrize("weak", [False, True])
def test_an_exam_of_a_dataset_is_that_of_its_positions(weak):
    data = c4.dataset(300, stones=[4, 22, 30], weak=weak)
    assert c4.grade(leftmost, data) == c4.grade(leftmost, data.positions)


def test_an_exam_of_a_dataset_takes_its_word():
    data = c4.dataset(50, stones=30)
    data.scores[data.legal] = 0
    assert c4.grade(leftmost, data).skipped == 50
    data.scores[7] = -1000
    with pytest.raises(ValueError, match="row 7: the scores do not fit"):
        c4.Exam(data)


def test_a_networks_figures_are_the_means_that_they_claim_to_be(solver, exam):
    lots, exact = np.random.default_rng(0), solver.analyze_batch(POSITIONS, weak=True)
    probs, values = lots.dirichlet(np.ones(7), len(POSITIONS)), lots.uniform(-1, 1, len(POSITIONS))
    right = exact.scores == exact.value[:, None]
    can_err, stages = (right != exact.legal).any(axis=1), np.array([p.stones // 14 for p in POSITIONS])
    grade = exam.grade(probs=probs.astype(np.float32), values=values[:, None])
    groups = [
        (grade, stages >= 0),
        *((part, stages == at) for at, part in enumerate(grade.by_stage.values())),
    ]
    for errors, rows in groups:
        asked, distance = rows & can_err, abs(values - exact.value)[rows & ~exact.terminal]
        masked = (probs * exact.legal)[asked]
        expected = {
            "positions": asked.sum(),
            "right_probability": ((masked * right[asked]).sum(axis=1) / masked.sum(axis=1)).mean(),
            "illegal_probability": 1 - masked.sum(axis=1).mean(),
            "error_rate": 1 - right[asked][range(asked.sum()), masked.argmax(axis=1)].mean(),
            "value_error": distance.mean(),
            "value_mse": (distance**2).mean(),
        }
        assert {key: errors.to_dict()[key] for key in expected} == pytest.approx(expected, abs=1e-6)
    assert grade.to_dict()["end/value_mse"] == grade.by_stage["end"].value_mse
    assert f"{grade.right_probability:.1%}" in str(grade) and grade.moves.error_rate == grade.error_rate

    only_values = exam.grade(values=exact.value)
    assert (only_values.value_error, only_values.moves) == (0, None) and "probability" not in str(only_values)
    assert "value_error" not in exam.grade(probs=probs).to_dict()


def test_outputs_that_are_not_what_they_should_be_are_refused(exam):
    rows = len(POSITIONS)
    for outputs, cause in [
        ({"probs": np.ones((rows, 7))}, "row 0: .* apply softmax"),
        ({"probs": np.full((rows, 7), np.nan)}, "apply softmax"),
        ({"probs": np.ones((7, rows)) / 7}, "a row for each position"),
        ({"values": np.full(rows, 18)}, "row 0: the value is 18"),
        ({"values": np.zeros(rows - 1)}, "a row for each position"),
    ]:
        with pytest.raises(ValueError, match=cause):
            exam.grade(**outputs)
    with pytest.raises(TypeError, match="either a policy"):
        exam.grade(leftmost, values=np.zeros(rows))


def test_results_are_flat_dicts_of_numbers(exam):
    grade, rating = exam.grade(leftmost), c4.rate(leftmost, games=4)
    assert grade.to_dict()["hard/error_rate"] == grade.by_difficulty["hard"].error_rate
    assert (rating.to_dict()["interval_low"], rating.to_dict()["interval_high"]) == rating.interval
    assert {type(figure) for result in (grade, rating) for figure in result.to_dict().values()} == {
        int,
        float,
    }
