"""Importing a library without its optional companions, which can take longer than a short job."""

import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Any


def import_without(module: str, companions: Sequence[str]) -> Any:
    """The companions seem not to be installed meanwhile. They can still be imported afterwards."""
    hidden = [name for name in companions if name not in sys.modules]
    for name in hidden:
        sys.modules[name] = None  # type: ignore[assignment]
    try:
        return import_module(module)
    finally:
        for name in hidden:
            del sys.modules[name]
