import functools
import pickle

import numpy as np
import pytest
from games import DRAWN, LAYOUTS, WON_BY_O, WON_BY_X, quick_positions, random_game, sign

import connect4 as c4
from connect4 import Position


@functools.cache
def negamax(position):
    if position.is_over:
        return -(1 + (position.width * position.height - position.stones) // 2) if position.winner else 0
    return max(-negamax(position.play(column)) for column in position.legal_moves)


def test_one_position(solver):
    position = Position([3, 3, 4, 4])
    assert solver.analyze(position) == [-4, -3, 18, 2, 2, 18, -3]
    assert (solver.solve(position), solver.solve(position, weak=True)) == (18, 1)
    assert solver.best_moves(position) == [2, 5]
    assert [score is None for score in solver.analyze(Position([0] * 6))] == [True] + [False] * 6


def test_a_finished_game(solver):
    assert (solver.solve(DRAWN), solver.analyze(DRAWN), solver.best_moves(WON_BY_X)) == (0, [None] * 7, [])
    with pytest.raises(ValueError, match="the game is already over"):
        solver.solve(WON_BY_X)


def test_short_and_long_searches_agree_with_the_program(program):
    games = ["4444443322", "4444443311", "12345671234567", "44444411177"]
    solver = c4.Solver(threads=2, memory=16, book=False)
    for line in program("solve", "-a", input="\n".join(games)).splitlines():
        moves, *scores = line.split()
        assert [str(-1000 if s is None else s) for s in solver.analyze(Position.parse(moves))] == scores


@pytest.mark.parametrize("size", [{"width": 4, "height": 4, "connect": 3}, {"width": 5, "height": 4}])
def test_another_board_agrees_with_a_plain_search(solver, size):
    positions = [p for seed in range(20) for p in random_game(seed, **size)[1] if p.stones >= 4 * p.width - 9]
    for boards in (positions, c4.observations(positions)):
        result = solver.analyze_batch(boards, **size)
        assert result.value.tolist() == [negamax(position) for position in positions]
        for position, scores in zip(positions, result.scores.tolist(), strict=True):
            columns = range(position.width)
            assert scores == [
                -negamax(position.play(c)) if c in position.legal_moves else -1000 for c in columns
            ]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_batch_agrees_with_single_calls(solver, layout):
    positions = quick_positions(12)
    result = solver.analyze_batch(c4.observations(positions, layout), layout=layout)
    assert (result.scores.shape, result.value.shape) == ((len(positions), 7), (len(positions),))
    assert result.terminal.tolist() == [position.is_over for position in positions]
    for position, scores, legal, value in zip(
        positions, result.scores, result.legal, result.value, strict=True
    ):
        assert np.flatnonzero(legal).tolist() == position.legal_moves
        if not position.is_over:
            assert np.where(legal, scores, None).tolist() == solver.analyze(position)
            assert value == solver.solve(position)


def test_weak_scores_are_signs(solver):
    positions = quick_positions(6)
    exact, weak = solver.analyze_batch(positions), solver.analyze_batch(positions, weak=True)
    assert weak.value.tolist() == [sign(value) for value in exact.value.tolist()]
    assert np.array_equal(weak.scores, np.where(exact.legal, np.sign(exact.scores), -1000))


def test_finished_games_keep_their_rows(solver):
    result = solver.analyze_batch([WON_BY_X, Position(), DRAWN, WON_BY_O])
    assert result.value.tolist() == [-18, 1, 0, -18]
    assert result.terminal.tolist() == [True, False, True, True]
    assert result.legal.sum(axis=1).tolist() == [0, 7, 0, 0]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_an_empty_batch(solver, layout):
    for boards in ([], c4.observations([], layout)):
        result = solver.analyze_batch(boards, layout)
        assert (result.scores.shape, result.terminal.shape, len(result)) == ((0, 7), (0,), 0)


def test_options_are_checked_and_pickled():
    solver = pickle.loads(pickle.dumps(c4.Solver(threads=1, memory=2, book=False)))
    assert repr(solver) == "Solver(threads=1, memory=2, book=False, progress=None)"
    for options, message in [
        ({"threads": 0}, "0 threads"),
        ({"threads": -1}, "-1"),
        ({"memory": 0}, "0 MiB"),
    ]:
        with pytest.raises(ValueError, match=message):
            c4.Solver(**options)
