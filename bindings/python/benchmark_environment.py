"""Times `VectorEnv` against pgx on one core, and single observations against an earlier build.

It needs a release build of the package, and `pip install pgx==2.6.0`. Times are of the processor, the best
of several runs in turn. Each environment replays legal actions that were drawn beforehand, so only its step
is timed; and only moves count as steps, not the start of a new game.
"""

import argparse
import json
import os
import random
import subprocess
import sys
import time
from collections.abc import Callable
from typing import Any

import numpy as np

import connect4 as c4

BOARDS = 1024
STEPS = 200
LAYOUTS = ("pgx", "pettingzoo", "openspiel", "kaggle")
Trial = Callable[[], float]
"""Gives the steps a second."""


def legal_actions(mask: Any, lots: np.random.Generator) -> Any:
    return (lots.random(mask.shape) + mask).argmax(axis=1)


def our_trial(opponent: str | None) -> Trial:
    env, lots = c4.VectorEnv(BOARDS, opponent, layout="pgx", threads=1), np.random.default_rng(0)
    (_, info), script, moves, were_over = env.reset(seed=0), [], 0, np.zeros(BOARDS, bool)
    for _ in range(STEPS):
        script.append(legal_actions(info["action_mask"], lots))
        moves += BOARDS - int(were_over.sum())
        _, _, were_over, _, info = env.step(script[-1])

    def trial() -> float:
        env.reset(seed=0)
        started = time.process_time()
        for actions in script:
            env.step(actions)
        return moves / (time.process_time() - started)

    return trial


def pgx_trial() -> Trial:
    """Its bare step, which begins no new game, so the games are replayed from the start."""
    import jax
    import pgx

    env, lots = pgx.make("connect_four"), np.random.default_rng(0)
    step = jax.jit(jax.vmap(env.step))
    start = state = jax.jit(jax.vmap(env.init))(jax.random.split(jax.random.PRNGKey(0), BOARDS))
    script = []
    for _ in range(20):
        script.append(jax.numpy.asarray(legal_actions(np.asarray(state.legal_action_mask), lots)))
        state = step(state, script[-1])

    def trial() -> float:
        started = time.process_time()
        for _ in range(STEPS // len(script)):
            state = start
            for actions in script:
                state = step(state, actions)
            jax.block_until_ready(state)
        return STEPS * BOARDS / (time.process_time() - started)

    return trial


def race_pgx(runs: int) -> None:
    trials = {
        "pgx under jit": pgx_trial(),
        "no opponent": our_trial(None),
        "against basic": our_trial("basic"),
    }
    best = np.max([[trial() for trial in trials.values()] for _ in range(runs)], axis=0)
    for name, speed in zip(trials, best, strict=True):
        print(f"{name:32} {speed / 1e6:8.1f} million steps a second {speed / best[0]:6.1f}x")


def observation_times() -> dict[str, float]:
    """In microseconds, over every position of some random games."""
    lots, positions = random.Random(0), [c4.Position()]
    while len(positions) < 1000:
        last = positions[-1]
        positions.append(c4.Position() if last.is_over else last.play(lots.choice(last.legal_moves)))

    def each(call: Any, items: list[Any], layout: str) -> float:
        started = time.process_time()
        for item in items:
            call(item, layout)
        return (time.process_time() - started) / len(items) * 1e6

    times = {}
    for layout in LAYOUTS:
        boards = [position.to_observation(layout) for position in positions]  # type: ignore[arg-type]
        for call, items in [(c4.Position.to_observation, positions), (c4.Position.from_observation, boards)]:
            times[f"{call.__name__}, {layout}"] = min(each(call, items, layout) for _ in range(3))
    return times


def race_earlier_build(folder: str, runs: int) -> None:
    def times(environment: dict[str, str]) -> dict[str, float]:
        command = [sys.executable, __file__, "--only-observations"]
        return dict(json.loads(subprocess.check_output(command, env=os.environ | environment)))

    turns = [(times({}), times({"PYTHONPATH": folder})) for _ in range(runs)]
    for name in turns[0][0]:
        ours, theirs = np.min([[build[name] for build in turn] for turn in turns], axis=0)
        print(f"{name:32} {ours:8.2f} µs, and earlier {theirs:6.2f} µs {theirs / ours:6.1f}x")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--earlier", metavar="FOLDER", help="where `pip install --target` put another build")
    parser.add_argument("--runs", type=int, default=5, help="the best of this many counts (5)")
    parser.add_argument("--only-observations", action="store_true", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.only_observations:
        print(json.dumps(observation_times()))
        return
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    race_pgx(arguments.runs)
    if arguments.earlier:
        race_earlier_build(arguments.earlier, arguments.runs)


if __name__ == "__main__":
    main()
