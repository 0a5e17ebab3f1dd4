#!/usr/bin/env python3
"""A Connect Four bot that wins, blocks or plays at random, on a board of any size. Try it with:

connect4 match "cmd:python3 examples/bot.py" basic
"""
import random
import re
import sys

INTRODUCTION = """\
id name example
id author The connect4 contributors
option name size type string default 7x6
option name connect type spin default 4 min 3 max 16
ugiok"""


class Board:
    """Each column lists its stones from the bottom: 0 for the first player, 1 for the second."""

    def __init__(self, width: int, height: int, connect: int) -> None:
        self.columns: list[list[int]] = [[] for _ in range(width)]
        self.height = height
        self.connect = connect

    def mover(self) -> int:
        return sum(map(len, self.columns)) % 2

    def legal_moves(self) -> list[int]:
        return [x for x, column in enumerate(self.columns) if len(column) < self.height]

    def is_in_line(self, x: int, y: int, side: int) -> bool:
        """Whether a stone of this side, in this cell, is part of a winning line."""

        def run(across: int, up: int) -> int:
            column, row, length = x + across, y + up, 0
            while (
                0 <= column < len(self.columns)
                and 0 <= row < len(self.columns[column])
                and self.columns[column][row] == side
            ):
                column, row, length = column + across, row + up, length + 1
            return length

        directions = [(1, 0), (0, 1), (1, 1), (1, -1)]
        return any(run(across, up) + 1 + run(-across, -up) >= self.connect for across, up in directions)

    def result(self) -> str:
        for x, column in enumerate(self.columns):
            for y, side in enumerate(column):
                if self.is_in_line(x, y, side):
                    return f"p{side + 1}win"
        return "none" if self.legal_moves() else "draw"


def choose(board: Board) -> int:
    """The column to play, from 0. Put your own ideas here."""
    for side in (board.mover(), 1 - board.mover()):
        for x in board.legal_moves():
            if board.is_in_line(x, len(board.columns[x]), side):
                return x
    return random.choice(board.legal_moves())


def read_position(words: list[str], options: dict[str, str]) -> Board:
    """Reads `startpos` or `fen ROWS SIDE`, and then any `moves`."""
    if words[0] == "fen":
        rows = re.sub(r"\d+", lambda empty: "." * int(empty[0]), words[1].lower()).split("/")
    else:
        width, height = map(int, options["size"].split("x"))
        rows = ["." * width] * height
    board = Board(len(rows[0]), len(rows), int(options["connect"]))
    for row in reversed(rows):
        for x, cell in enumerate(row):
            if cell != ".":
                board.columns[x].append(0 if cell in "xr" else 1)
    if "moves" in words:
        for move in words[words.index("moves") + 1 :]:
            board.columns[int(move) - 1].append(board.mover())
    return board


def answer(query: str, board: Board) -> str:
    """Runners that do not know the rules ask the engines."""
    if query == "result":
        return board.result()
    is_so = board.mover() == 0 if query == "p1turn" else board.result() != "none"
    return "true" if is_so else "false"


def main() -> None:
    options = {"size": "7x6", "connect": "4"}
    board = read_position(["startpos"], options)
    for line in sys.stdin:
        command, *words = line.split() or [""]
        if command == "ugi":
            print(INTRODUCTION)
        elif command == "isready":
            print("readyok")
        elif command == "setoption":  # name NAME value VALUE
            options[words[1].lower()] = words[-1]
            if options.get("game", "connect4") != "connect4":
                sys.exit("this bot plays only connect4")
        elif command == "uginewgame":
            board = read_position(["startpos"], options)
        elif command == "position":
            board = read_position(words, options)
        elif command == "query":
            print("response", answer(words[0], board))
        elif command == "go":
            print("bestmove", choose(board) + 1 if board.result() == "none" else "none")
        elif command == "quit":
            break
        sys.stdout.flush()


if __name__ == "__main__":
    main()
