"""Many games at once, for reinforcement learning."""

import enum
import functools
import importlib
import secrets
from collections.abc import Iterable
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._agent import level_name
from ._dataset import Dataset, positions_of
from ._extras import extra
from ._layouts import LayoutName, board_for, layout_named, without_tensors
from ._native import Position
from ._solver import Solver, scores_and_value

Info = dict[str, NDArray[Any]]
Flags = NDArray[np.bool_]

try:
    vector: Any = importlib.import_module("gymnasium.vector")
except ImportError:
    vector = None
Base: Any = getattr(vector, "VectorEnv", object)
AutoresetMode: Any = getattr(vector, "AutoresetMode", str)


class VectorEnv(Base):  # type: ignore[misc]
    """`num_envs` games that are stepped together, by Gymnasium's vector API.

    `opponent` is a level or a rating, whose reply is part of each step. Without one the agent plays both
    sides. The reward is for the side that acted: 1 for a win, -1 for a loss, and otherwise 0. An action
    that is full or off the board loses at once, with `info["illegal"]` set.

    `info["action_mask"]` has the legal columns, and `info["side"]` the agent's side, as 1 or 2. `labels`
    adds the exact `scores` and `value`, as in an `Analysis`. Each game begins at the empty board, or at one
    of `starts` by lot. `first` says who moves there; by default either, or with `starts` the agent.

    With the `autoreset_mode` "NextStep", the step after a game's last ignores its action and begins the next
    game. With "SameStep" the last step does that too, and `info["final_obs"]` has the boards before it.
    A seed gives the same games with any `threads`, and None draws one. Those and
    `memory` are as in `Solver`.
    """

    def __init__(
        self,
        num_envs: int,
        opponent: str | float | None = None,
        layout: LayoutName = "pettingzoo",
        seed: int | None = 0,
        *,
        labels: bool = False,
        first: Literal["agent", "opponent", "random"] | None = None,
        starts: Position | Iterable[Position] | Dataset | None = None,
        autoreset_mode: str | enum.Enum = "NextStep",
        width: int = 7,
        height: int = 6,
        connect: int = 4,
        threads: int | None = None,
        memory: int = 64,
    ) -> None:
        mode = getattr(autoreset_mode, "value", autoreset_mode)
        if mode not in ("NextStep", "SameStep"):
            raise ValueError(f"autoreset_mode is {mode!r}, not 'NextStep' or 'SameStep'")
        if opponent is None and first in ("opponent", "random"):
            raise ValueError(f"first is {first!r}, but there is no opponent")
        first = first or ("random" if starts is None else "agent")
        given = None if starts is None else positions_of(starts)
        size = board_for(given or [], (width, height, connect), "starts")
        level = None if opponent is None else level_name(opponent)
        positions = [Position(None, *size)] if given is None else given
        self._games = _native.Games(
            Solver(threads, memory, progress=False), num_envs, positions, level, first, layout
        )

        self.num_envs = int(num_envs)
        self.metadata = {"autoreset_mode": AutoresetMode(mode), "render_modes": []}
        self._layout, self._labels, self._restarts_at_once = layout_named(layout), labels, mode == "SameStep"
        self._width, self._board_shape = size[0], self._layout.given_shape(size)
        self._shape = (self.num_envs, *self._board_shape)
        self._unused_seed: int | None = secrets.randbits(64) if seed is None else seed
        # Gymnasium pairs each key of info with a mask of the games that have it.
        everywhere = np.ones(self.num_envs, np.bool_)
        everywhere.flags.writeable = False
        keys = ["action_mask", "side", *(["scores", "value"] if labels else [])]
        self._present = {f"_{key}": everywhere for key in keys}

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[Any], Info]:
        """Begins every game anew. Without a seed, the first call takes the constructor's."""
        if options:
            raise ValueError(f"reset takes no options, but was given {list(options)}")
        self._games.reset(self._unused_seed if seed is None else seed)
        self._unused_seed = None
        return self._boards(), self._info()

    def step(self, actions: ArrayLike) -> tuple[NDArray[Any], NDArray[np.float32], Flags, Flags, Info]:
        """Plays a column in each game. Gives observations, rewards, terminated, truncated and info."""
        columns = actions if isinstance(actions, np.ndarray) else np.asarray(without_tensors(actions))
        if columns.dtype.kind not in "iu":
            raise TypeError(f"the actions are {columns.dtype}, but must be whole numbers")
        if columns.shape != (self.num_envs,):
            raise ValueError(f"the actions have the shape {columns.shape}, not ({self.num_envs},)")
        rewards, flags = self._games.step(columns.astype(np.int64, copy=False).tobytes())
        table = np.ndarray((3, self.num_envs), np.bool_, flags)
        terminated, truncated = table[0], table[2]
        ending = {"illegal": table[1], "_illegal": self._present["_side"]}
        if self._restarts_at_once:
            ending |= {"final_obs": self._boards(), "_final_obs": terminated}
            self._games.restart_finished()
        return (
            self._boards(),
            np.frombuffer(rewards, np.float32),
            terminated,
            truncated,
            self._info() | ending,
        )

    def _boards(self) -> NDArray[Any]:
        return np.ndarray(self._shape, self._layout.dtype, self._games.boards())

    def _info(self) -> Info:
        sides, masks = self._games.choices()
        info: Info = {
            "action_mask": np.ndarray((self.num_envs, self._width), np.bool_, masks),
            "side": np.frombuffer(sides, np.int8),
            **self._present,
        }
        if self._labels:
            info["scores"], info["value"] = scores_and_value(self._games.scores(), self._width)
        return info

    @property
    def positions(self) -> list[Position]:
        """That of each game."""
        return self._games.positions()

    @functools.cached_property
    def single_observation_space(self) -> Any:
        return self._box(self._board_shape)

    @functools.cached_property
    def observation_space(self) -> Any:
        return self._box(self._shape)

    @functools.cached_property
    def single_action_space(self) -> Any:
        return extra("gymnasium", "gymnasium").spaces.Discrete(self._width)

    @functools.cached_property
    def action_space(self) -> Any:
        return extra("gymnasium", "gymnasium").spaces.MultiDiscrete([self._width] * self.num_envs)

    def _box(self, shape: tuple[int, ...]) -> Any:
        return extra("gymnasium", "gymnasium").spaces.Box(0, self._layout.highest, shape, self._layout.dtype)

    def close(self, **_: Any) -> None:
        """There is nothing to release."""
        self.closed = True

    def __repr__(self) -> str:
        return f"<VectorEnv of {self.num_envs:,} games>"
