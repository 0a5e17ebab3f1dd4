"""The program's levels, as opponents."""

import functools
import math
import numbers
from collections.abc import Mapping
from typing import Any, SupportsFloat

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._layouts import STANDARD, LayoutName, positions_in
from ._native import Position
from ._solver import Solver

WHOLE_RATINGS = range(100, 3001)
"""A whole number outside these is likelier a slip, such as a depth, than a rating."""


shared_solver = functools.cache(Solver)
"""One table serves every agent, as a move does not depend on what is in it."""


def level_name(level: str | float) -> str:
    """A rating gets the nearest level, so that any from `rate` will do. The core refuses what is no level."""
    if isinstance(level, str):
        return level
    if not isinstance(level, SupportsFloat):
        raise TypeError(f"a level is a name such as 'hard' or a rating such as 1500, not {level!r}")
    is_rating = int(level) in WHOLE_RATINGS if isinstance(level, numbers.Integral) else not math.isnan(level)
    return _native.nearest_level(float(level)) if is_rating else str(level)


class Agent:
    """An opponent: "random", "basic", "medium", "hard", "expert", "master", "perfect", or on 7x6 a rating.

    A rating that is off the scale, as one from `rate` can be, gets the nearest level. With probability
    `epsilon` it plays any legal column instead. The same seed and the same positions give the same
    moves, and a copy or a pickle carries on as the original would.
    """

    def __init__(self, level: str | float, seed: int = 0, epsilon: float = 0.0) -> None:
        self._level = _native.check_agent(level_name(level), seed, epsilon)
        self._seed = seed
        self._epsilon = epsilon

    def act(self, position: Position) -> int:
        """The column to play. Raises ValueError if the game is over, or its board lacks this level."""
        column, self._seed = _native.act(shared_solver(), position, self._level, self._seed, self._epsilon)
        return column

    def act_batch(
        self,
        boards: Any,
        layout: LayoutName = "pettingzoo",
        *,
        width: int = 7,
        height: int = 6,
        connect: int = 4,
    ) -> NDArray[np.int64]:
        """What `act` would play on each board in turn, found on all cores; 0 where the game is over.

        `boards` is anything that `Solver.analyze_batch` takes, such as the observations of a `VectorEnv`.
        """
        positions = positions_in(boards, layout, (width, height, connect))
        columns, self._seed = _native.act_batch(
            shared_solver(), positions, self._level, self._seed, self._epsilon
        )
        return np.frombuffer(columns, np.uint8).astype(np.int64)

    def __call__(
        self, observation: Position | Mapping[str, Any], configuration: Mapping[str, Any] | None = None
    ) -> int:
        """Plays as a Kaggle ConnectX agent, or given a position, as a policy for `grade` and `rate`."""
        if isinstance(observation, Position):
            return self.act(observation)
        given: object = observation
        if isinstance(given, list) and any(isinstance(item, Position) for item in given):
            raise TypeError("an Agent takes one position at a time, not a list: leave out batched=True")
        settings = configuration or {}
        width, height, connect = map(settings.get, ("columns", "rows", "inarow"), STANDARD)
        return self.act(Position.from_observation(observation, "kaggle", width, height, connect))

    def __repr__(self) -> str:
        return f"Agent({self._level!r}, seed={self._seed}, epsilon={self._epsilon})"
