#!/usr/bin/env python3
"""A Connect Four bot that wins, blocks or plays at random. Try it with:

connect4 match "cmd:python3 examples/bot.py" basic
"""
import random
import sys


def makes_four(columns: list[list[int]], column: int, side: int) -> bool:
    def run(across: int, up: int) -> int:
        x, y = column + across, len(columns[column]) + up
        length = 0
        while 0 <= x < 7 and 0 <= y < len(columns[x]) and columns[x][y] == side:
            x, y, length = x + across, y + up, length + 1
        return length

    return any(run(x, y) + run(-x, -y) >= 3 for x, y in [(1, 0), (0, 1), (1, 1), (1, -1)])


def choose(moves: list[int]) -> int:
    columns = [[ply % 2 for ply, move in enumerate(moves) if move == x] for x in range(7)]
    legal = [x for x in range(7) if len(columns[x]) < 6]
    mover = len(moves) % 2
    urgent = [x for side in (mover, 1 - mover) for x in legal if makes_four(columns, x, side)]
    return urgent[0] if urgent else random.choice(legal)


played: list[int] = []
for line in sys.stdin:
    command, *words = line.split() or [""]
    if command == "position":
        played = [int(word) - 1 for word in words[2:]]  # after "startpos moves"
    elif command == "go":
        print("bestmove", choose(played) + 1, flush=True)
    elif command in ("ugi", "isready"):
        print("id name example\nugiok" if command == "ugi" else "readyok", flush=True)
    elif command == "quit":
        break
