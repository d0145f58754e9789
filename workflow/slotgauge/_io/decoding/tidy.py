"""From the entries of any format to utterances: their origin, the last repairs, and the limits."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate

from slotgauge._io.decoding.checked_spans import distinct_spans, require_fit
from slotgauge._io.decoding.entries import UNNAMED_GROUP, AnnotatedText, AnnotatedWords, Entry
from slotgauge._io.decoding.markup import doubtful_markup, labels_left_in
from slotgauge._io.decoding.text import sentences
from slotgauge._io.limits import MAX_PIECES, MAX_SLOTS, MAX_UTTERANCE_WORDS, MAX_UTTERANCES
from slotgauge._io.source import Source
from slotgauge._io.split_names import SPLIT_OF
from slotgauge._model.corpus import Origin, Utterance
from slotgauge._model.normal_form import without_strays
from slotgauge._model.spans import OUTSIDE, Span, in_order

_TO_MEND = re.compile(r"[^\S ]|[\0\ud800-\udfff]")
_NO_INTENT = ("_", "-", "--")


def utterances_of(
    source: Source, entries: Sequence[Entry], split: str | None = None
) -> Iterator[Utterance]:
    """`split` overrules any that the records name."""
    tidier, file = Tidier(source), str(source.path)
    has_labels = source.options.is_prediction or any(entry.spans for entry in entries)
    doubtful = {} if has_labels else doubtful_markup([entry.text for entry in entries])
    for record, entry in enumerate(entries):
        parts = list(sentences(source, entry)) if isinstance(entry, AnnotatedText) else [(0, entry)]
        _, own_split, id_, group = entry.facts
        left = labels_left_in(entry.text) if isinstance(entry, AnnotatedText) else []
        for markup in left or ([doubtful[record]] if record in doubtful else []):
            source.repair(entry.line, "markup of a span, read as words", markup)
        if len(parts) > 1:
            source.repair(entry.line, "long text, split into sentences", f"{len(parts)} sentences")
            group = group or f"{UNNAMED_GROUP}text {record}"
        own_split = own_split and split_named(source, entry.line, own_split)
        if split and own_split and own_split != split:
            source.repair(entry.line, "split overruled", f"{own_split}, read as {split}")
        for start, part in parts:
            if tidy := tidier.tidied(part):
                utterance = Utterance(
                    tuple(tidy.words),
                    tuple(tidy.spans),
                    tidy.facts.intent,
                    split or own_split,
                    tidy.line,
                    id=id_,
                    group=group,
                    text=tidy.text,
                    origin=Origin(file, tidy.line, record, start),
                )
                yield utterance if _is_ascii(utterance) else utterance.in_normal_form()


def _is_ascii(u: Utterance) -> bool:
    """Most are, and this is far quicker than normalising them."""
    for span in u.spans:
        if not (span.slot.isascii() and (span.value or "").isascii()):
            return False
    return f"{u.text}{u.intent}{u.id}{u.group}".isascii()


class Tidier:
    """Mends what would break a tagger in one file's entries, and holds the limits."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._slots: set[str] = set()
        self._words = self._utterances = 0

    def tidied(self, entry: AnnotatedWords) -> AnnotatedWords | None:
        """Return None if it has no words, or if nobody has annotated it."""
        source, line = self._source, entry.line
        if entry.words and entry.layers and not entry.layers[0].tags:
            source.repair(line, "utterance with no tags, left out", " ".join(entry.words[:40]))
            return None
        self._words += len(entry.words)
        self._utterances += 1
        if len(entry.words) > MAX_UTTERANCE_WORDS:
            raise source.error(
                line,
                f"an utterance of {len(entry.words)} words is over the limit of "
                f"{MAX_UTTERANCE_WORDS}. Split it; in columns, a blank line ends an utterance.",
            )
        source.file.require_at_most(MAX_PIECES, self._words, "words", line)
        source.file.require_at_most(MAX_UTTERANCES, self._utterances, "utterances", line)
        if len(entry.layers) != 1:  # one layer of tags can only give sound spans
            require_fit(source, line, entry.spans, len(entry.words))
            entry = entry._replace(spans=distinct_spans(source, line, entry.spans))
        if _may_need_mending(entry):
            entry = _mended(source, entry)
        for span in entry.spans:
            if span.slot not in self._slots:
                self._add_slot(line, span.slot)
        if not entry.words:
            source.repair(line, "empty utterance", "")
            return None
        return entry

    def _add_slot(self, line: int, slot: str) -> None:
        self._slots.add(slot)
        if len(self._slots) > MAX_SLOTS:
            problem = f"there are more slots than the limit of {MAX_SLOTS}. Is this the tag column?"
            raise self._source.error(line, problem)
        if slot in (OUTSIDE, ""):
            problem = "a slot is named O, which means no slot, or nothing. Rename it."
            raise self._source.error(line, problem)


def _may_need_mending(entry: AnnotatedWords) -> bool:
    """Between spaces, a word that is empty or has a space at its edge shows as two spaces."""
    intent = entry.facts.intent
    if intent is not None and (intent in _NO_INTENT or not _is_clean(intent)):
        return True
    texts = ["", *entry.words]
    for span in entry.spans:
        if not _is_clean(span.slot):
            return True
        texts.append(span.value or "-")
    text = " ".join(texts) + " "
    return "  " in text or (not text.isprintable() and bool(_TO_MEND.search(text)))


@lru_cache(maxsize=4096)
def _is_clean(label: str) -> bool:
    return bool(label) and label.isprintable() and without_strays(label) == label


def split_named(source: Source, line: int, name: str) -> str:
    name = without_strays(name)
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
            spans.append(Span.of_pieces(pieces, mended_label(source, line, span.slot), value))
        else:
            source.repair(line, "span with no word", span.slot)
    intent = mended_label(source, line, entry.facts.intent or "") or None
    if intent in _NO_INTENT:
        source.repair(line, "placeholder, read as no intent", intent)
        intent = None
    facts = entry.facts._replace(intent=intent)
    return entry._replace(words=tuple(filter(None, words)), spans=in_order(spans), facts=facts)


def mended_label(source: Source, line: int, label: str) -> str:
    spaced = _mended_text(source, line, label)
    if (clean := without_strays(spaced)) != spaced:
        source.repair(line, "invisible character in a label, left out", repr(spaced))
    return clean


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
