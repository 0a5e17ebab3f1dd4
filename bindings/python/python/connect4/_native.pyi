from collections.abc import Callable, Iterable
from os import PathLike
from typing import Any, Literal, SupportsIndex, final

from typing_extensions import Self, disjoint_base

from ._layouts import LayoutName, Size

__all__ = [
    "ILLEGAL",
    "VERSION",
    "Exam",
    "Games",
    "Position",
    "Solver",
    "Strategy",
    "act",
    "act_batch",
    "analyze_batch",
    "check_agent",
    "dataset",
    "duel",
    "explain",
    "exploit",
    "first_stranger",
    "held_out",
    "nearest_level",
    "puzzles",
    "rate",
    "read_boards",
    "write_boards",
]

VERSION: str
ILLEGAL: int

@final
class Position:
    """The board after some moves, which are columns counted from 0. Immutable, hashable and picklable.

    Each side is from 4 to 16, and width * (height + 1) is at most 128.
    """

    def __new__(
        cls, moves: Iterable[SupportsIndex] | None = None, width: int = 7, height: int = 6, connect: int = 4
    ) -> Self: ...
    @staticmethod
    def parse(
        text: str,
        width: int | None = None,
        height: int | None = None,
        connect: int | None = None,
        *,
        cells: Literal["rows-from-top", "rows-from-bottom", "columns-from-bottom", "columns-from-top"]
        | None = None,
    ) -> Position:
        """Reads any form that `connect4 solve` reads: moves counted from 1, letters, a FEN, cells, JSON
        or a drawn board. The board is 7x6 with four to connect, unless the arguments or JSON give another.

        `cells` is the order of a board's cells: "rows-from-top", "rows-from-bottom",
        "columns-from-bottom" or "columns-from-top".
        """
    @staticmethod
    def from_observation(
        observation: Any, layout: LayoutName, width: int = 7, height: int = 6, connect: int = 4
    ) -> Position:
        """Reads an observation of "pettingzoo", "pgx", "openspiel" or "kaggle", or an OpenSpiel `State`.

        Raises ValueError, naming the cause, for a wrong shape or a board that no game reaches.
        """
    def to_observation(self, layout: LayoutName) -> Any:
        """What "pettingzoo", "pgx", "openspiel" or "kaggle" would show to the side to move."""
    def play(self, column: SupportsIndex) -> Position:
        """The position after a stone is dropped in a column. Raises ValueError if that is illegal."""
    def mirror(self) -> Position:
        """The position with its columns in reverse order, which has the same score."""
    def fen(self) -> str:
        """Its rows from the top and the side to move, on one line, such as "7/7/7/7/3o3/2oxx2 x"."""
    def svg(self) -> str:
        """A picture of it as an SVG document, with its columns numbered from 0."""
    @property
    def moves(self) -> list[int] | None:
        """Columns that lead here, though not always in the order played: a position keeps only its stones.

        None if no order is found, which takes a large board or a Kaggle observation that no game reaches.
        """
    @property
    def legal_moves(self) -> list[int]:
        """The columns that can be played, from left to right; none once the game is over."""
    @property
    def winner(self) -> int | None:
        """1 if the first player has made a line, 2 if the second has, and otherwise None."""
    @property
    def to_move(self) -> int:
        """1 on the first player's turn, and 2 on the second's."""
    @property
    def is_over(self) -> bool:
        """Whether a side has made a line, or the board is full."""
    @property
    def key(self) -> int:
        """A number that no other position on this board has, of width * (height + 1) bits."""
    @property
    def stones(self) -> int:
        """The number of stones on the board."""
    @property
    def width(self) -> int:
        """The number of columns."""
    @property
    def height(self) -> int:
        """The number of rows."""
    @property
    def connect(self) -> int:
        """How many in a row win."""

