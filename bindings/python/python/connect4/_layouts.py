"""Each framework's observations, to and from positions.

This checks an array's shape and numbers. What they mean, and whether a game reaches that, is for the core.
"""

import math
import sys
import types
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from . import _native, _openspiel
from ._native import Position

# stubtest wants a union here.
LayoutName = Literal["pettingzoo", "pgx"] | Literal["openspiel", "kaggle"]
Size = tuple[int, int, int]
"""Width, height, and the number to connect."""
Refuse = Callable[[int, str], ValueError]
"""Makes the exception for a row of a batch, given the cause."""

STANDARD: Size = (7, 6, 4)


class Struct(dict[str, Any]):
    """A dict whose keys are also attributes, as Kaggle's observation and configuration are."""

    def __getattr__(self, name: str) -> Any:
        try:
            return self[name]
        except KeyError:
            raise AttributeError(name) from None

    def __setattr__(self, name: str, value: Any) -> None:
        self[name] = value

    __dict__: Any = property(lambda self: self)
    """For `vars`."""


def in_row(row: int, cause: str) -> ValueError:
    return ValueError(f"row {row}: {cause}")


def alone(_row: int, cause: str) -> ValueError:
    return ValueError(cause)


def require(holds: NDArray[Any], refuse: Refuse, cause: str) -> None:
    """Refuses the first row in which anything is false."""
    if not holds.all():
        raise refuse(int(np.argwhere(~holds)[0][0]), cause)


@dataclass(frozen=True)
class Layout:
    shape: Callable[[int, int], tuple[int, ...]]
    """Of one board, given its height and width."""
    dtype: type
    flat: bool = False
    """Whether the framework flattens a board. Both forms are then read."""
    highest: int = 1
    key: str = "observation"
    """Where the board is, if an observation is a dict."""

    def given_shape(self, size: Size) -> tuple[int, ...]:
        """That of one board, as the framework gives it."""
        shape = self.shape(size[1], size[0])
        return (math.prod(shape),) if self.flat else shape


LAYOUTS: dict[str, Layout] = {
    "pettingzoo": Layout(lambda h, w: (h, w, 2), np.int8),
    "pgx": Layout(lambda h, w: (h, w, 2), np.bool_),
    "openspiel": Layout(lambda h, w: (3, h, w), np.float32, flat=True),
    "kaggle": Layout(lambda h, w: (h, w), np.int8, flat=True, highest=2, key="board"),
}


def for_native() -> types.SimpleNamespace:
    """What the native module needs to write and read one observation by itself."""
    dtypes = {name: np.dtype(name) for name in ("bool", "int8", "float32")}
    return types.SimpleNamespace(ndarray=np.ndarray, kaggle_struct=Struct, modules=sys.modules, **dtypes)


def layout_named(name: str) -> Layout:
    if name not in LAYOUTS:
        raise ValueError(f"there is no layout {name!r}. Layouts: {', '.join(LAYOUTS)}")
    return LAYOUTS[name]


def size_of(position: Position) -> Size:
    return position.width, position.height, position.connect


def in_words(size: Size) -> str:
    return "{}x{} with {} to connect".format(*size)


def common_size(positions: list[Position], otherwise: Size = STANDARD) -> Size:
    """The one board that all the rows of an array must share."""
    if not positions:
        return otherwise
    if (row := _native.first_stranger(positions)) is None:
        return size_of(positions[0])
    if not isinstance(positions[row], Position):
        raise TypeError(f"row {row}: expected a Position, not {type(positions[row]).__name__}")
    these, first = (in_words(size_of(positions[index])) for index in (row, 0))
    raise in_row(row, f"the board is {these}, but that of row 0 is {first}")


def board_for(positions: list[Position], size: Size, name: str) -> Size:
    """The board of the positions in an argument. They bring their own, so the default is no objection."""
    own = common_size(positions, size)
    if size not in (own, STANDARD):
        raise ValueError(f"the board of {name} is {in_words(own)}, not {in_words(size)}")
    return own


def field(observation: Mapping[str, Any], key: str, refuse: Refuse, row: int = 0) -> Any:
    if key not in observation:
        raise refuse(row, f"the observation has no {key!r}, only {list(observation)}")
    return observation[key]


def without_tensors(boards: Any) -> Any:
    """numpy cannot take a torch tensor that is of bfloat16, has a gradient or is on another device."""
    if (tensor := getattr(sys.modules.get("torch"), "Tensor", None)) is None:
        return boards
    if isinstance(boards, tensor):
        boards = boards.detach().cpu()
        return (
            boards.float() if boards.is_floating_point() and boards.element_size() < 4 else boards
        ).numpy()
    if isinstance(boards, list) and any(isinstance(board, tensor) for board in boards):
        return list(map(without_tensors, boards))
    return boards


