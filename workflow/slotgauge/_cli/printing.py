"""Printing a function's result, its notes or its error."""

import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from slotgauge._api.result import Result


def show(result: "Result", as_json: bool, lines: Iterable[str]) -> None:
    tell(result.notes)
    print(result.to_json() if as_json else "\n".join(lines))


def tell(notes: Iterable[str]) -> None:
    for note in notes:
        print(note, file=sys.stderr)


def error_text(error: Exception) -> str:
    """The notes that were made before the error may explain it."""
    return "\n".join([*getattr(error, "__notes__", ()), f"Error: {error}"])
