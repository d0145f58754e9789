"""The written rules that a schema's types may refer to."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from pathlib import Path

import regex

from slotgauge._grammar.model import LONGEST
from slotgauge._grammar.notation import Rule, as_regex, read_rules

# The narrowest come first, which is how a derived schema chooses between them.
LIBRARY = (
    "weekday",
    "month",
    "ordinal",
    "percentage",
    "price",
    "duration",
    "address",
    "date",
    "number",
    "time",
)


@cache
def library_rules() -> dict[str, Rule]:
    return read_rules(Path(__file__).with_suffix(".txt").read_text(encoding="utf-8"))


def matches(rule: str, phrase: str) -> bool:
    return _match(rule, phrase) is True


def places_matched(rule: str, tokens: Sequence[str]) -> Iterator[tuple[int, int]]:
    """Yield the start and length of everything in a sentence that the rule matches."""
    for start in range(len(tokens)):
        for end in range(start + 1, min(start + LONGEST, len(tokens)) + 1):
            if (is_whole := _match(rule, " ".join(tokens[start:end]))) is None:
                break
            if is_whole:
                yield start, end - start


@lru_cache(maxsize=100_000)
def _match(rule: str, phrase: str) -> bool | None:
    """Return False for the mere beginning of a match, and None if it is not even that."""
    match = _compiled(rule).fullmatch(f"{phrase} ", partial=True)
    return not match.partial if match else None


@cache
def _compiled(rule: str) -> regex.Pattern[str]:
    return regex.compile(as_regex(library_rules()[rule], library_rules()))
