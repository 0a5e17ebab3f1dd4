"""Runs a Kaggle ConnectX agent file as a UGI engine, so that it can enter a match:

connect4 match "cmd:python -m connect4.ugi agent.py" hard --movetime 2000
"""

import argparse
import contextlib
import math
import os
import string
import sys
import traceback
from collections.abc import Iterator
from pathlib import Path
from typing import TextIO

from ._kaggle import ACT_TIMEOUT, OVERAGE_TIME, Episode, Forfeit
from ._layouts import size_of
from ._native import Position

__all__: list[str] = []

MOST_OVERAGE_MS = 1000 * OVERAGE_TIME


@contextlib.contextmanager
def exiting_on_failure() -> Iterator[None]:
    """A match shows the last lines of standard error with the forfeit."""
    try:
        yield
    except Forfeit as cause:
        sys.exit(str(cause))
    except Exception as error:
        frames = error.__traceback__
        while frames and frames.tb_frame.f_globals.get("__package__") in (__package__, ""):
            frames = frames.tb_next
        traceback.print_exception(type(error), error, frames)
        sys.exit(1)


def time_for_move(position: Position, words: list[str]) -> tuple[float, float]:
    """The seconds that `go` gives this move, and how many more the runner's clock can bear."""
    limits = dict(zip(words, words[1:], strict=False))
    seconds = int(limits["movetime"]) / 1000 if "movetime" in limits else math.inf
    side = f"p{position.to_move}"
    if f"{side}time" not in limits:
        return ACT_TIMEOUT if seconds == math.inf else seconds, math.inf
    clock, increment = (max(0, int(limits.get(side + key, 0))) / 1000 for key in ("time", "inc"))
    # An agent may use all that it is given, on every move until the board is full. One share is held back.
    moves_left = (position.width * position.height - position.stones + 1) // 2
    share = clock / (moves_left + 1)
    seconds = min(seconds, share + increment, clock / 2)
    return seconds, max(0, clock - seconds - share)


def column_of(move: str) -> int:
    if move.isdecimal():
        return int(move) - 1
    if len(move) == 1 and move in string.ascii_letters:
        return string.ascii_lowercase.index(move.lower())
    raise ValueError(f"{move!r} is not a column")


class Engine:
    """Each public method is a command, which takes the words after it and gives the reply."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._warnings: dict[str, bool] = {}
        """Whether each has been said."""
        self._episode = self._new_episode()
        self._overage: float = OVERAGE_TIME
        self._options = {"game": "connect4", "size": "7x6", "connect": "4"}
        self._position: Position | None = Position()

    def ugi(self, _words: list[str]) -> str:
        return (
            f"id name {self._path.stem}\n"
            "id author unknown\n"
            "option name size type string default 7x6\n"
            "option name connect type spin default 4 min 3 max 16\n"
            f"option name overage type spin default {MOST_OVERAGE_MS} min 0 max {MOST_OVERAGE_MS}\n"
            "option name OwnBook type check default false\n"
            "ugiok"
        )

    def isready(self, _words: list[str]) -> str:
        return "readyok"

    def stop(self, _words: list[str]) -> None:
        """An agent cannot be hurried, and has answered before this is read."""

    def setoption(self, words: list[str]) -> None:
        match words:
            case ["name", name, "value", value] if name.lower() in self._options:
                self._options[name.lower()] = value
            case ["name", name, "value", value] if name.lower() == "overage":
                if not (value.isdecimal() and int(value) <= MOST_OVERAGE_MS):
                    raise ValueError(f"overage must be from 0 to {MOST_OVERAGE_MS}, not {value!r}")
                self._overage = int(value) / 1000
            case ["name", name, "value", _] if name.lower() == "ownbook":
                pass  # There is no book here, and Kaggle has no way to tell the agent.
            case _:
                raise ValueError("expected: setoption name game|size|connect|overage|OwnBook value VALUE")

    def uginewgame(self, _words: list[str]) -> None:
        if self._episode.has_begun:
            self._episode = self._new_episode()
        self._position = self._empty_board()

    def position(self, words: list[str]) -> None:
        self._position = None
        position = self._empty_board()
        split = words.index("moves") if "moves" in words else len(words)
        match words[:split]:
            case ["fen", *fields] if fields:
                position = Position.parse(" ".join(fields), *size_of(position))
            case start if start != ["startpos"]:
                raise ValueError("expected: position startpos|fen FEN [moves ...]")
        for move in words[split + 1 :]:
            if (column := column_of(move)) not in position.legal_moves:
                raise ValueError(f"illegal position: {move} cannot be played")
            position = position.play(column)
        self._position = position

    def query(self, words: list[str]) -> str:
        position = self._position
        match words:
            case ["p1turn"]:
                return f"response {position is None or position.to_move == 1}".lower()
            case ["gameover"]:
                return f"response {position is None or position.is_over}".lower()
            case ["result"] if position is None or not position.is_over:
                return "response none"
            case ["result"] if position is not None:
                return f"response p{position.winner}win" if position.winner else "response draw"
        raise ValueError("unknown query: expected p1turn, gameover or result")

    def go(self, words: list[str]) -> str:
        position = self._position
        if position is None or position.is_over:
            return "bestmove none"
        timeout, spare = time_for_move(position, words)
        with exiting_on_failure():
            column = self._episode.act(position, timeout, self._overage, spare)
        # An engine speaks only when it is asked, so those from loading have waited until now.
        unsaid = [warning for warning, was_said in self._warnings.items() if not was_said]
        self._warnings = dict.fromkeys(self._warnings, True)
        return "".join(f"info string warning: {warning}\n" for warning in unsaid) + f"bestmove {column + 1}"

    def _new_episode(self) -> Episode:
        with exiting_on_failure():
            return Episode(self._path, self._warn)

    def _warn(self, warning: str) -> None:
        self._warnings.setdefault(warning, False)

    def _empty_board(self) -> Position:
        """A board that cannot be played ends the engine, which a match reports with the cause."""
        game, size, connect = self._options.values()
        if game != "connect4":
            sys.exit(f"a ConnectX agent plays connect4, not {game}")
        width, _, height = size.lower().partition("x")
        try:
            return Position(None, int(width), int(height or width), int(connect) or 4)
        except ValueError as cause:
            sys.exit(f"cannot play on {size} with {connect} to connect: {cause}")


def take_standard_streams() -> tuple[TextIO, TextIO]:
    """Keeps the protocol from the agent: what it prints, even from C, goes to standard error."""
    commands = open(os.dup(0), encoding="utf-8", errors="replace")
    replies = open(os.dup(1), "w", encoding="utf-8", errors="replace")
    with open(os.devnull) as nothing:
        os.dup2(nothing.fileno(), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return commands, replies


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m connect4.ugi",
        description=__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("agent", type=Path, help="a Python file whose last function is the agent")
    path = parser.parse_args().agent.absolute()
    if not path.is_file():
        parser.error(f"there is no file {path}")
    commands, replies = take_standard_streams()
    sys.path.append(str(path.parent))
    engine = Engine(path)
    for line in commands:
        match line.split():
            case ["quit"]:
                break
            case [command, *words]:
                try:
                    if command.startswith("_") or not hasattr(engine, command):
                        raise ValueError(f"unknown command {command!r}")
                    reply = getattr(engine, command)(words)
                except ValueError as cause:
                    reply = f"info string {cause}"
                if reply:
                    print(reply, file=replies, flush=True)


if __name__ == "__main__":
    main()
