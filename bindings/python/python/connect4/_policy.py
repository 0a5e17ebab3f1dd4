"""Asking a policy for its moves."""

import operator
from collections.abc import Callable, Iterable
from typing import Any, SupportsIndex

from ._native import Position

Policy = Callable[[Position], SupportsIndex]
BatchedPolicy = Callable[[list[Position]], Iterable[SupportsIndex]]


def as_column(answer: Any, position: Position) -> int:
    try:
        return operator.index(answer)
    except TypeError:
        raise TypeError(f"the policy must give a column, but for {position!r} it gave {answer!r}") from None


def ask_batch(policy: Callable[[list[Position]], Any], positions: list[Position]) -> list[int]:
    answers = policy(list(positions))
    # A tensor leaves its device in one step, not an element at a time.
    answers = answers.tolist() if hasattr(answers, "tolist") else answers
    if not isinstance(answers, Iterable):
        raise TypeError(f"a batched policy must give a column for each position, not {answers!r}")
    answers = list(answers)
    if len(answers) != len(positions):
        raise ValueError(f"the policy gave {len(answers)} columns for {len(positions)} positions")
    return list(map(as_column, answers, positions))


def for_lists(policy: Callable[[Any], Any], batched: bool) -> Callable[[list[Position]], list[int]]:
    """Either kind of policy as a batched one, with its answers checked."""
    if not callable(policy):
        raise TypeError(f"a policy is a function from a position to a column, not {policy!r}")
    if batched:
        return lambda positions: ask_batch(policy, positions)
    return lambda positions: [as_column(policy(position), position) for position in positions]
