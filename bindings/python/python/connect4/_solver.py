"""The solver, and its answers for many positions at once."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._layouts import LayoutName, common_size, positions_in
from ._native import Position


@dataclass(frozen=True, eq=False)
class Analysis:
    """The exact scores of N positions, on a board of W columns."""

    scores: NDArray[np.int16]
    """(N, W): the score for playing each column; -1000 where that is illegal, so argmax is a best move."""
    value: NDArray[np.int16]
    """(N,): the score for the side to move. In a game that has been won, that is the loser."""

    @property
    def legal(self) -> NDArray[np.bool_]:
        """(N, W): which columns can be played."""
        return np.not_equal(self.scores, _native.ILLEGAL)

    @property
    def terminal(self) -> NDArray[np.bool_]:
        """(N,): which games are over."""
        return np.logical_not(self.legal.any(axis=1))

    def __len__(self) -> int:
        return len(self.value)


def scores_and_value(
    buffers: tuple[bytearray, bytearray], width: int
) -> tuple[NDArray[np.int16], NDArray[np.int16]]:
    scores, value = (np.frombuffer(buffer, np.int16) for buffer in buffers)
    return scores.reshape(-1, width), value


class Solver(_native.Solver):
    """Finds exact scores on any board. What it learns speeds up later calls, so keep it.

    `threads` is all cores by default, `memory` is the size of the table in MiB, and `book` says whether
    to use the built-in opening book, or is the path of one from `connect4 book build`. Long calls show
    progress on a terminal or in a notebook, unless `progress` is True or False. Threads may share a solver:
    calls that overlap get a table each.
    """

    __slots__ = ()

    def analyze_batch(
        self,
        boards: ArrayLike | Iterable[Position] | Iterable[Mapping[str, Any]] | Mapping[str, Any],
        layout: LayoutName = "pettingzoo",
        weak: bool = False,
        *,
        width: int = 7,
        height: int = 6,
        connect: int = 4,
    ) -> Analysis:
        """Scores every column of every board, on all threads. No row is dropped, not even a finished game.

        `boards` is a list of positions or of OpenSpiel states, or else an array or a list of observations
        in `layout`, of the size given. If `weak`, scores are only 1, 0 or -1, which is faster.

        Raises ValueError, with the row and the cause, for a wrong shape or a board that no game reaches.
        """
        size = (width, height, connect)
        positions = positions_in(boards, layout, size)
        width, _, _ = common_size(positions, size)
        return Analysis(*scores_and_value(_native.analyze_batch(self, positions, weak), width))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), self._arguments

    def __repr__(self) -> str:
        return "Solver(threads={}, memory={}, book={!r}, progress={})".format(*self._arguments)
