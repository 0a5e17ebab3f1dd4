"""The program's levels, as opponents."""

import functools
from collections.abc import Mapping
from typing import Any

from . import _native
from ._layouts import STANDARD, read_one
from ._native import Position
from ._solver import Solver


@functools.cache
def shared_solver() -> Solver:
    """One table serves every agent, as a move does not depend on what is in it."""
    return Solver()


def level_name(level: str | float) -> str:
    """A rating is rounded, so that one from `rate` will do."""
    return level if isinstance(level, str) else f"{level:.0f}"


class Agent:
    """An opponent: "random", "basic", "medium", "hard", "expert", "master", "perfect", or on 7x6 a rating.

    With probability `epsilon` it plays any legal column instead. The same seed and the same positions
    give the same moves, and a copy or a pickle carries on as the original would.
    """

    def __init__(self, level: str | float, seed: int = 0, epsilon: float = 0.0) -> None:
        self._level = _native.check_agent(level_name(level), seed, epsilon)
        self._seed = seed
        self._epsilon = epsilon

    def act(self, position: Position) -> int:
        """The column to play. Raises ValueError if the game is over, or its board lacks this level."""
        column, self._seed = _native.act(shared_solver(), position, self._level, self._seed, self._epsilon)
        return column

    def __call__(
        self, observation: Position | Mapping[str, Any], configuration: Mapping[str, Any] | None = None
    ) -> int:
        """Plays as a Kaggle ConnectX agent, or given a position, as a policy for `grade` and `rate`."""
        if isinstance(observation, Position):
            return self.act(observation)
        settings = configuration or {}
        width, height, connect = map(settings.get, ("columns", "rows", "inarow"), STANDARD)
        return self.act(read_one(observation, "kaggle", (width, height, connect)))

    def __repr__(self) -> str:
        return f"Agent({self._level!r}, seed={self._seed}, epsilon={self._epsilon})"
