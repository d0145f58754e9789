"""What is done to the entries of every format: their origin, the last repairs, and the limits."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import accumulate

from slotgauge._io.decoding.entries import UNNAMED_GROUP, Entry
from slotgauge._io.decoding.text import sentences
from slotgauge._io.discovery.splits import SPLIT_OF
from slotgauge._io.limits import MAX_PIECES, MAX_SLOTS, MAX_UTTERANCE_WORDS, MAX_UTTERANCES
from slotgauge._io.source import Source
from slotgauge._model.corpus import Origin, Utterance, filed_as
from slotgauge._model.spans import OUTSIDE, Span

_UNTIDY = re.compile(r"^\s*$|^ | $|[\0\t\n\r\ud800-\udfff]")


def utterances_of(source: Source, entries: Iterable[Entry]) -> Iterator[Utterance]:
    """Cut raw text into words and sentences, and give every utterance its origin."""
    file = str(source.path)
    for record, entry in enumerate(entries):
        parts = [(0, entry)] if isinstance(entry, Utterance) else list(sentences(source, entry))
        long_text = f"{UNNAMED_GROUP}text {record}" if len(parts) > 1 else None
        if long_text:
            source.repair(entry.line, "long text, split into sentences", f"{len(parts)} sentences")
        for start, utterance in parts:
            origin = Origin(file, utterance.line, record, start)
            yield filed_as(utterance, origin=origin, group=utterance.group or long_text)


class Tidier:
    """Mends what would break a tagger in one file's utterances, and holds the limits."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._slots: set[str] = set()
        self._tidy_names: set[str] = set()
        self._words = self._utterances = 0

    def tidied(self, utterance: Utterance) -> Utterance | None:
        """Return None for an empty utterance."""
        source, line = self._source, utterance.line
        _check_length(source, utterance)
        self._words += len(utterance.words)
        self._utterances += 1
        source.require_at_most(MAX_PIECES, self._words, "words", line)
        source.require_at_most(MAX_UTTERANCES, self._utterances, "utterances", line)
        slots = [span.slot for span in utterance.spans]
        new_names = {*utterance.words, *slots, utterance.intent or "-"} - self._tidy_names
        if any(map(_UNTIDY.search, new_names)):
            utterance = _mended(source, utterance)
            slots = [span.slot for span in utterance.spans]
        else:
            self._tidy_names |= new_names
        self._slots.update(slots)
        _check_slots(source, line, self._slots)
        if not utterance.words:
            source.repair(line, "empty utterance", "")
            return None
        if utterance.split is None:
            return utterance
        return filed_as(utterance, split=split_named(source, line, utterance.split))


def _check_length(source: Source, utterance: Utterance) -> None:
    if len(utterance.words) > MAX_UTTERANCE_WORDS:
        raise source.error(
            utterance.line,
            f"an utterance of {len(utterance.words)} words is over the limit of "
            f"{MAX_UTTERANCE_WORDS}. Split it; in columns, a blank line ends an utterance.",
        )


def _check_slots(source: Source, line: int, slots: set[str]) -> None:
    if len(slots) > MAX_SLOTS:
        problem = f"there are more slots than the limit of {MAX_SLOTS}. Is this the tag column?"
        raise source.error(line, problem)
    if OUTSIDE in slots or "" in slots:
        raise source.error(line, "a slot is named O, which means no slot, or nothing. Rename it.")


def split_named(source: Source, line: int, name: str) -> str:
    if name.lower() not in SPLIT_OF:
        raise source.error(line, f"the split {name!r} is unknown. Write train, dev or test.")
    return SPLIT_OF[name.lower()]


def _mended(source: Source, utterance: Utterance) -> Utterance:
    line = utterance.line
    words = [_mended_text(source, line, word) for word in utterance.words]
    for position in (position for position, word in enumerate(words) if not word):
        source.repair(line, "empty word", f"word {position + 1} of the utterance")
    kept_before = list(accumulate(map(bool, words), initial=0))
    spans = []
    for start, end, slot in utterance.spans:
        if kept_before[start] < kept_before[end]:
            spans.append(
                Span(kept_before[start], kept_before[end], _mended_text(source, line, slot))
            )
        else:
            source.repair(line, "span with no word", slot)
    intent = _mended_text(source, line, utterance.intent or "") or None
    return replace(utterance, words=tuple(filter(None, words)), spans=tuple(spans), intent=intent)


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
