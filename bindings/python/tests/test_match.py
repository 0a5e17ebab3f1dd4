import json
import math

import pytest
from games import WON_BY_X, sign

import connect4 as c4


def leftmost(position):
    return position.legal_moves[0]


def rightmost(position):
    return position.legal_moves[-1]


def test_the_result_is_that_of_its_games_batched_or_not():
    result, batches = c4.match(leftmost, rightmost, 41, openings=6), []
    points = []
    for number, line in enumerate(result.lines):
        side = 1 + number % 2
        assert line[:6] == result.lines[number // 2 * 2][:6]
        for ply in range(6, len(line)):
            position = c4.Position(line[:ply])
            assert line[ply] == (leftmost if position.to_move == side else rightmost)(position)
        points.append({side: 2, None: 1, 3 - side: 0}[c4.Position(line).winner])
    assert [result.losses, result.draws, result.wins] == [points.count(half) for half in range(3)]
    pairs = [first + second for first, second in zip(points[:40:2], points[1::2], strict=True)]
    assert result.pairs == [pairs.count(half) for half in range(5)]
    assert result.elo == pytest.approx(400 * math.log10(sum(points) / (82 - sum(points))))
    assert result.interval[0] < result.elo < result.interval[1] == result.to_dict()["interval_high"]

    def many(positions):
        batches.append(len(positions))
        return map(leftmost, positions)

    assert c4.match(many, rightmost, 41, openings=6, batched=(True, False), batch_size=30) == result
    assert max(batches) > 16


def test_drawn_openings_are_draws_and_the_programs(solver, program, tmp_path):
    result = c4.match("perfect", "perfect", 6, seed=2, drawn=True)
    assert result.draws == 6 and {solver.solve(c4.Position(line[:8])) for line in result.lines} == {0}
    program("match", "basic", "basic", "--games", 6, "--seed", 2, "--drawn", "--log", tmp_path / "log")
    logged = [json.loads(line)["moves"][:8] for line in (tmp_path / "log").read_text().splitlines()]
    assert logged == ["".join(str(column + 1) for column in line[:8]) for line in result.lines]


def test_openings_may_be_given():
    data = c4.dataset(30, stones=range(8, 11), width=5, height=4)
    lines = c4.match("basic", "random", 62, openings=data).lines
    starts = [*data.positions, data.positions[0]]
    assert [c4.Position(line[: p.stones], 5, 4) for line, p in zip(lines[::2], starts, strict=True)] == starts
    assert {-1, 0, 1} == set(map(sign, data.value.tolist()))
    assert c4.match("perfect", "perfect", 20, openings=data.positions, drawn=True).draws == 20


def test_a_test_stops_when_it_decides_or_cannot():
    stronger, weaker = c4.match("medium", "basic", sprt=(0, 50)), c4.match(800, 1200, sprt=(0, 50))
    assert (stronger.accepted, weaker.accepted) == ("H1", "H0") and stronger.llr > 2.94 > -2.94 > weaker.llr
    assert stronger.games < 200 and "H1 accepted" in str(stronger)
    stuck = c4.match(leftmost, rightmost, sprt=(0, 10))
    assert (stuck.accepted, stuck.distinct_games, stuck.games) == (None, 2, 202)


def test_an_illegal_column_forfeits_and_bad_arguments_are_refused():
    result = c4.match(leftmost, lambda position: 7, 4)
    assert (result.wins, result.forfeits, result.elo) == (4, [0, 4], math.inf) and "B forfeited 4" in str(
        result
    )
    for arguments, cause in [
        ({"games": 0}, "at least 1"),
        ({"openings": 42}, "hardly ever last"),
        ({"openings": 0, "drawn": True}, "hardly any opening"),
        ({"openings": []}, "no openings"),
        ({"openings": [WON_BY_X]}, "over in opening 0"),
        ({"openings": [c4.Position()], "drawn": True}, "none of the 1 openings"),
        ({"sprt": (5, 0)}, "a lower and then a higher"),
    ]:
        with pytest.raises(ValueError, match=cause):
            c4.match(leftmost, rightmost, **arguments)
