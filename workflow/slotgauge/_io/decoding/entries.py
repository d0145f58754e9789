"""What a reader finds in one record of a file, before it becomes utterances."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from slotgauge._io.decoding.places import Place
from slotgauge._io.source import Source
from slotgauge._model.corpus import Utterance
from slotgauge._model.spans import Span

# A group that its file marks but does not name is given this prefix and a number, until
# `identity` names it after its text.
UNNAMED_GROUP = "\0"


class Facts(NamedTuple):
    """What a record says of itself, apart from its words and spans."""

    intent: str | None = None
    split: str | None = None
    id: str | None = None
    group: str | None = None


class UnplacedValue(NamedTuple):
    """A slot's words that are given without their place in the text."""

    slot: str
    text: str


class Layer(NamedTuple):
    """A tag for each word, as the file spells it, and the spans that those tags mark."""

    tags: tuple[str, ...]
    spans: tuple[Span, ...]


class AnnotatedWords(NamedTuple):
    """A record whose spans count words. It has `layers` if its file gives the spans as tags."""

    line: int
    words: Sequence[str]
    spans: Sequence[Span]
    facts: Facts = Facts()
    text: str = ""
    place: Place | None = None
    layers: Sequence[Layer] = ()


class AnnotatedText(NamedTuple):
    """A record whose spans count characters. Only a prediction may have `values`.

    It is cut into `words` if it gives them, and otherwise at spaces and punctuation.
    """

    line: int
    text: str
    spans: Sequence[Span]
    facts: Facts = Facts()
    place: Place | None = None
    values: Sequence[UnplacedValue] = ()
    words: Sequence[str] = ()


Entry = AnnotatedWords | AnnotatedText


@dataclass(frozen=True, eq=False)
class FileRead:
    """All that reading one file gives. An utterance's `origin.record` is its entry's number."""

    source: Source
    format: str
    entries: list[Entry]
    utterances: list[Utterance]
