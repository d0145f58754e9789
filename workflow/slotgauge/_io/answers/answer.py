"""What one answer says of one utterance."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from slotgauge._model.spans import Extent


class Claim(NamedTuple):
    """A slot with the words that the answer quotes for it, their offsets, or both.

    Offsets are as the answer gives them: they may be wrong, or count something other than
    characters. Those that `is_aligned` were found here, and count characters of the utterance.
    """

    slot: str
    quote: str | None = None
    offsets: Extent | None = None
    score: float | None = None
    value: str | None = None  # a canonical value, if the answer gives one beside the quote
    is_aligned: bool = False
    is_a_key: bool = False  # of a map from value to slot, which cannot repeat a value


class Answer(NamedTuple):
    """An answer with a `failure`, which says why it cannot be read, has nothing else."""

    claims: tuple[Claim, ...] = ()
    intent: str | None = None
    repeated: str | None = None  # the text as the model wrote it, without its inline markup
    failure: str | None = None
    intent_probabilities: Mapping[str, float] | None = None
    confidence: Any = None  # as the answer gives it, perhaps as a percentage
    before_fallback: str | None = None


class Unreadable(Exception):
    """Its text is an answer's `failure`."""
