"""What is done to the utterances of every format: the last repairs, and the limits."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import accumulate

from slotgauge._corpus.limits import MAX_SLOTS, MAX_UTTERANCE_WORDS
from slotgauge._corpus.model import OUTSIDE, Span, Utterance
from slotgauge._corpus.source import Source
from slotgauge._corpus.splits import SPLIT_OF

_UNTIDY = re.compile(r"^\s*$|^ | $|[\0\t\n\r\ud800-\udfff]")


def tidy(source: Source, utterances: Iterable[Utterance]) -> Iterator[Utterance]:
    slots: set[str] = set()
    for utterance in utterances:
        _check_length(source, utterance)
        names = [
            *utterance.words,
            *(span.slot for span in utterance.spans),
            utterance.intent or "-",
        ]
        if any(map(_UNTIDY.search, names)):
            utterance = _mended(source, utterance)
        slots.update(span.slot for span in utterance.spans)
        _check_slots(source, utterance.line, slots)
        if not utterance.words:
            source.repair(utterance.line, "empty utterance", "")
        elif utterance.split is None:
            yield utterance
        else:
            yield replace(utterance, split=_split(source, utterance.line, utterance.split))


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


def _split(source: Source, line: int, name: str) -> str:
    if name.lower() not in SPLIT_OF:
        raise source.error(line, f"the split {name!r} is unknown. Write train, dev or test.")
    return SPLIT_OF[name.lower()]


def _mended(source: Source, utterance: Utterance) -> Utterance:
    line = utterance.line
    words = [_mended_text(source, line, word) for word in utterance.words]
    for position in (position for position, word in enumerate(words) if not word):
        source.repair(line, "empty word", f"word {position + 1} of the utterance")
    moved = list(accumulate(map(bool, words), initial=0))
    spans = []
    for start, end, slot in utterance.spans:
        if moved[start] < moved[end]:
            spans.append(Span(moved[start], moved[end], _mended_text(source, line, slot)))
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
