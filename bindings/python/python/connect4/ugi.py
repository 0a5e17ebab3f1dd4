"""Runs a Kaggle ConnectX agent file as a UGI engine, so that it can enter a match:

connect4 match "cmd:python -m connect4.ugi agent.py" hard --movetime 2000
"""

import argparse
import operator
import os
import string
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, TextIO

from ._layouts import Struct, size_of
from ._native import Position

__all__: list[str] = []

# Kaggle's own limits, in seconds.
ACT_TIMEOUT = 2
OVERAGE_TIME = 60


def load(path: Path) -> Callable[[Struct, Struct], Any]:
    """As on Kaggle, the agent is the file's last callable, and gets only the arguments that it takes."""
    names: dict[str, Any] = {"__file__": str(path)}
    exec(compile(path.read_bytes(), path, "exec"), names)
    callables = [value for value in names.values() if callable(value)]
    if not callables:
        sys.exit(f"{path} defines no agent: it needs a function such as agent(observation, configuration)")
    agent = callables[-1]
    count = agent.__code__.co_argcount if hasattr(agent, "__code__") else 2
    return lambda *arguments: agent(*arguments[:count])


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
        self._agent = load(path)
        self._has_played = False
        self._options = {"game": "connect4", "size": "7x6", "connect": "4"}
        self._position: Position | None = Position()

    def ugi(self, _words: list[str]) -> str:
        return (
            f"id name {self._path.stem}\n"
            "id author unknown\n"
            "option name size type string default 7x6\n"
            "option name connect type spin default 4 min 3 max 16\n"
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
            case _:
                raise ValueError("expected: setoption name game|size|connect value VALUE")

    def uginewgame(self, _words: list[str]) -> None:
        # Kaggle runs the file afresh for each episode.
        if self._has_played:
            self._agent, self._has_played = load(self._path), False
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
        limits = dict(zip(words, words[1:], strict=False))
        seconds = int(limits["movetime"]) / 1000 if "movetime" in limits else ACT_TIMEOUT
        observation = position.to_observation("kaggle")
        observation.remainingOverageTime = OVERAGE_TIME
        configuration = Struct(columns=position.width, rows=position.height, inarow=position.connect)
        configuration.update(actTimeout=seconds, timeout=seconds, agentTimeout=OVERAGE_TIME)
        configuration.update(episodeSteps=1000, runTimeout=1200, __raw_path__=str(self._path))
        self._has_played = True
        try:
            column = self._agent(observation, configuration)
        except Exception as error:
            # A match shows the last line as the cause of the forfeit.
            sys.excepthook(type(error), error, error.__traceback__)
            sys.exit(1)
        try:
            return f"bestmove {operator.index(column) + 1}"
        except TypeError:
            sys.exit(f"the agent must return a column, not {column!r}")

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
