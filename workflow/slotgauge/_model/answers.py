"""A shim for the sampled review, which should take a `SystemOutput`."""

from typing import NamedTuple

from slotgauge._model.spans import Span


class Answer(NamedTuple):
    """`spans` fall on whole words of the reference.

    A stray is a span that does not: it ends inside a word, runs into the next utterance, or is a
    value that the text lacks. It cannot be right, so it counts as a false span and tags no word.
    `strays` holds their slots.
    """

    spans: tuple[Span, ...] = ()
    strays: tuple[str, ...] = ()
