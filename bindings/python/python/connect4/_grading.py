"""How good a policy is: its errors against the solver, and its rating against the levels."""

import contextlib
import math
from collections.abc import Iterable
from dataclasses import dataclass, field, fields
from typing import Any, overload

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._dataset import Dataset, positions_of
from ._layouts import STANDARD, without_tensors
from ._native import Position
from ._policy import BatchedPolicy, Policy, as_column, for_lists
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
class NetworkErrors(Result):
    """How far a network's outputs are from the truth. A figure is None if its output was not given."""

    positions: int | None
    """Those in which a mistake was possible, which the next three figures are means over."""
    right_probability: float | None
    """The probability on moves that keep the result, once full columns are masked."""
    illegal_probability: float | None
    """The probability on full columns."""
    error_rate: float | None
    """How often the likeliest legal column is a mistake."""
    value_error: float | None
    """The mean distance of the value from 1, 0 or -1, over every position in which the game is not over."""
    value_mse: float | None
    """The mean square of that distance."""


@dataclass(frozen=True, repr=False)
class NetworkGrade(NetworkErrors):
    """A network's errors in all, and by stage. It prints as a table."""

    by_stage: dict[str, NetworkErrors]
    """For "opening", "middle" and "end"."""
    moves: Grade | None
    """The whole grade of its likeliest legal columns."""

    def __repr__(self) -> str:
        styles = {"positions": "d", "value_error": ".3f", "value_mse": ".3f"}
        names = [field.name for field in fields(NetworkErrors) if getattr(self, field.name) is not None]
        lines = [" " * 7 + "".join(f"  {name.replace('_', ' ')}" for name in names)]
        for group, errors in {"all": self, **self.by_stage}.items():
            figures = {name: getattr(errors, name) for name in names}
            texts = {
                name: "-" if math.isnan(x) else format(x, styles.get(name, ".1%"))
                for name, x in figures.items()
            }
            lines.append(f"{group:7}" + "".join(text.rjust(len(name) + 2) for name, text in texts.items()))
        return "\n".join(lines)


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


def as_grade(found: dict[str, Any]) -> Grade:
    by_stage, by_difficulty, by_stones = (
        {name: Errors(*counts) for name, counts in found[key]}
        for key in ("by_stage", "by_difficulty", "by_stones")
    )
    mistakes = [Mistake(*mistake) for mistake in found["mistakes"]]
    total: tuple[int, int, int, int, int, float] = found["total"]
    return Grade(*total, by_stage, by_difficulty, by_stones, mistakes, found["skipped"], found["table"])


def as_floats(name: str, outputs: ArrayLike | None, *shapes: tuple[int, ...]) -> bytes | None:
    if outputs is None:
        return None
    array = np.asarray(without_tensors(outputs), np.float64)
    if array.shape not in shapes:
        raise ValueError(
            f"{name} has the shape {array.shape}, not {shapes[0]}: it needs a row for each position"
        )
    return array.tobytes()


def mean(total: float, count: int) -> float:
    return total / count if count else math.nan


class Exam:
    """Positions that are solved once, to grade many policies or many epochs of one.

    A dataset brings its own scores. Only if those are weak is any of it solved again, to tell how hard each
    position is. `threads`, `memory` and `progress` are those of `Solver`.
    """

    def __init__(
        self,
        positions: Iterable[Position] | Dataset,
        *,
        threads: int | None = None,
        memory: int = 64,
        progress: bool | None = None,
    ) -> None:
        given, scores, weak = positions_of(positions), None, False
        if isinstance(positions, Dataset):
            scores, weak = positions.scores.astype(np.int16).tobytes(), positions.weak
        self._exam = _native.Exam(Solver(threads, memory, progress=progress), given, scores, weak)
        self._shape = len(given), given[0].width if given else STANDARD[0]
        self._progress = progress

    @overload
    def grade(
        self, policy: Policy | BatchedPolicy, *, batched: bool = False, batch_size: int = 1024
    ) -> Grade: ...
    @overload
    def grade(
        self, policy: None = None, *, probs: ArrayLike | None = None, values: ArrayLike | None = None
    ) -> NetworkGrade: ...
    def grade(
        self,
        policy: Policy | BatchedPolicy | None = None,
        *,
        batched: bool = False,
        batch_size: int = 1024,
        probs: ArrayLike | None = None,
        values: ArrayLike | None = None,
    ) -> Grade | NetworkGrade:
        """Grades a policy as the function `grade` does, without solving anything again.

        Or grades a network's outputs, which have a row for each position that the exam was given: `probs`, a
        probability for each column, and `values`, from -1 to 1 for the side to move. Either may be left out.
        """
        if (policy is None) == (probs is None and values is None):
            raise TypeError("grade takes either a policy, or probs and values")
        if policy is None:
            return self._grade_network(probs, values)
        if batch_size < 1:
            raise ValueError(f"batch_size is {batch_size}, but must be at least 1")
        ask, at_once = for_lists(policy, batched), batch_size if batched else 1
        positions = self._exam.positions()
        columns: list[int] = []
        with contextlib.closing(Meter(self._progress)) as meter:
            while (done := len(columns)) < len(positions):
                meter.show(done, len(positions), "positions answered")
                columns += ask(positions[done : done + at_once])
        return as_grade(self._exam.grade(columns))

    def _grade_network(self, probs: ArrayLike | None, values: ArrayLike | None) -> NetworkGrade:
        rows = self._shape[0]
        outputs = as_floats("probs", probs, self._shape), as_floats("values", values, (rows,), (rows, 1))
        groups, found = self._exam.grade_network(*outputs)
        moves = None if found is None else as_grade(found)
        figures: dict[str, list[Any]] = {}
        for name, positions, right, illegal, valued, distance, squared in groups:
            figures[name] = [None] * 6
            if moves is not None:
                error_rate = moves.by_stage.get(name, moves).error_rate
                figures[name][:4] = positions, mean(right, positions), mean(illegal, positions), error_rate
            if values is not None:
                figures[name][4:] = mean(distance, valued), mean(squared, valued)
        total = figures.pop("all")
        by_stage = {name: NetworkErrors(*part) for name, part in figures.items()}
        return NetworkGrade(**vars(NetworkErrors(*total)), by_stage=by_stage, moves=moves)


def grade(
    policy: Policy | BatchedPolicy,
    positions: Iterable[Position] | Dataset,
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
