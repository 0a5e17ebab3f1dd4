import json
import pickle
import random

import pytest
from games import WON_BY_X, sign

import connect4 as c4

RESULTS = {1: "win", 0: "draw", -1: "loss"}


def test_an_explanation_agrees_with_the_solver_on_every_move(solver):
    marks = set()
    for position, scores, value, _ in c4.dataset(12, stones=range(28, 34)):
        for column in position.legal_moves:
            said = c4.explain(position, column)
            assert (said.column, said.score, said.best_score, said.exact) == (
                column,
                scores[column],
                value,
                True,
            )
            assert (said.before, said.after) == (RESULTS[sign(value)], RESULTS[sign(int(scores[column]))])
            assert (said.mark == "mistake") == (said.before != said.after)
            assert all(scores[better] > scores[column] for better in said.better)
            end = c4.Position([*position.moves, column, *said.line])
            assert end.is_over and end.winner == {"win": position.to_move, "loss": 3 - position.to_move}.get(
                said.after
            )
            assert json.loads(json.dumps(said.to_dict()))["text"] == str(said) != ""
            marks.add(said.mark)
    assert marks == {"best", "slower", "mistake"}


def test_numbers_count_from_0_and_sentences_from_1():
    said = c4.explain(c4.Position([3, 3, 4, 4]), 2)
    assert (said.theme, said.basis, said.verdict) == ("double-threat", "forced", "wins in 2")
    assert said.cells == [(1, 0), (5, 0)] and "column 2, row 1" in said.text
    for position, column in [(c4.Position([0] * 6), 0), (c4.Position(), -1), (WON_BY_X, 3)]:
        with pytest.raises(ValueError):
            c4.explain(position, column)


def test_a_puzzle_has_one_answer_and_the_theme_that_was_asked_for(solver, program):
    found = c4.puzzles(5, rating=900, theme="Double threat", seed=1)
    assert len({puzzle.position for puzzle in found}) == 5 and found == c4.puzzles(5, 900, "double-threat", 1)
    for puzzle in found:
        results = [-2 if score is None else sign(score) for score in solver.analyze(puzzle.position)]
        assert [column for column in range(7) if results[column] == max(results)] == [puzzle.answer]
        assert puzzle.theme == "double-threat" and abs(puzzle.rating - 900) < 300
        assert c4.Position.parse(json.loads(json.dumps(puzzle.to_dict()))["position"]) == puzzle.position
    lines = program(
        "puzzle", "--json", "--count", 5, "--rating", 900, "--theme", "double-threat", "--seed", 1
    )
    assert [json.loads(line)["fen"] for line in lines.splitlines()] == [p.position.fen() for p in found]

    for puzzle in c4.puzzles(3, win_in=3):
        assert (puzzle.solution.verdict, puzzle.rating) == ("wins in 3", None)
        assert solver.best_moves(puzzle.position) == [puzzle.answer]


def test_puzzles_that_cannot_be_are_refused():
    for arguments, cause in [
        ({"rating": 100}, "from 500 to 2400"),
        ({"theme": "fork"}, "Themes: double-threat"),
        ({"win_in": 0}, "not 0"),
        ({"win_in": 2, "rating": 900}, "no rating or theme"),
    ]:
        with pytest.raises(ValueError, match=cause):
            c4.puzzles(1, **arguments)


def test_a_strategy_keeps_its_result_against_random_defences():
    lots, results = random.Random(0), set()
    data = c4.dataset(200, stones=range(24, 30), weak=True)
    for position, _, value, _ in (row for result in (1, 0, -1) for row in data[data.value == result][:4]):
        found = pickle.loads(pickle.dumps(c4.strategy(position)))
        assert found.side == (position.to_move if value >= 0 else 3 - position.to_move)
        assert found.result == ("win" if value else "draw") and found.refutation() is None
        assert c4.Position(found.moves) == position and (found.advise() is None) == (value < 0)
        for _ in range(10):
            moves = list(found.moves)
            while not (now := c4.Position(moves)).is_over:
                moves.append(
                    found.advise(moves).column if now.to_move == found.side else lots.choice(now.legal_moves)
                )
            assert now.winner == found.side or (now.winner, found.result) == (None, "draw")
        results.add(sign(value))
    assert results == {1, 0, -1}
    with pytest.raises(ValueError, match="over"):
        c4.strategy(WON_BY_X)


def test_a_false_strategy_is_refuted():
    false = c4.Strategy('{"side": "X", "result": "win", "positions": {"4455": {"play": 1}}}')
    assert false.refutation()[:5] == [3, 3, 4, 4, 0]
