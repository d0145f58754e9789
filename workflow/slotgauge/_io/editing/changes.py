"""What is to change in one record, and an edit that helps to bring it about."""

from collections.abc import Sequence
from typing import NamedTuple

from slotgauge._errors import SlotgaugeError
from slotgauge._io.decoding.entries import AnnotatedText
from slotgauge._io.decoding.places import Place
from slotgauge._io.decoding.text import visible_offsets
from slotgauge._io.source import Source
from slotgauge._model.corpus import Utterance, unspaced_spans
from slotgauge._model.spans import Span

OTHER_WAY = "Use --out to write a corrected copy."


class Edit(NamedTuple):
    """New text for the characters from `start` to `end` of a file as it is written."""

    file: Source
    start: int
    end: int
    text: str


class Change(NamedTuple):
    """A record's utterances before and after. Only a long text has several."""

    place: Place
    before: Sequence[Utterance]
    after: Sequence[Utterance]

    @property
    def changes_spans(self) -> bool:
        return [u.spans for u in self.before] != [u.spans for u in self.after]

    @property
    def new_intent(self) -> str | None:
        pairs = zip(self.before, self.after, strict=True)
        return next(
            (after.intent for before, after in pairs if after.intent != before.intent), None
        )

    @property
    def text(self) -> str:
        assert isinstance(self.place.read, AnnotatedText)
        return self.place.read.text

    def in_characters(self, utterances: Sequence[Utterance]) -> list[Span]:
        """Return the spans of `before` or `after`, counted in the record's text."""
        offsets = visible_offsets(self.text)
        return [
            Span(offsets[s], offsets[e - 1] + 1, slot) for s, e, slot in unspaced_spans(utterances)
        ]

    def refusal(self, problem: str) -> SlotgaugeError:
        return SlotgaugeError(f"{self.before[0].origin}: {problem} {OTHER_WAY}")


def trimmed(text: str, span: Span) -> Span:
    """Return a span of the file as the corpus has it, with no space at its edges."""
    value = text[span.start : span.end]
    start = span.end - len(value.lstrip())
    return Span(start, start + len(value.strip()), span.slot)


def paired(old: Sequence[Span], new: Sequence[Span]) -> tuple[dict[Span, Span | None], list[Span]]:
    """Return what each old span that changes becomes, or None if it goes, and the spans to add.

    A span that is moved or renamed keeps its item in the file, and so its id and other fields.
    """
    added = sorted(set(new) - set(old))
    becomes: dict[Span, Span | None] = {}
    for span in sorted(set(old) - set(new)):
        heir = next(
            (other for other in added if other.start < span.end and span.start < other.end), None
        )
        becomes[span] = heir
        if heir:
            added.remove(heir)
    return becomes, added