def as_array(boards: Any, name: str, size: Size, refuse: Refuse) -> NDArray[Any]:
    """Checks the shape and the values, and gives int8 in the layout's unflattened shape."""
    layout, (width, height, _) = LAYOUTS[name], size
    shape = layout.shape(height, width)
    allowed = [shape, (int(np.prod(shape)),)] if layout.flat else [shape]
    expected = f"a {width}x{height} board of {name} has the shape {' or '.join(map(str, allowed))}"
    boards = without_tensors(boards)
    try:
        array = np.asarray(boards)
    except ValueError:
        shapes = [np.asarray(board, dtype=object).shape for board in boards]
        wanted = shapes[0] if shapes[0] in allowed else allowed[0]
        row = next((row for row, found in enumerate(shapes) if found != wanted), 0)
        raise refuse(row, f"the rows differ in shape, and this has {shapes[row]}: {expected}") from None
    if array.shape in allowed and refuse is in_row:
        raise ValueError(f"the shape {array.shape} is that of one board, and a batch has one more axis")
    if array.shape != (0,) and array.shape[1:] not in allowed:
        advice = "for another size, give width and height"
        raise refuse(0, f"the shape is {array.shape[1:]}, but {expected}; {advice}")
    # bfloat16 and its kin are of kind V, but cast as numbers do.
    if not np.can_cast(array.dtype, np.longdouble):
        raise refuse(0, f"the dtype is {array.dtype}, but a board holds integers, booleans or floats")
    array = array.reshape(len(array), *shape)
    with np.errstate(invalid="ignore", over="ignore"):
        small = array.astype(np.int8)
    valid = (small == array) & (small.view(np.uint8) <= layout.highest)
    if not valid.all():
        values = "0, 1 or 2" if layout.highest == 2 else "0 or 1"
        require(valid, refuse, f"a cell holds {array[~valid][0]}, but must be {values}")
    return small


def turn_to_the_mover(boards: NDArray[Any], masks: Any, refuse: Refuse) -> NDArray[Any]:
    """PettingZoo shows the player who is waiting a mask with no action."""
    masks, is_full = np.asarray(without_tensors(masks)), np.asarray(boards[:, 0].any(axis=-1))
    if masks.shape != is_full.shape:
        raise refuse(0, f"the shape of action_mask is {masks.shape[1:]}, not {is_full.shape[1:]}")
    waiting = ~masks.any(axis=1) & ~is_full.all(axis=1)
    return np.where(waiting[:, None, None, None], boards[..., ::-1], boards)


def check_marks(positions: list[Position], marks: Any, refuse: Refuse) -> None:
    """A replay keeps every board in the first player's observation, so a mark of 1 says nothing."""
    marks = without_tensors(marks)
    if np.shape(marks) != (len(positions),):
        raise refuse(0, "there must be a mark for each board")
    for row, (position, mark) in enumerate(zip(positions, marks, strict=True)):
        if mark not in (1, 2):
            raise refuse(row, f"mark must be 1 or 2, not {mark!r}")
        if mark == 2 and position.to_move == 1 and not position.is_over:
            raise refuse(row, "mark is 2, but it is the first player's turn: are the marks swapped?")


def read_state(state: Any, size: Size, refuse: Refuse, row: int) -> Position:
    """A state knows its own size, so the default one is no objection."""
    if not _openspiel.is_state(state):
        raise refuse(row, f"expected an OpenSpiel State, as in row 0, not {type(state).__name__}")
    try:
        cells, own_size = _openspiel.board_of(state)
        if size not in (own_size, STANDARD):
            raise ValueError(f"the state's board is {in_words(own_size)}, not {in_words(size)}")
        return _native.read_boards(bytes(cells), own_size, "kaggle", alone)[0]
    except ValueError as cause:
        raise refuse(row, str(cause)) from None


def read_many(batch: Any, name: str, size: Size, refuse: Refuse = in_row) -> list[Position]:
    """Reads an array, a list of observations or states, or a dict of arrays as vector environments give."""
    layout, extras = layout_named(name), {}
    if isinstance(batch, list) and batch and _openspiel.is_state(batch[0]):
        return [read_state(state, size, refuse, row) for row, state in enumerate(batch)]
    if name == "openspiel":
        _openspiel.warn_of_an_old_version()
    if isinstance(batch, Mapping):
        batch, extras = field(batch, layout.key, refuse), dict(batch)
    elif isinstance(batch, list) and batch and all(isinstance(item, Mapping) for item in batch):
        shared = [key for key in ("action_mask", "mark") if all(key in item for item in batch)]
        extras = {key: [item[key] for item in batch] for key in shared}
        batch = [field(item, layout.key, refuse, row) for row, item in enumerate(batch)]
    # A size that cannot be is refused as such, before it can make a shape look wrong.
    Position(None, *size)
    boards = as_array(batch, name, size, refuse)
    if name == "pettingzoo" and "action_mask" in extras:
        boards = turn_to_the_mover(boards, extras["action_mask"], refuse)
    positions = _native.read_boards(boards.tobytes(), size, name, refuse)
    if name == "kaggle" and "mark" in extras:
        check_marks(positions, extras["mark"], refuse)
    return positions


def read_one(observation: Any, name: str, size: Size) -> Position:
    return read_many([observation], name, size, alone)[0]


def positions_in(batch: Any, name: str, size: Size) -> list[Position]:
    """Takes positions as well as all that `read_many` does."""
    layout_named(name)
    if isinstance(batch, Position | str):
        raise TypeError(f"boards must be an array or a list of positions, not a {type(batch).__name__}")
    holds_objects = isinstance(batch, np.ndarray) and batch.dtype == object
    if holds_objects or not (isinstance(batch, Mapping) or hasattr(batch, "__array__")):
        batch = list(batch)
    if isinstance(batch, list) and batch and isinstance(batch[0], Position | str):
        common_size(batch)
        return batch
    return read_many(batch, name, size)


def write_many(positions: list[Position], name: str, size: Size) -> NDArray[Any]:
    layout = layout_named(name)
    if name == "openspiel":
        _openspiel.warn_of_an_old_version()
    boards: NDArray[Any] = np.frombuffer(_native.write_boards(positions, size, name), layout.dtype)
    return boards.reshape(len(positions), *layout.given_shape(size))


def observations(positions: Iterable[Position], layout: LayoutName = "pettingzoo") -> NDArray[Any]:
    """The boards in one array, with the framework's own shape and dtype after the first axis."""
    rows = list(positions)
    return write_many(rows, layout, common_size(rows))
