"""Labelled positions: making them, dividing and merging them, and their file."""

import itertools
import json
import math
import numbers
import operator
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, overload

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._agent import level_name
from ._extras import extra
from ._files import replacing
from ._layouts import LayoutName, Size, write_many
from ._native import Position
from ._solver import Analysis, Solver, scores_and_value

FORMAT = 1
OTHER_FORMATS = (
    ".arrow .csv .feather .gz .h5 .hdf5 .json .jsonl .mat .npy .parquet .pickle .pkl .pq .pt .pth "
    ".safetensors .tfrecord .tsv .txt .xlsx"
).split()
"""Suffixes that promise something other than a numpy archive."""
ROWS_AT_ONCE = 4096


def replay(moves: NDArray[np.int8], size: Size) -> Iterator[Position]:
    return (Position(game[game >= 0].tolist(), *size) for game in moves)


class Row(NamedTuple):
    """One position of a dataset."""

    position: Position
    scores: NDArray[np.int16]
    """(W,): the score for playing each column; -1000 where that is illegal."""
    value: int
    """The score for the side to move."""
    moves: list[int]
    """The columns of a game that reaches it."""


@dataclass(frozen=True, eq=False, repr=False)
class Dataset(Analysis):
    """Distinct positions in random order, with the exact score of every column."""

    positions: list[Position]
    """Made from `moves` when first asked for, as they take twice the memory of all the rest."""
    moves: NDArray[np.int8]
    """(N, cells): the columns of a game that reaches each position, and then -1."""
    size: Size
    """The board's width, height and number to connect."""
    weak: bool
    """Whether the scores are only 1, 0 or -1."""

    @classmethod
    def _of_games(
        cls,
        scores: NDArray[np.int16],
        value: NDArray[np.int16],
        moves: NDArray[np.int8],
        size: Size,
        weak: bool,
    ) -> "Dataset":
        data = cls(scores, value, [], moves, size, weak)
        del vars(data)["positions"]
        return data

    # A type checker that saw this would allow any attribute.
    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> list[Position]:
            if name != "positions":
                raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")
            return vars(self).setdefault(name, list(replay(self.moves, self.size)))

    def _each_position(self) -> Iterator[Position]:
        return iter(self.positions) if "positions" in vars(self) else replay(self.moves, self.size)

    @overload
    def __getitem__(self, index: int | np.integer[Any]) -> Row: ...
    @overload
    def __getitem__(self, index: slice | Sequence[int] | NDArray[Any]) -> "Dataset": ...
    def __getitem__(self, index: Any) -> "Row | Dataset":
        """A number gives one row. A slice, a list of numbers or a mask gives a dataset."""
        if isinstance(index, numbers.Integral) or getattr(index, "shape", None) == ():
            row = operator.index(index)
            moves = [column for column in self.moves[row].tolist() if column >= 0]
            return Row(Position(moves, *self.size), self.scores[row], int(self.value[row]), moves)
        if not isinstance(index, slice):
            rows = np.asarray(index)
            if isinstance(index, tuple) or rows.ndim != 1 or (rows.size and rows.dtype.kind not in "biu"):
                raise TypeError(f"an index is a number, a slice, a list of numbers or a mask, not {index!r}")
            index = rows if rows.size else slice(0)
        return self._of_games(self.scores[index], self.value[index], self.moves[index], self.size, self.weak)

    def __iter__(self) -> Iterator[Row]:
        return (self[row] for row in range(len(self)))

    def split(self, test: float = 0.1, seed: int = 0) -> tuple["Dataset", "Dataset"]:
        """The rows to train on, and about this share of them to test on, each in their order.

        A game gives several rows, so a slice would test on games that were trained on. Here a row goes
        where its opening goes: its first 8 moves on 7x6, and a fifth of the cells elsewhere. For one
        `seed`, an opening goes the same way in every dataset, so to split a part again give another.
        Raises ValueError if a part would be empty.
        """
        is_test = np.frombuffer(_native.held_out(self.moves.tobytes(), self.size, test, seed), np.bool_)
        if is_test.all() or not is_test.any():
            raise ValueError(
                f"a part would be empty: these {len(self):,} rows have too few different openings, or are "
                "themselves a part of a split, which needs another seed to be split again"
            )
        return self[~is_test], self[is_test]

    def to_arrow(self, layout: LayoutName = "pettingzoo") -> Any:
        """A `pyarrow.Table` of `moves`, `stones`, `observation` (flat), `scores`, `legal` and `value`."""
        pa = extra("pyarrow", "arrow")

        def lists(rows: NDArray[Any]) -> Any:
            return pa.FixedSizeListArray.from_arrays(pa.array(rows.ravel()), math.prod(rows.shape[1:]))

        is_move, boards = self.moves >= 0, self.observations(layout)
        stones = is_move.sum(axis=1, dtype=np.int16)
        ends = np.concatenate([[0], stones.cumsum(dtype=np.int64)])
        columns = {
            "moves": pa.LargeListArray.from_arrays(ends, self.moves[is_move]),
            "stones": stones,
            "observation": lists(boards),
            "scores": lists(self.scores),
            "legal": lists(self.legal),
            "value": self.value,
        }
        notes = {"layout": layout, "shape": boards.shape[1:], "size": self.size, "weak": self.weak}
        return pa.table(columns, metadata={"connect4": json.dumps(notes)})

    def observations(self, layout: LayoutName = "pettingzoo") -> NDArray[Any]:
        """The boards in one array, with the framework's own shape and dtype after the first axis."""
        no_boards, positions = write_many([], layout, self.size), self._each_position()
        boards = np.empty((len(self), *no_boards.shape[1:]), no_boards.dtype)
        for row in range(0, len(self), ROWS_AT_ONCE):
            some = list(itertools.islice(positions, ROWS_AT_ONCE))
            boards[row : row + ROWS_AT_ONCE] = write_many(some, layout, self.size)
        return boards

    def save(self, path: str | os.PathLike[str], layout: LayoutName = "pettingzoo") -> None:
        """Writes an .npz file that numpy alone can read. An older file is replaced only once it is whole.

        Raises ValueError for a name that promises another format, such as `train.parquet`.
        """
        if (suffix := Path(path).suffix).lower() in OTHER_FORMATS:
            raise ValueError(f"save writes a numpy archive, not a {suffix} file: end the name in .npz")
        arrays: dict[str, Any] = {"observations": self.observations(layout), "layout": layout}
        arrays |= {key: getattr(self, key) for key in ("scores", "legal", "value", "moves", "size", "weak")}
        with replacing(path) as file:
            np.savez_compressed(file, format=FORMAT, **arrays)

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "Dataset":
        """Reads a file that `save` wrote. Raises ValueError, naming the cause, for any other."""
        with open(path, "rb") as file:
            try:
                with np.lib.npyio.NpzFile(file) as arrays:
                    return cls._from_arrays(arrays)
            except MemoryError:
                raise
            except Exception as cause:  # zipfile, zlib and numpy each have many ways to report damage
                raise ValueError(f"{os.fspath(path)} is not a whole dataset: {cause}") from cause

    @classmethod
    def _from_arrays(cls, arrays: Mapping[str, Any]) -> "Dataset":
        if (found := int(arrays["format"])) != FORMAT:
            raise ValueError(f"its format is {found}, and this version reads format {FORMAT}")
        width, height, connect = arrays["size"].tolist()
        scores, value, moves = arrays["scores"], arrays["value"], arrays["moves"]
        rows = len(value)
        if (scores.shape, value.shape, moves.shape) != ((rows, width), (rows,), (rows, width * height)):
            raise ValueError("the shapes of scores, value and moves do not agree")
        data = cls._of_games(scores, value, moves, (width, height, connect), bool(arrays["weak"]))
        for _ in data._each_position():
            pass  # An illegal game is refused now, not when `positions` is first used.
        return data

    @classmethod
    def merge(cls, parts: Iterable["Dataset"]) -> "Dataset":
        """Joins datasets in order, keeping the first of any position or mirror that repeats.

        The shards of one seed, in order, give exactly the dataset that was not sharded.
        """
        parts = list(parts)
        if not parts:
            raise ValueError("there are no datasets to merge")
        for index, part in enumerate(parts):
            if (part.size, part.weak) != (parts[0].size, parts[0].weak):
                raise ValueError(f"part {index} is a {part!r}, which cannot join a {parts[0]!r}")
        positions = (position for part in parts for position in part._each_position())
        first_rows: dict[int, int] = {}
        for row, position in enumerate(positions):
            first_rows.setdefault(min(position.key, position.mirror().key), row)
        kept = list(first_rows.values())
        scores, value, moves = (
            np.concatenate([getattr(part, key) for part in parts])[kept]
            for key in ("scores", "value", "moves")
        )
        return cls._of_games(scores, value, moves, parts[0].size, parts[0].weak)

    def __repr__(self) -> str:
        (width, height, connect), scores = self.size, "weak" if self.weak else "exact"
        return f"<Dataset of {len(self):,} positions on {width}x{height}, connect {connect}, {scores} scores>"


