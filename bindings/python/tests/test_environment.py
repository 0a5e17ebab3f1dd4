import copy
import os
import signal
import subprocess
import sys
import threading
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from games import LAYOUTS, WON_BY_X, random_game
from gymnasium.wrappers import vector as wrappers

import connect4 as c4

SIZES = [{}, {"width": 4, "height": 16, "connect": 3}, {"width": 16, "height": 7, "connect": 5}]


def legal_actions(info, lots):
    return (lots.random(info["action_mask"].shape) + info["action_mask"]).argmax(axis=1)


def transcript(env, steps, **reset):
    lots, (boards, info) = np.random.default_rng(0), env.reset(**reset)
    seen = [boards.tobytes()]
    for _ in range(steps):
        boards, rewards, _, _, info = env.step(legal_actions(info, lots))
        seen += [boards.tobytes(), rewards.tobytes()]
    return seen


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("size", SIZES)
def test_self_play_follows_the_rules_in_gymnasiums_spaces(layout, size):
    env, lots = c4.VectorEnv(9, layout=layout, **size), np.random.default_rng(1)
    (boards, info), games, were_over, ends = env.reset(), [c4.Position(**size)] * 9, [False] * 9, 0
    for _ in range(80):
        actions = legal_actions(info, lots)
        assert env.action_space.contains(actions)
        boards, rewards, terminated, truncated, info = env.step(actions)
        assert env.observation_space.contains(boards) and env.single_observation_space.contains(boards[0])
        assert not truncated.any() and not info["illegal"].any()
        for row, action in enumerate(actions):
            game = games[row] = c4.Position(**size) if were_over[row] else games[row].play(action)
            assert (rewards[row], terminated[row]) == (game.winner is not None, game.is_over)
            assert info["side"][row] == (3 - game.to_move if game.is_over else game.to_move)
            assert np.flatnonzero(info["action_mask"][row]).tolist() == (
                game.legal_moves or [*range(game.width)]
            )
            assert c4.Position.from_observation(boards[row], layout, **size) == game
        assert env.positions == games
        were_over, ends = terminated, ends + terminated.sum()
    assert ends > 0


def test_an_opponent_replies_and_either_side_begins():
    env, lots = c4.VectorEnv(64, opponent="basic", layout="pgx"), np.random.default_rng(1)
    _, info = env.reset()
    assert 16 < (info["side"] == 1).sum() < 48
    results = set()
    for _ in range(30):
        boards, rewards, terminated, _, info = env.step(legal_actions(info, lots))
        for position, board, reward, side in zip(env.positions, boards, rewards, info["side"], strict=True):
            assert reward == {None: 0, side: 1, 3 - side: -1}[position.winner]
            assert position.is_over or position.to_move == side
            assert np.array_equal(
                board[..., 0].ravel(), np.equal(position.to_observation("kaggle").board, side)
            )
        results |= set(rewards[terminated])
    assert {1, -1} <= results
    for first, side in [("agent", 1), ("opponent", 2)]:
        assert (c4.VectorEnv(8, "basic", first=first).reset()[1]["side"] == side).all()


def test_an_illegal_action_loses_and_changes_no_board():
    start = c4.Position([0] * 6)
    env = c4.VectorEnv(5, "basic", starts=start)
    env.reset()
    _, rewards, terminated, _, info = env.step([0, 7, -1, 2**32 + 3, 3])
    assert rewards.tolist() == [-1] * 4 + [0] and env.positions[:4] == [start] * 4
    assert terminated.tolist() == info["illegal"].tolist() == [True] * 4 + [False]
    assert not env.step([9, 9, 9, 9, 3])[2].any()


def test_games_begin_at_the_starts_with_their_labels(solver):
    starts = c4.dataset(5, stones=range(26, 31))
    _, info = (env := c4.VectorEnv(100, "medium", starts=starts, labels=True)).reset()
    assert set(env.positions) == set(starts.positions)
    promised, totals, playing = np.sign(info["value"]), np.zeros(100), np.ones(100, bool)
    while playing.any():
        exact = solver.analyze_batch(env.positions)
        assert np.array_equal(info["scores"], exact.scores) and np.array_equal(info["value"], exact.value)
        _, rewards, terminated, _, info = env.step(info["scores"].argmax(axis=1))
        totals, playing = totals + rewards * playing, playing & ~terminated
    assert (totals >= promised).all()

    about_to_win = c4.Position([0, 1] * 3)
    (env := c4.VectorEnv(3, "basic", starts=[about_to_win], first="opponent")).reset()
    assert env.positions == [about_to_win] * 3


