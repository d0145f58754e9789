"""From the entries of any format to utterances: their origin, the last repairs, and the limits."""

import re
from collections.abc import Iterable, Iterator
from itertools import accumulate

from slotgauge._io.decoding.checked_spans import distinct_spans, require_fit
from slotgauge._io.decoding.entries import UNNAMED_GROUP, AnnotatedText, AnnotatedWords, Entry
from slotgauge._io.decoding.text import sentences
from slotgauge._io.limits import MAX_PIECES, MAX_SLOTS, MAX_UTTERANCE_WORDS, MAX_UTTERANCES
from slotgauge._io.source import Source
from slotgauge._io.split_names import SPLIT_OF
from slotgauge._model.corpus import Origin, Utterance
from slotgauge._model.spans import OUTSIDE, Span

_UNTIDY = re.compile(r"^\s*$|^ | $|[\0\t\n\r\ud800-\udfff]")


def utterances_of(
    source: Source, entries: Iterable[Entry], split: str | None = None
) -> Iterator[Utterance]:
    """`split` overrules any that the records name."""
    tidier = Tidier(source, split)
    for record, entry in enumerate(entries):
        parts = list(sentences(source, entry)) if isinstance(entry, AnnotatedText) else [(0, entry)]
        long_text = f"{UNNAMED_GROUP}text {record}" if len(parts) > 1 else None
        if long_text:
            source.repair(entry.line, "long text, split into sentences", f"{len(parts)} sentences")
        for start, part in parts:
            if utterance := tidier.utterance(part, record, start, long_text):
                yield utterance


class Tidier:
    """Mends what would break a tagger in one file's entries, and holds the limits."""

    def __init__(self, source: Source, split: str | None = None) -> None:
        self._source, self._file, self._split = source, str(source.path), split
        self._slots: set[str] = set()
        self._tidy_names: set[str | None] = {None}
        self._words = self._utterances = 0

    def utterance(
        self, entry: AnnotatedWords, record: int = 0, start: int = 0, group: str | None = None
    ) -> Utterance | None:
        """Return None if it has no words. `group` serves if the entry names none."""
        source, line = self._source, entry.line
        self._count(entry)
        spans = tuple(entry.spans)
        if len(entry.layers) != 1:  # one layer of tags can only give sound spans
            require_fit(source, line, spans, len(entry.words))
            spans = distinct_spans(source, line, spans)
        names = [*entry.words, entry.facts.intent]
        for span in spans:
            names += (span.slot, span.value)
        if not self._are_tidy(names):
            entry = _mended(source, entry._replace(spans=spans))
            spans = tuple(entry.spans)
        self._add_slots(line, spans)
        if not entry.words:
            source.repair(line, "empty utterance", "")
            return None
        return Utterance(
            tuple(entry.words),
            spans,
            entry.facts.intent,
            self._split_of(entry),
            line,
            id=entry.facts.id,
            group=entry.facts.group or group,
            text=entry.text,
            origin=Origin(self._file, line, record, start),
        )

    def _count(self, entry: AnnotatedWords) -> None:
        file, length = self._source.file, len(entry.words)
        if length > MAX_UTTERANCE_WORDS:
            raise file.error(
                entry.line,
                f"an utterance of {length} words is over the limit of {MAX_UTTERANCE_WORDS}. "
                "Split it; in columns, a blank line ends an utterance.",
            )
        self._words += length
        self._utterances += 1
        file.require_at_most(MAX_PIECES, self._words, "words", entry.line)
        file.require_at_most(MAX_UTTERANCES, self._utterances, "utterances", entry.line)

    def _are_tidy(self, names: list[str | None]) -> bool:
        """Each different word or label is searched only once."""
        if self._tidy_names.issuperset(names):
            return True
        new_names = set(names) - self._tidy_names
        if any(_UNTIDY.search(name or "") for name in new_names):
            return False
        self._tidy_names |= new_names
        return True

    def _add_slots(self, line: int, spans: Iterable[Span]) -> None:
        self._slots.update([span.slot for span in spans])
        if len(self._slots) > MAX_SLOTS:
            problem = f"there are more slots than the limit of {MAX_SLOTS}. Is this the tag column?"
            raise self._source.error(line, problem)
        if OUTSIDE in self._slots or "" in self._slots:
            problem = "a slot is named O, which means no slot, or nothing. Rename it."
            raise self._source.error(line, problem)

    def _split_of(self, entry: AnnotatedWords) -> str | None:
        if entry.facts.split is None:
            return self._split
        own = split_named(self._source, entry.line, entry.facts.split)
        if self._split not in (None, own):
            self._source.repair(entry.line, "split overruled", f"{own}, read as {self._split}")
        return self._split or own


def split_named(source: Source, line: int, name: str) -> str:
    if name.lower() not in SPLIT_OF:
        raise source.error(line, f"the split {name!r} is unknown. Write train, dev or test.")
    return SPLIT_OF[name.lower()]


def _mended(source: Source, entry: AnnotatedWords) -> AnnotatedWords:
    line = entry.line
    words = [_mended_text(source, line, word) for word in entry.words]
    for position in (position for position, word in enumerate(words) if not word):
        source.repair(line, "empty word", f"word {position + 1} of the utterance")
    kept_before = list(accumulate(map(bool, words), initial=0))
    spans = []
    for span in entry.spans:
        pieces = [(kept_before[start], kept_before[end]) for start, end in span.pieces]
        if pieces := [(start, end) for start, end in pieces if start < end]:
            value = _mended_text(source, line, span.value or "") or None
            spans.append(Span.of_pieces(pieces, _mended_text(source, line, span.slot), value))
        else:
            source.repair(line, "span with no word", span.slot)
    intent = _mended_text(source, line, entry.facts.intent or "") or None
    facts = entry.facts._replace(intent=intent)
    return entry._replace(words=list(filter(None, words)), spans=spans, facts=facts)


def _mended_text(source: Source, line: int, text: str) -> str:
    if text.isspace():
        return ""
    joined = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    if joined != text:
        source.repair(line, "surrogate characters", joined)
    spaced = re.sub(r"[\0\t\n\r]+", " ", joined).strip(" ")
    if spaced != joined:
        source.repair(line, "stray whitespace", spaced)
    return spaced
