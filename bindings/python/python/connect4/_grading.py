"""How good a policy is: its errors against the solver, and its rating against the levels."""

import contextlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any

from . import _native
from ._native import Position
from ._policy import BatchedPolicy, Policy, as_column, ask_batch
from ._progress import Meter
from ._results import Result
from ._solver import Solver


@dataclass(frozen=True)
class Errors(Result):
    """Mistakes, among positions in which one was possible."""

    positions: int
    win_to_draw: int
    win_to_loss: int
    draw_to_loss: int
    illegal: int
    """Columns that could not be played. Each also counts as a mistake that loses."""
    error_rate: float
    """The share of the positions that had a mistake; nan if there were no positions."""


@dataclass(frozen=True)
class Mistake:
    """A move that gave away a win or a draw."""

    index: int
    """Where the position is among those that were given."""
    position: Position
    column: int
    """What the policy played; -1 for any negative number."""
    before: str
    """With best play: "win" or "draw"."""
    after: str
    """After this move: "draw" or "loss"."""
    better: list[int]
    """The columns that keep the result."""


@dataclass(frozen=True, repr=False)
class Grade(Errors):
    """A policy's errors in all, and by kind of position. It prints as a table."""

    by_stage: dict[str, Errors]
    """For "opening", "middle" and "end"."""
    by_difficulty: dict[str, Errors]
    """For "easy", "medium" and "hard"."""
    by_stones: dict[int, Errors]
    mistakes: list[Mistake]
    """The worst first."""
    skipped: int
    """Positions in which no mistake was possible. The policy is not asked about them."""
    _table: str

    def __repr__(self) -> str:
        return self._table


@dataclass(frozen=True)
class Rating(Result):
    """A policy's strength, on the scale of the levels."""

    elo: float
    interval: tuple[float, float]
    """The 95% interval of `elo`. Winning or losing every game leaves it open at one end."""
    games: int
    distinct_games: int
    """A game that repeats another is no new evidence."""
    wins: int
    draws: int
    losses: int
    forfeits: int
    """The losses that came from an illegal column."""
    _summary: str = field(repr=False)

    def __str__(self) -> str:
        return self._summary


class Exam:
    """Positions that are solved once, to grade many policies or many epochs of one.

    `threads`, `memory` and `progress` are those of `Solver`.
    """

    def __init__(
        self,
        positions: Iterable[Position],
        *,
        threads: int | None = None,
        memory: int = 64,
        progress: bool | None = None,
    ) -> None:
        self._exam = _native.Exam(Solver(threads, memory, progress=progress), list(positions))
        self._progress = progress

    def grade(
        self, policy: Policy | BatchedPolicy, *, batched: bool = False, batch_size: int = 1024
    ) -> Grade:
        """As the function `grade`, without solving anything again."""
        if batch_size < 1:
            raise ValueError(f"batch_size is {batch_size}, but must be at least 1")
        ask: Callable[[Any], Any] = policy
        positions = self._exam.positions()
        columns: list[int] = []
        with contextlib.closing(Meter(self._progress)) as meter:
            while (done := len(columns)) < len(positions):
                meter.show(done, len(positions), "positions answered")
                if batched:
                    columns += ask_batch(ask, positions[done : done + batch_size])
                else:
                    columns.append(as_column(ask(positions[done]), positions[done]))
        found = self._exam.grade(columns)
        by_stage, by_difficulty, by_stones = (
            {name: Errors(*counts) for name, counts in found[key]}
            for key in ("by_stage", "by_difficulty", "by_stones")
        )
        mistakes = [Mistake(*mistake) for mistake in found["mistakes"]]
        total: tuple[int, int, int, int, int, float] = found["total"]
        return Grade(*total, by_stage, by_difficulty, by_stones, mistakes, found["skipped"], found["table"])


def grade(
    policy: Policy | BatchedPolicy,
    positions: Iterable[Position],
    *,
    batched: bool = False,
    batch_size: int = 1024,
    threads: int | None = None,
    memory: int = 64,
    progress: bool | None = None,
) -> Grade:
    """How often a policy gives away a win or a draw, over the positions in which that is possible.

    `policy(position)` gives a column. If `batched`, it gets a list of up to `batch_size` positions, and
    gives a column for each. `threads`, `memory` and `progress` are those of `Solver`.
    """
    exam = Exam(positions, threads=threads, memory=memory, progress=progress)
    return exam.grade(policy, batched=batched, batch_size=batch_size)


def rate(policy: Policy, games: int = 200, seed: int = 0, *, progress: bool | None = None) -> Rating:
    """Plays a policy against the levels on 7x6, and fits one rating, which `Agent` takes.

    `policy(position)` gives a column, and an illegal one loses the game.
    """
    solver = Solver(progress=progress)
    return Rating(**_native.rate(solver, lambda position: as_column(policy(position), position), games, seed))
