"""A doubt about some spans, and the change that would settle it."""

from typing import NamedTuple

from slotgauge._model.spans import Span


class Suspect(NamedTuple):
    """`new` would replace `old`, among the words from `start` to `end` of an utterance."""

    utterance: int
    start: int
    end: int
    old: tuple[Span, ...]
    new: tuple[Span, ...]
    reason: str
    score: float
    unseen: bool = False
