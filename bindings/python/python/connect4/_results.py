"""What the results of grading, rating and matches have in common."""

import dataclasses
from typing import Any


def figures(name: str, value: Any) -> dict[str, float]:
    if isinstance(value, int | float):
        return {name: value}
    if isinstance(value, tuple):
        return dict(zip((f"{name}_low", f"{name}_high"), value, strict=True))
    if name in ("by_stage", "by_difficulty"):
        return {f"{group}/{key}": figure for group in value for key, figure in value[group].to_dict().items()}
    return {}


class Result:
    def to_dict(self: Any) -> dict[str, float]:
        """The figures in one flat dict, for a logger. A group's have keys like "opening/error_rate"."""
        found: dict[str, float] = {}
        for field in dataclasses.fields(self):
            found |= figures(field.name, getattr(self, field.name))
        return found
