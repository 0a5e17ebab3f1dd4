"""OpenSpiel's states, which read alike in every version, and its tensors, which do not."""

import inspect
import re
import sys
import warnings
from typing import Any

FIRST_VERSION = (1, 6, 11)
"""Before this, the planes of a tensor depend on the observer."""
CELLS = {".": 0, "x": 1, "o": 2}
good_versions: set[str] = set()
"""Reading a version takes longer than reading a board."""


def is_state(item: Any) -> bool:
    return isinstance(item, getattr(sys.modules.get("pyspiel"), "State", ()))


def board_of(state: Any) -> tuple[list[int], tuple[int, int, int]]:
    """Its cells, rows from the top, and its size. Its history would miss a board that was set up."""
    game = state.get_game()
    if (name := game.get_type().short_name) != "connect_four":
        raise ValueError(f"the state is of the game {name}, not connect_four")
    rows = str(state).split()
    size = len(rows[0]), len(rows), game.get_parameters().get("x_in_row", 4)
    return [CELLS[cell] for cell in "".join(rows)], size


def depth_of_the_caller() -> int:
    """The `stacklevel` that blames the first line outside this package."""
    frame, depth = inspect.currentframe(), 0
    while frame is not None and frame.f_globals.get("__package__") == __package__:
        frame, depth = frame.f_back, depth + 1
    return depth


def warn_of_an_old_version() -> None:
    if (pyspiel := sys.modules.get("pyspiel")) is None:
        return
    version = getattr(pyspiel, "__version__", "")
    if version in good_versions:
        return
    if tuple(map(int, re.findall(r"\d+", version))) >= FIRST_VERSION:
        good_versions.add(version)
    else:
        warnings.warn(
            f"the layout 'openspiel' is that of OpenSpiel {'.'.join(map(str, FIRST_VERSION))} and later, but "
            f"{version or 'an older one'} is loaded, whose tensors can read as other positions: "
            "upgrade it, or pass the State itself",
            stacklevel=depth_of_the_caller(),
        )
