"""Packages that only some calls need."""

import importlib
from typing import Any


def extra(module: str, name: str) -> Any:
    """Imports a module that comes with the extra of this name."""
    try:
        return importlib.import_module(module)
    except ModuleNotFoundError as cause:
        if cause.name != module:
            raise
        advice = f"this needs {module}, which the extra '{name}' installs: pip install {module}"
        raise ModuleNotFoundError(advice, name=module) from None
