"""The coach as data: why a move is right or wrong, how to keep a result, and puzzles.

Numbers count from 0, as everywhere in the package. Sentences are for people, and count from 1.
"""

import dataclasses
import json
import operator
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple, SupportsIndex

from . import _native
from ._agent import shared_solver
from ._native import Position


@dataclass(frozen=True)
class Explanation:
    """What a move leads to, and why."""

    column: int
    mark: str
    """One of "best", "slower" and "mistake"."""
    verdict: str
    """Such as "wins in 3", which counts the winner's own moves."""
    before: str
    """The result with best play: "win", "draw", "loss" or, where the solver did not finish, "unknown"."""
    after: str
    """The same after this move."""
    exact: bool
    """Whether the mark is proven, and no estimate."""
    score: int | None
    best_score: int | None
    better: list[int]
    """The columns that would have been better."""
    text: str
    """The reason, in sentences that count columns and rows from 1."""
    basis: str | None
    """What the reason rests on: a "forced" sequence, a "map", or "memory" if only the solver knows."""
    theme: str | None
    """Such as "double-threat". Unless the basis is "forced", it is only that of one line."""
    cells: list[tuple[int, int]]
    """The column and the row, from the bottom, of each cell that the theme is about."""
    map: list[str] | None
    """The rows of the map that the reason has, top first."""
    line: list[int]
    """An example of best play after the move."""
    better_line: list[int]
    """For a mistake, the same from the position before it."""

    @classmethod
    def _of(cls, said: dict[str, Any]) -> "Explanation":
        fields = {
            key: said[key]
            for key in ("mark", "verdict", "exact", "score", "best_score", "basis", "theme", "map")
        }
        fields |= {key: [column - 1 for column in said[key]] for key in ("better", "line", "better_line")}
        return cls(
            column=said["move"] - 1,
            before=said["result_before"],
            after=said["result_after"],
            text=said["explanation"],
            cells=[(column - 1, row - 1) for column, row in said["cells"]],
            **fields,
        )

    def to_dict(self) -> dict[str, Any]:
        """Every field, fit for JSON."""
        return dataclasses.asdict(self)

    def __str__(self) -> str:
        return self.text


def explain(position: Position, column: SupportsIndex) -> Explanation:
    """Why a move is right or wrong. Raises ValueError if it cannot be played."""
    position.play(column)
    return Explanation._of(json.loads(_native.explain(shared_solver(), position, operator.index(column))))


@dataclass(frozen=True)
class Puzzle:
    """A 7x6 position with one right move."""

    position: Position
    moves: list[int]
    """The game that led to it."""
    task: str
    """What is asked, in a sentence or two."""
    answer: int
    rating: int | None
    """How hard it is; None for a fastest win."""
    theme: str | None
    solution: Explanation
    """That of the answer."""

    def to_dict(self) -> dict[str, Any]:
        """Every field, fit for JSON: the position as its FEN."""
        return vars(self) | {"position": self.position.fen(), "solution": self.solution.to_dict()}


def puzzles(
    count: int,
    rating: int | None = None,
    theme: str | None = None,
    seed: int = 0,
    *,
    win_in: int | None = None,
) -> list[Puzzle]:
    """Distinct puzzles in which one move alone keeps a win or a draw. The same arguments give the same ones.

    They come near `rating`, from 500 to 2400 and by default 1000; a `theme` that is rare there takes them
    further from it. With `win_in` they are instead fastest wins of that many moves.
    """
    found = []
    for said in map(json.loads, _native.puzzles(shared_solver(), count, rating, theme, win_in, seed)):
        moves, solution = [int(digit) - 1 for digit in said["moves"]], Explanation._of(said["solution"])
        found.append(
            Puzzle(
                Position(moves), moves, said["task"], solution.column, said["rating"], said["theme"], solution
            )
        )
    return found


class Advice(NamedTuple):
    """What a strategy says in one position."""

    column: int
    map: list[str] | None
    """The map that holds once that is played, if it has come to one: its rows, top first."""
    mirrored: bool
    """Whether that map is the mirror image of a listed one, so that ties go to the rightmost cell."""


class Strategy:
    """What one side plays from a position on, against every defence: a tree of moves that ends in maps.

    It comes from `strategy`, or from its JSON.
    """

    side: int
    """Whose it is: 1 or 2."""
    result: str
    """What it makes sure of: "win" or "draw"."""
    positions: int
    """How many it lists. One is a single move and a map."""
    moves: list[int]
    """A game that leads to the position where it starts."""

    def __init__(self, json: "str | _native.Strategy") -> None:
        self._strategy = _native.Strategy(json) if isinstance(json, str) else json
        self.side, wins, self.positions, self.moves = self._strategy.facts()
        self.result = "win" if wins else "draw"

    def advise(self, moves: Iterable[SupportsIndex] | None = None) -> Advice | None:
        """What to play after a whole game's columns, by default `moves`.

        None if it is not its side's turn, the game is over, or its side has left the strategy.
        """
        columns = self.moves if moves is None else list(map(operator.index, moves))
        advice = None if min(columns, default=0) < 0 else self._strategy.advise(columns)
        return None if advice is None else Advice(*advice)

    def refutation(self) -> list[int] | None:
        """Plays it against every defence, without the solver. Gives a game in which it fails, or None."""
        return self._strategy.refute()

    def to_json(self) -> str:
        """The file that `connect4 strategy` reads and writes, in which columns count from 1."""
        return self._strategy.to_json()

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.to_json(),)

    def __repr__(self) -> str:
        return f"<Strategy for a {self.result} by player {self.side}, of {self.positions:,} positions>"


def strategy(position: Position) -> Strategy:
    """A whole strategy for the side that wins or, in a draw, for the side to move.

    Early in a game that has left the built-in strategy, it can take minutes. Raises ValueError if the game is
    over, or width * (height + 1) is over 64.
    """
    return Strategy(_native.Strategy.find(shared_solver(), position))
