"""A match between two policies."""

import operator
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from . import _native
from ._agent import Agent
from ._dataset import Dataset, positions_of
from ._layouts import board_for
from ._native import Position
from ._policy import BatchedPolicy, Policy, for_lists
from ._results import Result
from ._solver import Solver

UNBATCHED_AT_ONCE = 16
"""Games that are under way together when no policy is batched. A test plays at most this many too many."""


@dataclass(frozen=True)
class Match(Result):
    """The result for the first policy, which is called A."""

    elo: float
    """How much stronger it is; infinite after a clean sweep."""
    interval: tuple[float, float]
    """The 95% interval of `elo`. A pair of games is one sample, and only distinct games count."""
    score: float
    """Its share of the points."""
    games: int
    distinct_games: int
    wins: int
    draws: int
    losses: int
    pairs: list[int]
    """How many pairs of games gave it 0, 0.5, 1, 1.5 and 2 points."""
    forfeits: list[int]
    """The games that each policy lost by an illegal column."""
    accepted: str | None
    """With `sprt`: "H1" for the higher difference, "H0" for the lower, or None if it did not decide."""
    llr: float | None
    """With `sprt`: the logarithm of the likelihood ratio."""
    lines: list[list[int]] = field(repr=False)
    """The columns of each game. A is the first player in the first, the third and so on."""
    _summary: str = field(repr=False)

    def __str__(self) -> str:
        lines = [self._summary]
        if self.distinct_games < self.games:
            lines.append(f"Distinct games: {self.distinct_games} of {self.games}. Openings would vary them.")
        lines += [
            f"{name} forfeited {count}." for name, count in zip("AB", self.forfeits, strict=True) if count
        ]
        return "\n".join(lines)


def player(
    entrant: Policy | BatchedPolicy | str | float, batched: bool, seed: int
) -> Callable[..., list[int]]:
    if not callable(entrant):
        entrant = Agent(entrant, seed)
    return for_lists(entrant.act_batch, True) if type(entrant) is Agent else for_lists(entrant, batched)


def match(
    f: Policy | BatchedPolicy | str | float,
    g: Policy | BatchedPolicy | str | float,
    games: int | None = None,
    seed: int = 0,
    *,
    openings: int | Position | Iterable[Position] | Dataset | None = None,
    drawn: bool = False,
    sprt: tuple[float, float] | None = None,
    batched: bool | tuple[bool, bool] = False,
    batch_size: int = 1024,
    width: int = 7,
    height: int = 6,
    connect: int = 4,
    threads: int | None = None,
    memory: int = 64,
    progress: bool | None = None,
) -> Match:
    """Plays two policies, levels or ratings against each other, in pairs of games with the colours exchanged.

    Each pair begins with `openings` random moves, or from the next of a list of positions. If `drawn`, only
    openings that are proven draws are played, by default of 8 moves on 7x6. An illegal column loses the game.
    `sprt=(elo0, elo1)` stops once it is clear whether `f` leads by `elo1` or only by `elo0`, with 5% errors
    either way. `games` is 100 by default, and with `sprt` at most 100,000.

    `batched` is for both policies, or a pair with one for each. The other arguments are those of `grade`.
    """
    plies, positions = None, None
    if isinstance(openings, Iterable | Position | Dataset):
        positions = positions_of(openings)
    elif openings is not None:
        plies = operator.index(openings)
    each = batched if isinstance(batched, tuple | list) else (batched, batched)
    entrants = enumerate(zip((f, g), each, strict=True))
    found = _native.duel(
        Solver(threads, memory, progress=progress),
        [
            player(entrant, is_batched, (2 * seed + place) % 2**64)
            for place, (entrant, is_batched) in entrants
        ],
        size=board_for(positions or [], (width, height, connect), "openings"),
        games=games,
        seed=seed,
        opening_plies=plies,
        opening_positions=positions,
        drawn=drawn,
        sprt=sprt,
        batch_size=batch_size if any(each) else UNBATCHED_AT_ONCE,
    )
    return Match(**found)
