"""What is to change in one record, and an edit that helps to bring it about."""

from collections.abc import Sequence
from typing import NamedTuple

from slotgauge._errors import SlotgaugeError
from slotgauge._io.containers.file import File
from slotgauge._io.decoding.entries import AnnotatedText, Entry, FileRead
from slotgauge._io.decoding.text import trimmed, visible_offsets
from slotgauge._model.corpus import Utterance, unspaced_spans
from slotgauge._model.normal_form import without_strays
from slotgauge._model.spans import Span, are_flat

OTHER_WAY = "Use --out to write a corrected copy."


class Edit(NamedTuple):
    """New text for the characters from `start` to `end` of a file as it is written."""

    file: File
    start: int
    end: int
    text: str


class SpanChanges(NamedTuple):
    """What each old span that changes becomes, or None if it goes, and the spans to add."""

    becomes: dict[Span, Span | None]
    added: list[Span]


class Change(NamedTuple):
    """An entry's utterances before and after. Only a long text has several."""

    read: FileRead
    entry: Entry
    before: Sequence[Utterance]
    after: Sequence[Utterance]

    @property
    def file(self) -> File:
        return self.read.source.file

    @property
    def changes_spans(self) -> bool:
        return [{*u.spans} for u in self.before] != [{*u.spans} for u in self.after]

    @property
    def new_intent(self) -> str | None:
        pairs = zip(self.before, self.after, strict=True)
        return next((new.intent for old, new in pairs if new.intent != old.intent), None)

    def spans_in_entry(self, utterances: Sequence[Utterance]) -> list[Span]:
        """Return the spans of `before` or `after`, counted in the entry's characters or words."""
        if isinstance(self.entry, AnnotatedText):
            spans, kept = unspaced_spans(utterances), visible_offsets(self.entry.text)
        else:
            spans = list(utterances[0].spans)
            kept = [n for n, word in enumerate(self.entry.words) if word.strip().strip("\0")]
        return [span.mapped(lambda start, end: (kept[start], kept[end - 1] + 1)) for span in spans]

    def span_changes(self) -> SpanChanges:
        """A span that is moved or renamed keeps its item in the file, and so its id and fields."""
        old, new = self.spans_in_entry(self.before), self.spans_in_entry(self.after)
        becomes: dict[Span, Span | None] = dict.fromkeys(span for span in old if span not in new)
        added = [span for span in new if span not in old]
        pairs = [(gone, heir) for gone in becomes for heir in added if _likeness(gone, heir)]
        for gone, heir in sorted(pairs, key=lambda pair: -_likeness(*pair)):
            if becomes[gone] is None and heir in added:
                becomes[gone] = heir
                added.remove(heir)
        return SpanChanges(becomes, added)

    def as_read(self, written: Span) -> Span:
        """Return one of the entry's spans as the corpus has it."""
        is_in_text = isinstance(self.entry, AnnotatedText)
        written = written._replace(slot=without_strays(written.slot))
        return trimmed(self.entry.text, written) if is_in_text else written

    def text_of(self, span: Span) -> str:
        if isinstance(self.entry, AnnotatedText):
            return " ".join(self.entry.text[start:end] for start, end in span.pieces)
        return " ".join(self.entry.words[position] for position in span.positions)

    def require_flat(self, spans: Sequence[Span]) -> None:
        if not are_flat(spans):
            raise self.refusal("this format cannot hold spans that overlap or have a gap.")

    def refusal(self, problem: str) -> SlotgaugeError:
        return SlotgaugeError(f"{self.before[0].origin}: {problem} {OTHER_WAY}")


def _likeness(one: Span, other: Span) -> float:
    """It is 0 if they share nothing, and highest for the same words or else the same slot."""
    first, second = {*one.positions}, {*other.positions}
    shared = len(first & second) / len(first | second)
    return shared and shared + 2 * (shared == 1) + (one.slot == other.slot)
