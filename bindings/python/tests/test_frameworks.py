"""Whole games in the real frameworks, with each observation compared cell by cell."""

import copy
import pickle
import random

import kaggle_environments
import numpy as np
import pettingzoo
import pyspiel
import pytest
from games import random_game

import connect4 as c4
from connect4 import Position

DRAWN_GAME = [int(move) - 1 for move in "121212212121343434434343565656656565777777"]
SIZES = [(7, 6, 4), (5, 4, 3), (9, 7, 5)]
REWARDS = {1: [1, -1], 2: [-1, 1], None: [0, 0]}


def games(count, width=7, height=6, connect=4):
    drawn = [DRAWN_GAME] if width == 7 else []
    return drawn + [
        random_game(seed, width=width, height=height, connect=connect)[0] for seed in range(count)
    ]


def test_pettingzoo():
    env = pettingzoo.make("aec", "classic/connect_four_v3")
    for moves in games(20):
        env.reset()
        for ply in range(len(moves) + 1):
            position, (theirs, _, terminated, _, _) = Position(moves[:ply]), env.last()
            ours = position.to_observation("pettingzoo")
            assert ours.keys() == theirs.keys()
            for key in theirs:
                np.testing.assert_array_equal(ours[key], theirs[key], strict=True)
            assert Position.from_observation(theirs["observation"], "pettingzoo") == position
            # Nothing in a full board's observation says whose it is.
            for agent in env.agents if ply < 42 else []:
                assert Position.from_observation(env.observe(agent), "pettingzoo") == position
            assert position.is_over == terminated
            if not terminated:
                env.step(moves[ply])
        assert list(env.rewards.values()) == REWARDS[position.winner]


@pytest.mark.parametrize("size", SIZES)
def test_openspiel(size):
    game = pyspiel.load_game("connect_four", dict(zip(("columns", "rows", "x_in_row"), size, strict=True)))
    for moves in games(20, *size):
        state = game.new_initial_state()
        for ply in range(len(moves) + 1):
            position = Position(moves[:ply], *size)
            for player in (0, 1):
                assert position.to_observation("openspiel").tolist() == state.observation_tensor(player)
                assert (
                    Position.from_observation(state.observation_tensor(player), "openspiel", *size)
                    == position
                )
            assert (position.legal_moves, position.is_over) == (state.legal_actions(), state.is_terminal())
            if not position.is_over:
                state.apply_action(moves[ply])
        assert state.returns() == REWARDS[position.winner]


def spiel_state(moves, name="connect_four", **parameters):
    state = pyspiel.load_game(name, parameters).new_initial_state()
    for move in moves:
        state.apply_action(move)
    return state


@pytest.mark.parametrize("egocentric", [False, True])
@pytest.mark.parametrize("size", SIZES)
def test_an_openspiel_state_is_read_with_its_own_size(size, egocentric):
    parameters = dict(zip(("columns", "rows", "x_in_row"), size, strict=True))
    for moves in games(5, *size):
        for ply in range(len(moves) + 1):
            state = spiel_state(moves[:ply], egocentric_obs_tensor=egocentric, **parameters)
            assert Position.from_observation(state, "openspiel") == Position(moves[:ply], *size)


def test_openspiel_states_in_a_batch(solver):
    small = spiel_state([1], columns=5, rows=4)
    assert solver.analyze_batch([spiel_state([3, 3, 4, 4])]).value.tolist() == [18]
    assert solver.analyze_batch([small]).scores.tolist() == [solver.analyze(Position([1], 5, 4))]
    for states, size, cause in [
        ([small, spiel_state([], "tic_tac_toe")], {}, "row 1: the state is of the game tic_tac_toe"),
        ([small, spiel_state([])], {}, "row 1: the board is 7x6"),
        ([small, [0] * 60], {}, "row 1: expected an OpenSpiel State"),
        ([small], {"width": 9}, "row 0: the state's board is 5x4 with 4 to connect, not 9x6"),
    ]:
        with pytest.raises(ValueError, match=cause):
            solver.analyze_batch(states, "openspiel", **size)


@pytest.mark.filterwarnings("error")
def test_an_older_openspiel_draws_a_warning_for_tensors_alone(monkeypatch):
    state, position = spiel_state([3]), Position([3])
    monkeypatch.setattr(pyspiel, "__version__", "1.6.11")
    tensor = position.to_observation("openspiel")
    monkeypatch.setattr(pyspiel, "__version__", "1.6.9")
    assert Position.from_observation(state, "openspiel") == position
    with pytest.warns(UserWarning, match="OpenSpiel 1.6.11 and later, but 1.6.9 is loaded") as warned:
        Position.from_observation(tensor, "openspiel")
    assert warned[0].filename == __file__
    monkeypatch.delattr(pyspiel, "__version__")
    with pytest.warns(UserWarning, match="an older one is loaded"):
        position.to_observation("openspiel")


def connectx(width=7, height=6, connect=4):
    return kaggle_environments.make(
        "connectx", {"columns": width, "rows": height, "inarow": connect}, debug=True
    )


@pytest.mark.parametrize("size", SIZES)
def test_kaggle(size):
    env = connectx(*size)
    for moves in games(2, *size):
        seen = []

        def follow(observation, _configuration, moves=moves, seen=seen):
            seen.append(observation)
            return moves[len(seen) - 1]

        replay = env.run([follow, follow])
        assert (len(seen), len(replay)) == (len(moves), len(moves) + 1)
        for ply, theirs in enumerate(seen):
            position = Position(moves[:ply], *size)
            ours = position.to_observation("kaggle")
            assert (ours.board, ours.mark, ours["step"]) == (theirs.board, theirs.mark, theirs.step)
            assert vars(ours).items() <= vars(theirs).items() and "board" in vars(ours)
            assert pickle.loads(pickle.dumps(ours)) == copy.deepcopy(ours) == ours
            assert Position.from_observation(theirs, "kaggle", *size) == position
        for ply, step in enumerate(replay):
            assert Position.from_observation(step[0].observation, "kaggle", *size) == Position(
                moves[:ply], *size
            )
        assert [agent.reward for agent in replay[-1]] == REWARDS[Position(moves, *size).winner]


@pytest.mark.parametrize("size", SIZES[::2])
def test_an_agent_plays_on_kaggle_with_either_colour(size):
    random.seed(0)
    env, agent = connectx(*size), c4.Agent("hard")
    assert [side.reward for side in env.run([agent, "random"])[-1]] == [1, -1]
    assert [side.reward for side in env.run(["random", agent])[-1]] == [-1, 1]
