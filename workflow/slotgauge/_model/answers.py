"""What a system said of each utterance of the reference."""

from collections.abc import Sequence
from typing import NamedTuple

from slotgauge._model.corpus import Utterance
from slotgauge._model.spans import Span, tags_of


class Answer(NamedTuple):
    """`spans` fall on whole words of the reference.

    A stray is a span that does not: it ends inside a word, runs into the next utterance, or is a
    value that the text lacks. It cannot be right, so it counts as a false span and tags no word.
    `strays` holds their slots.
    """

    spans: tuple[Span, ...] = ()
    strays: tuple[str, ...] = ()


def tags_answered(reference: Sequence[Utterance], answers: Sequence[Answer]) -> list[str]:
    """Return a tag for each word, with the utterances laid end to end."""
    pairs = zip(reference, answers, strict=True)
    return [tag for u, answer in pairs for tag in tags_of(answer.spans, len(u.words))]


def repeats(answers: Sequence[Answer], reference: Sequence[Utterance]) -> bool:
    """Whether the answers are exactly the reference's labels."""
    return list(answers) == [Answer(utterance.spans) for utterance in reference]