@pytest.mark.parametrize("opponent", ["random", 1200, "hard"])
def test_a_seed_gives_the_same_games_on_any_threads(opponent):
    games = transcript(c4.VectorEnv(40, opponent, seed=5, threads=1), 8)
    assert transcript(env := c4.VectorEnv(40, opponent, seed=5, threads=3), 8) == games
    assert transcript(env, 8) != games and transcript(env, 8, seed=5) == games


@pytest.mark.parametrize("mode", [gymnasium.vector.AutoresetMode.NEXT_STEP, "SameStep"])
def test_gymnasiums_wrappers_take_it(mode):
    inner = c4.VectorEnv(4, first="agent", autoreset_mode=mode)
    assert isinstance(inner, gymnasium.vector.VectorEnv)
    flat = inner if mode == "SameStep" else wrappers.FlattenObservation(inner)
    env = wrappers.DictInfoToList(wrappers.RecordEpisodeStatistics(flat))
    env.reset(seed=1)
    for column in [0, 1, 0, 1, 0, 1, 0]:
        boards, _, terminated, _, infos = env.step(np.full(4, column))
    assert terminated.all()
    assert (infos[3]["episode"]["r"], infos[3]["episode"]["l"], infos[3]["action_mask"].sum()) == (1, 7, 7)
    if mode == "SameStep":
        assert not boards.any() and infos[0]["final_obs"].sum() == 7
    else:
        assert (
            boards.shape == (4, 84)
            and boards.sum() == 28
            and not env.step(env.action_space.sample())[0].any()
        )
    env.close()


def test_gymnasium_is_only_an_extra():
    script = """
import sys
import connect4 as c4
assert "gymnasium" not in sys.modules
sys.modules["gymnasium"] = None
env = c4.VectorEnv(2)
env.reset()
print(env.step([3, 3])[0].sum())
env.action_space
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout == "2\n" and "pip install gymnasium" in done.stderr


def test_bad_arguments_and_actions_are_refused():
    for arguments, cause in [
        ({"num_envs": 0}, "0 games at once"),
        ({"layout": "gym"}, "no layout 'gym'"),
        ({"opponent": 1200, "width": 5}, "has no ratings"),
        ({"opponent": "basic", "first": "me"}, "not agent, opponent or random"),
        ({"first": "opponent"}, "there is no opponent"),
        ({"starts": []}, "no positions"),
        ({"starts": [c4.Position(), WON_BY_X]}, "over in start 1"),
        ({"starts": [c4.Position(), c4.Position(width=5)]}, "row 1: the board is 5x6"),
        ({"autoreset_mode": "Disabled"}, "not 'NextStep' or 'SameStep'"),
    ]:
        with pytest.raises(ValueError, match=cause):
            c4.VectorEnv(**{"num_envs": 2, **arguments})
    with pytest.raises(RuntimeError, match="call reset"):
        (env := c4.VectorEnv(2)).step([0, 0])
    env.reset()
    with pytest.raises(ValueError, match=r"shape \(2, 1\), not \(2,\)"):
        env.step([[0], [0]])
    with pytest.raises(TypeError, match="float64"):
        env.step([0.0, 1.5])


def test_ctrl_c_stops_a_slow_opponent_and_asks_for_a_reset():
    (env := c4.VectorEnv(4000, "expert", first="agent")).reset()
    threading.Timer(0.1, os.kill, (os.getpid(), signal.SIGINT)).start()
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        env.step([3] * 4000)
    signal.signal(signal.SIGINT, before)
    with pytest.raises(RuntimeError, match="call reset"):
        env.step([3] * 4000)


@pytest.mark.parametrize("level", ["basic", "hard"])
def test_a_batch_of_moves_is_the_same_as_one_at_a_time(level):
    positions = [position for seed in range(4) for position in random_game(seed)[1]]
    agent = c4.Agent(level, seed=3, epsilon=0.2)
    expected = [0 if position.is_over else agent.act(position) for position in positions]
    fresh = c4.Agent(level, seed=3, epsilon=0.2)
    assert copy.copy(fresh).act_batch(positions).tolist() == expected
    assert fresh.act_batch(c4.observations(positions, "pgx"), layout="pgx").tolist() == expected
    assert repr(fresh) == repr(agent) and fresh.act_batch([]).shape == (0,)


def test_the_ppo_example_runs():
    command = [sys.executable, Path(__file__).parents[1] / "examples" / "ppo.py", "2"]
    output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert all(part in output for part in ["right probability", "Rating: ", "Exploited: "])


def test_without_a_seed_the_games_still_differ():
    first, second = (c4.VectorEnv(64, "basic", seed=None).reset()[0] for _ in range(2))
    assert not np.array_equal(first, second) and len(np.unique(first, axis=0)) > 2