@disjoint_base
class Solver:
    _arguments: tuple[int | None, int, bool | PathLike[str], bool | None]

    def __new__(
        cls,
        threads: int | None = None,
        memory: int = 64,
        book: bool | str | PathLike[str] = True,
        progress: bool | None = None,
    ) -> Self: ...
    def solve(
        self,
        position: Position,
        weak: bool = False,
        *,
        timeout: float | None = None,
        checkpoint: str | PathLike[str] | None = None,
    ) -> int:
        """The exact score for the side to move: positive for a win, 0 for a draw, negative for a loss,
        and further from 0 the sooner the game ends. If `weak`, only 1, 0 or -1, which is faster.

        Raises TimeoutError after `timeout` seconds. With a `checkpoint` folder it keeps what it has proven,
        and the same call carries on from there. Raises ValueError if the game has been won, or if the folder
        is for another position.
        """
    def analyze(self, position: Position) -> list[int | None]:
        """The score for playing each column, with None for a full one.

        Raises ValueError if the game has been won.
        """
    def best_moves(self, position: Position) -> list[int]:
        """The columns with the highest score, from left to right; none once the game is over."""

def read_boards(
    numbers: bytes, size: Size, layout: str, refuse: Callable[[int, str], ValueError]
) -> list[Position]: ...
def write_boards(positions: list[Position], size: Size, layout: str) -> bytearray: ...
def first_stranger(items: list[Any]) -> int | None: ...
def analyze_batch(solver: Solver, positions: list[Position], weak: bool) -> tuple[bytearray, bytearray]: ...
def nearest_level(rating: float) -> str: ...
def check_agent(level: str, seed: int, epsilon: float) -> str: ...
def act(solver: Solver, position: Position, level: str, seed: int, epsilon: float) -> tuple[int, int]: ...
def act_batch(
    solver: Solver, positions: list[Position], level: str, seed: int, epsilon: float
) -> tuple[bytes, int]: ...
def dataset(
    solver: Solver,
    count: int,
    size: Size,
    stones: list[int] | None,
    levels: list[str] | None,
    epsilon: float | None,
    seed: int,
    weak: bool,
    shard: tuple[int, ...],
) -> tuple[tuple[bytearray, bytearray], bytearray]: ...
def held_out(moves: bytes, size: Size, test: float, seed: int) -> bytes: ...

@final
class Games:
    def __new__(
        cls, solver: Solver, count: int, starts: list[Position], opponent: str | None, first: str, layout: str
    ) -> Self: ...
    def reset(self, seed: int | None) -> None: ...
    def restart_finished(self) -> None: ...
    def step(self, actions: bytes) -> tuple[bytearray, bytearray]: ...
    def boards(self) -> bytearray: ...
    def choices(self) -> tuple[bytearray, bytearray]: ...
    def scores(self) -> tuple[bytearray, bytearray]: ...
    def positions(self) -> list[Position]: ...

@final
class Exam:
    def __new__(cls, solver: Solver, positions: list[Position], scores: bytes | None, weak: bool) -> Self: ...
    def positions(self) -> list[Position]: ...
    def grade(self, answers: list[int]) -> dict[str, Any]: ...
    def grade_network(
        self, probabilities: bytes | None, values: bytes | None
    ) -> tuple[list[tuple[str, int, float, float, int, float, float]], dict[str, Any] | None]: ...

def rate(solver: Solver, policy: Callable[[Position], int], games: int, seed: int) -> dict[str, Any]: ...
def exploit(
    solver: Solver,
    policy: Callable[[list[Position]], list[int]],
    side: int,
    start: Position,
    budget: int,
    batch_size: int,
) -> dict[str, Any]: ...
def duel(
    solver: Solver,
    policies: list[Callable[[list[Position]], list[int]]],
    size: Size,
    games: int | None,
    seed: int,
    opening_plies: int | None,
    opening_positions: list[Position] | None,
    drawn: bool,
    sprt: tuple[float, float] | None,
    batch_size: int,
) -> dict[str, Any]: ...
def explain(solver: Solver, position: Position, column: int) -> str: ...
def puzzles(
    solver: Solver, count: int, rating: int | None, theme: str | None, win_in: int | None, seed: int
) -> list[str]: ...

@final
class Strategy:
    def __new__(cls, json: str) -> Self: ...
    @staticmethod
    def find(solver: Solver, position: Position) -> Strategy: ...
    def facts(self) -> tuple[int, bool, int, list[int]]: ...
    def advise(self, moves: list[int]) -> tuple[int, list[str] | None, bool] | None: ...
    def refute(self) -> list[int] | None: ...
    def to_json(self) -> str: ...
