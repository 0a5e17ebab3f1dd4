"""Times the package against `connect4 solve -a` and BitBully, on one thread, and checks that scores agree.

It needs a release build of both the package and the program, and `pip install bitbully==0.0.79`.
"""

import argparse
import functools
import subprocess
import time
import timeit
from collections.abc import Callable
from typing import Any, TypeVar

import bitbully
import numpy as np

import connect4 as c4

T = TypeVar("T")

TRIVIAL = {
    "a win in one": "121212",
    "in the book": "4455",
    "two cells left": "1212122121213434344343435656566565657777",
}
CALLS = 20_000


def timed(work: Callable[[], T]) -> tuple[float, T]:
    started = time.perf_counter()
    answer = work()
    return time.perf_counter() - started, answer


def report(what: str, ours: float, theirs: float, unit: str = "s") -> None:
    print(f"{what:58} {ours:8.3f} {unit:2} {theirs:8.3f} {unit:2} {theirs / ours:6.2f}x", flush=True)


def agree(ours: Any, theirs: Any) -> None:
    if not np.array_equal(ours, theirs):
        raise SystemExit("The scores differ.")


def games_of(data: c4.Dataset) -> list[list[int]]:
    return [game[game >= 0].tolist() for game in data.moves]


def race_the_program(program: str, data: c4.Dataset, runs: int) -> None:
    lines = "".join("".join(str(column + 1) for column in game) + "\n" for game in games_of(data)).encode()
    command = [program, "solve", "-a", "--threads", "1"]
    boards = data.observations("pettingzoo")
    entrants: dict[str, Callable[[], Any]] = {
        "program": lambda: subprocess.run(command, input=lines, stdout=subprocess.PIPE, check=True).stdout,
        "a list": lambda: c4.Solver(threads=1).analyze_batch(data.positions).scores,
        "an array": lambda: c4.Solver(threads=1).analyze_batch(boards).scores,
    }
    best = dict.fromkeys(entrants, float("inf"))
    for _ in range(runs):
        for name, work in entrants.items():
            seconds, scores = timed(work)
            best[name] = min(best[name], seconds)
            if name == "program":
                scores = [list(map(int, line.split()[-7:])) for line in scores.splitlines()]
            agree(data.scores, scores)
    for name in ("a list", "an array"):
        report(f"analyze_batch of {name}, against solve -a", best[name], best["program"])


def race_trivial_calls(runs: int) -> None:
    names: dict[str, Any] = {"solver": c4.Solver(threads=1), "rival": bitbully.BitBully("12-ply-dist")}
    for name, moves in TRIVIAL.items():
        names["position"] = c4.Position.parse(moves)
        names["board"] = bitbully.Board([int(move) - 1 for move in moves])
        calls = ("solver.solve(position)", "rival.mtdf(board)")
        agree(*(eval(call, names) for call in calls))
        times = [
            [timeit.timeit(call, globals=names, number=CALLS) for call in calls] for _ in range(5 * runs)
        ]
        ours, theirs = np.min(times, axis=0) / CALLS * 1e6
        report(f"solve, {name}, against BitBully", ours, theirs, "µs")


def race_labelling(data: c4.Dataset, make: Callable[[], c4.Dataset]) -> None:
    games = games_of(data)
    rival = bitbully.BitBully("12-ply-dist")
    ours, result = timed(lambda: c4.Solver(threads=1).analyze_batch([c4.Position(game) for game in games]))
    whole, _ = timed(make)
    theirs, labels = timed(lambda: [rival.score_all_moves(bitbully.Board(game)) for game in games])
    agree(result.scores, [[label.get(column, -1000) for column in range(7)] for label in labels])
    report(f"labelling {len(data):,} positions, against BitBully", ours, theirs)
    report("the same with dataset, which must also find them", whole, theirs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", help="the connect4 binary")
    parser.add_argument("--count", type=int, default=20_000, help="positions (20,000)")
    parser.add_argument(
        "--runs", type=int, default=3, help="the best of this many counts, except in labelling (3)"
    )
    parser.add_argument(
        "--stones", type=int, nargs=2, default=(0, 41), metavar=("FEWEST", "MOST"), help="their stages (0 41)"
    )
    arguments = parser.parse_args()
    stones = range(arguments.stones[0], arguments.stones[1] + 1)
    make = functools.partial(c4.dataset, arguments.count, stones=stones, seed=0, progress=False)
    data = make()
    print(f"{'':58} {'package':>11} {'peer':>11} {'ratio':>7}")
    race_the_program(arguments.program, data, arguments.runs)
    race_trivial_calls(arguments.runs)
    race_labelling(data, functools.partial(make, threads=1))


if __name__ == "__main__":
    main()
