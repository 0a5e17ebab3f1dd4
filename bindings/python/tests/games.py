"""Positions for the tests."""

import random

import connect4 as c4

LAYOUTS = ["pettingzoo", "pgx", "openspiel", "kaggle"]
DRAWN = c4.Position.parse("121212212121343434434343565656656565777777")
WON_BY_X = c4.Position([0, 1, 0, 1, 0, 1, 0])
WON_BY_O = c4.Position([6, 1, 0, 1, 0, 1, 0, 1])


def random_game(seed, **size):
    """Its moves, and its positions from the empty board to the last."""
    lots, moves, positions = random.Random(seed), [], [c4.Position(**size)]
    while not positions[-1].is_over:
        moves.append(lots.choice(positions[-1].legal_moves))
        positions.append(positions[-1].play(moves[-1]))
    return moves, positions


def quick_positions(games):
    """From whole games on 7x6, without the stage that neither the book nor a short search answers."""
    positions = [position for seed in range(games) for position in random_game(seed)[1]]
    return [position for position in positions if position.is_over or not 11 < position.stones < 20]


def sign(score):
    return (score > 0) - (score < 0)
