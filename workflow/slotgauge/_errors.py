"""The one exception that stands for a problem which the user can mend."""

from collections.abc import Iterable
from difflib import get_close_matches


class SlotgaugeError(Exception):
    """Bad input or configuration. The message gives the place, the cause and the remedy."""


def suggest(name: str, known: Iterable[str]) -> str:
    """Return the sentence that follows "unknown name": the nearest name, or all of them."""
    choices = list(known)
    if nearest := get_close_matches(name, choices, n=1):
        return f"Did you mean {nearest[0]!r}?"
    return f"Choose from: {', '.join(choices)}."
