"""An exact Connect Four solver, with opponents, datasets, a vector environment, grades and a coach.

>>> import connect4 as c4
>>> c4.Solver().analyze(c4.Position([3, 3, 4, 4]))
[-4, -3, 18, 2, 2, 18, -3]

Columns count from 0, except in move text. A score is for the side to move.
"""

from typing import TYPE_CHECKING

from . import _native, _progress  # noqa: F401 - the native module calls into _progress
from ._agent import Agent
from ._coach import Advice, Explanation, Puzzle, Strategy, explain, puzzles, strategy
from ._dataset import Dataset, Row, dataset
from ._exploit import Exploit, exploit
from ._grading import Errors, Exam, Grade, Mistake, NetworkErrors, NetworkGrade, Rating, grade, rate
from ._layouts import observations
from ._match import Match, match
from ._native import Position
from ._solver import Analysis, Solver

# It imports Gymnasium, which takes longer than all the rest.
if TYPE_CHECKING:
    from ._environment import VectorEnv
else:

    def __getattr__(name: str) -> type:
        if name != "VectorEnv":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from ._environment import VectorEnv

        return VectorEnv

    def __dir__() -> list[str]:
        return [*globals(), "VectorEnv"]


__version__: str = _native.VERSION

__all__ = [
    "Advice",
    "Agent",
    "Analysis",
    "Dataset",
    "Errors",
    "Exam",
    "Explanation",
    "Exploit",
    "Grade",
    "Match",
    "Mistake",
    "NetworkErrors",
    "NetworkGrade",
    "Position",
    "Puzzle",
    "Rating",
    "Row",
    "Solver",
    "Strategy",
    "VectorEnv",
    "dataset",
    "explain",
    "exploit",
    "grade",
    "match",
    "observations",
    "puzzles",
    "rate",
    "strategy",
]