def positions_of(given: Position | Iterable[Position] | Dataset) -> list[Position]:
    if isinstance(given, Position):
        return [given]
    return list(given._each_position() if isinstance(given, Dataset) else given)


def dataset(
    count: int,
    stones: int | Iterable[int] | None = None,
    seed: int = 0,
    *,
    levels: str | float | Iterable[str | float] | None = None,
    epsilon: float | None = None,
    weak: bool = False,
    shard: tuple[int, int] = (0, 1),
    width: int = 7,
    height: int = 6,
    connect: int = 4,
    threads: int | None = None,
    memory: int = 64,
    progress: bool | None = None,
) -> Dataset:
    """Labels `count` distinct positions, mirrors counted once, spread evenly over the numbers of `stones`.

    They come from games between `levels`, which are names or ratings; repeat one to give it more weight.
    `epsilon` is the share of moves that are random. The same arguments give the same data, with any
    `threads`. `shard=(i, n)` labels only the i-th of n disjoint parts of the `count`, from 0.
    `threads`, `memory` and `progress` are those of `Solver`. Raises MemoryError, before any solving, if
    the data would not fit.
    """
    if isinstance(levels, Mapping):
        raise TypeError("levels is a list, not a dict: repeat a level to give it more weight")
    if levels is not None and (isinstance(levels, str) or not isinstance(levels, Iterable)):
        levels = [levels]
    if stones is not None and not isinstance(stones, Iterable):
        stones = [stones]
    size = (width, height, connect)
    scores, moves = _native.dataset(
        Solver(threads, memory, progress=progress),
        count=count,
        size=size,
        stones=None if stones is None else list(stones),
        levels=None if levels is None else [level_name(level) for level in levels],
        epsilon=epsilon,
        seed=seed,
        weak=weak,
        shard=tuple(shard),
    )
    games = np.frombuffer(moves, np.int8).reshape(-1, width * height)
    return Dataset._of_games(*scores_and_value(scores, width), games, size, weak)
