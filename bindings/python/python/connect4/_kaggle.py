"""An agent file, run and timed as `kaggle_environments` does it.

Where Kaggle would refuse an agent that can still be played, the game goes on with a warning.
"""

import ast
import operator
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ._layouts import Struct
from ._native import Position

# Kaggle's own limits, in seconds.
ACT_TIMEOUT = 2
OVERAGE_TIME = 60


class Forfeit(Exception):
    """The agent loses, for a reason that its traceback would not tell."""


def in_seconds(seconds: float) -> float:
    """Kaggle's times are integers until they are used."""
    return int(seconds) if seconds == int(seconds) else seconds


class Episode:
    """One game of an agent. Kaggle runs the file afresh for each, as part of the first move."""

    def __init__(self, path: Path, warn: Callable[[str], None]) -> None:
        self.has_begun = False
        self._path = path
        self._warn = warn
        self._overage_used = 0.0
        started = time.perf_counter()
        self._agent = self._load()
        self._loading_time = time.perf_counter() - started

    def _load(self) -> Callable[..., Any]:
        """The agent is the file's last callable."""
        tree = ast.parse(self._path.read_bytes(), str(self._path))
        names: dict[str, Any] = {"__file__": str(self._path)}
        exec(compile(tree, self._path, "exec"), names)
        uses = [
            node.lineno for node in ast.walk(tree) if isinstance(node, ast.Name) and node.id == "__file__"
        ]
        if uses:
            self._warn(f"Kaggle does not define __file__, which line {min(uses)} uses")
        callables: list[Callable[..., Any]] = [value for value in names.values() if callable(value)]
        if not callables:
            example = "agent(observation, configuration)"
            raise Forfeit(f"{self._path} defines no agent: it needs a function such as {example}")
        return callables[-1]

    def act(self, position: Position, timeout: float, overage: float, most_overage: float) -> int:
        """The column. Time beyond `timeout` comes out of the `overage` of the whole game.

        A runner's clock may leave less than that, and the agent is told of no more than `most_overage`.
        """
        observation = position.to_observation("kaggle")
        observation.remainingOverageTime = in_seconds(min(overage - self._overage_used, most_overage))
        configuration = Struct(columns=position.width, rows=position.height, inarow=position.connect)
        configuration.update(actTimeout=in_seconds(timeout), timeout=in_seconds(timeout))
        configuration.update(agentTimeout=OVERAGE_TIME, episodeSteps=1000, runTimeout=1200)
        configuration.update(__raw_path__=str(self._path))
        count = self._agent.__code__.co_argcount if hasattr(self._agent, "__code__") else 2

        modules = set(sys.modules)
        started = time.perf_counter() - (0 if self.has_begun else self._loading_time)
        self.has_begun = True
        answer = self._agent(*(observation, configuration)[:count])
        self._overage_used += max(0, time.perf_counter() - started - timeout)
        if self._overage_used > overage:
            raise Forfeit(f"timed out: the agent used up its {overage:g} s of overage time")
        self._check_imports(set(sys.modules) - modules)
        return self._column(answer)

    def _check_imports(self, names: set[str]) -> None:
        folder = self._path.parent
        # The agent may have put its folder on the path itself.
        if sys.path.count(str(folder)) > 1:
            return
        for name in sorted(names):
            origin = getattr(getattr(sys.modules[name], "__spec__", None), "origin", None)
            if origin in (str(folder / f"{name}.py"), str(folder / name / "__init__.py")):
                self._warn(f"Kaggle would not find {name} during a move: import it at the top of the file")

    def _column(self, answer: Any) -> int:
        if answer is None:
            self._warn("the agent returned None, which Kaggle plays as column 0")
            return 0
        try:
            column = operator.index(answer)
        except TypeError:
            raise Forfeit(f"the agent must return a column, not {answer!r}") from None
        if isinstance(answer, bool) or not isinstance(answer, int):
            kind = f"{type(answer).__module__}.{type(answer).__name__}".removeprefix("builtins.")
            self._warn(
                f"Kaggle would reject a move of type {kind}, and the agent would lose: return int(column)"
            )
        return int(column)
