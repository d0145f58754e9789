"""What a reader finds in one record of a file, before it becomes utterances."""

from collections.abc import Sequence
from typing import NamedTuple

from slotgauge._model.corpus import Utterance, Words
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

    def utterance(
        self, words: Words, spans: Sequence[Span], line: int, text: str = ""
    ) -> Utterance:
        return Utterance(
            words,
            tuple(spans),
            self.intent,
            self.split,
            line,
            id=self.id,
            group=self.group,
            text=text,
        )


class Value(NamedTuple):
    """A slot's value that is given without its place in the text."""

    slot: str
    text: str


class AnnotatedText(NamedTuple):
    """Raw text, whose spans count characters. Only a prediction may have `values`."""

    line: int
    text: str
    spans: Sequence[Span]
    facts: Facts = Facts()
    values: Sequence[Value] = ()


Entry = Utterance | AnnotatedText
