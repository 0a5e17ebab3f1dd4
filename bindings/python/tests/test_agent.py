import math
import pickle

import pytest
from games import WON_BY_X, quick_positions

import connect4 as c4
from connect4 import Agent, Position

POSITIONS = [position for position in quick_positions(3) if not position.is_over]


def choices(agent):
    return [agent.act(position) for position in POSITIONS]


@pytest.mark.parametrize(
    "level", ["basic", "medium", "hard", "expert", "master", "perfect", 2000, "2000", 1999.6]
)
def test_a_level_takes_a_win(level):
    assert Agent(level).act(Position([5, 1, 5, 1, 5, 2])) == 5


@pytest.mark.parametrize(
    "rating, level",
    [(-math.inf, "random"), (-80.5, "random"), (353.2, "random"), (353, "random"), (380.0, "400")]
    + [(1200.5, "1200"), (2451.7, "2400"), (math.inf, "2400")],
)
def test_a_rating_gets_the_nearest_level(rating, level):
    assert repr(Agent(rating)) == repr(Agent(level))


@pytest.mark.parametrize(
    "act, message",
    [
        (lambda: Agent(None), "a level is a name .* not None"),
        (lambda: c4.dataset(5, levels=[len]), "a level is a name .* not <built-in function len>"),
        (lambda: c4.dataset(5, levels=Agent("basic")), r"a level is a name .* not Agent\("),
        (lambda: c4.grade(Agent("basic"), [Position()], batched=True), "leave out batched=True"),
    ],
)
def test_the_wrong_kind_of_thing_is_named(act, message):
    with pytest.raises(TypeError, match=message):
        act()


def test_perfect_plays_a_best_move(solver):
    for position, column in zip(POSITIONS, choices(Agent("perfect")), strict=True):
        assert column in solver.best_moves(position)


def test_the_seed_fixes_the_moves_and_a_pickle_carries_on():
    agent = Agent("basic", seed=1)
    first = choices(agent)
    assert first == choices(Agent("basic", seed=1)) != choices(Agent("basic", seed=2))
    twin = pickle.loads(pickle.dumps(agent))
    assert choices(twin) == choices(agent) != first


def test_epsilon_is_the_share_of_random_moves():
    agent, position = Agent("basic", epsilon=0.35), Position([5, 1, 5, 1, 5, 2])
    missed = sum(agent(position) != 5 for _ in range(2000))
    assert missed / 2000 == pytest.approx(0.35 * 6 / 7, abs=0.04)


@pytest.mark.parametrize(
    "act, message",
    [
        (lambda: Agent("best"), "best.*random, basic"),
        (lambda: Agent(99999), "99999"),
        (lambda: Agent(3), "no level '3'"),
        (lambda: Agent(math.nan), "no level 'nan'"),
        (lambda: Agent("hard", epsilon=1.5), "epsilon is 1.5"),
        (lambda: Agent("hard", seed=-1), "seed is -1"),
        (lambda: Agent("hard").act(WON_BY_X), "already over"),
        (lambda: Agent(1500).act(c4.Position(width=9)), "no level 1500"),
    ],
)
def test_refusals_name_the_cause(act, message):
    with pytest.raises(ValueError, match=message):
        act()
