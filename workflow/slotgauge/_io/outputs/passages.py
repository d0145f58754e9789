"""A system's records as passages, in a form that no tokenisation changes."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from slotgauge._io.answers.answer import Answer
from slotgauge._io.containers.records import Record
from slotgauge._io.decoding.entries import (
    AnnotatedText,
    AnnotatedWords,
    Entry,
    Facts,
    UnplacedValue,
)
from slotgauge._io.decoding.normal import in_normal_form
from slotgauge._io.decoding.places import InCells, InRecord
from slotgauge._io.decoding.text import checked_spans_of, tokenise, visible_offsets
from slotgauge._io.decoding.tidy import Tidier, split_named
from slotgauge._io.source import Source
from slotgauge._model.corpus import Utterance, unspaced, unspaced_spans
from slotgauge._model.normal_form import composed
from slotgauge._model.spans import OUTSIDE, Extent, Span


class Passage(NamedTuple):
    """A record of an output, mended as the reference was.

    The spans of a text count its `characters`, which leave out white space. `as_read` is the entry
    as `source` had it, which is where its probabilities are. `strays` are spans whose offsets are
    wrong. `failure` is the kind and the detail of a note, if there is no answer to score.
    """

    entry: Entry
    file: str
    split: str | None
    source: Source | None = None
    as_read: Entry | None = None
    strays: Sequence[UnplacedValue] = ()
    failure: tuple[str, str] | None = None
    scores: Sequence[tuple[Span, float]] = ()  # of an answer's spans, which count `characters`
    has_scored_values: bool = False
    lists_once: bool = False  # whether its values are the keys of a map
    has_own_text: bool = True  # if not, it was given the reference's
    record: Record | None = None  # its row, and its answer, which may hold a confidence
    answer: Answer | None = None

    @property
    def characters(self) -> str:
        is_text = isinstance(self.entry, AnnotatedText)
        return unspaced(self.entry.text if is_text else "".join(self.entry.words))

    @property
    def words(self) -> Sequence[str]:
        return self.entry.words or tokenise(self.entry.text)

    @property
    def spans(self) -> Sequence[Span]:
        """They count `characters`."""
        if isinstance(self.entry, AnnotatedText):
            return self.entry.spans
        return unspaced_spans([Utterance(tuple(self.entry.words), tuple(self.entry.spans))])

    @property
    def values(self) -> Sequence[UnplacedValue]:
        return self.entry.values if isinstance(self.entry, AnnotatedText) else ()

    @property
    def slots(self) -> list[str]:
        return [span.slot for span in self.entry.spans] + [
            value.slot for value in (*self.values, *self.strays)
        ]

    @property
    def id(self) -> str | None:
        return self.entry.facts.id

    @property
    def intent(self) -> str | None:
        return self.entry.facts.intent

    def line_of_word(self, position: int) -> int:
        has_a_word_a_line = isinstance(self.entry.place, InCells) and self.entry.place.delimiter
        return self.entry.line + (position if has_a_word_a_line else 0)


def passage_of(u: Utterance, file: str) -> Passage:
    return Passage(
        AnnotatedWords(u.line, u.words, u.spans, Facts(u.intent, id=u.id)), file, u.split
    )


def failed(text: str, file: str, line: int, kind: str, detail: str) -> Passage:
    return Passage(AnnotatedText(line, composed(text), []), file, None, failure=(kind, detail))


def scores_on(text: str, scores: Iterable[tuple[Span, float]]) -> list[tuple[Span, float]]:
    def visible(start: int, end: int) -> Extent:
        return len(unspaced(composed(text[:start]))), len(unspaced(composed(text[:end])))

    return [(span.mapped(visible), score) for span, score in scores]


def has_same_words(reference: Sequence[Utterance], passages: Sequence[Passage]) -> bool:
    return len(reference) == len(passages) and all(
        isinstance(passage.entry, AnnotatedWords) and tuple(passage.entry.words) == utterance.words
        for utterance, passage in zip(reference, passages, strict=True)
    )


def excess(reference: Sequence[Utterance], passages: Sequence[Passage]) -> int:
    """Return how many more characters the output has than the reference."""
    given = sum(len(passage.characters) for passage in passages)
    return given - sum(len(unspaced(utterance.text)) for utterance in reference)


def passages_about(
    reference: Sequence[Utterance], passages: Sequence[Passage]
) -> Sequence[Passage]:
    """Of an output that has splits and is larger than the reference, return the test split."""
    has_splits = len({passage.split for passage in passages}) > 1
    if has_splits and excess(reference, passages) > 0:
        return [passage for passage in passages if passage.split == "test"]
    return passages


def passages_of(source: Source, entries: Iterable[Entry]) -> Iterator[Passage]:
    file, tidier = str(source.path), Tidier(source)
    for entry in entries:
        mended: Entry | None
        if isinstance(entry, AnnotatedText):
            filled, strays = _without_empty_spans(entry)
            mended = _mended_text(source, filled)
        else:
            mended, strays = tidier.tidied(entry), []
        if mended:
            split = entry.facts.split and split_named(source, entry.line, entry.facts.split)
            record = entry.place.record if isinstance(entry.place, InRecord) else None
            yield Passage(in_normal_form(mended), file, split, source, entry, strays, record=record)


def _without_empty_spans(entry: AnnotatedText) -> tuple[AnnotatedText, list[UnplacedValue]]:
    """A system's span that holds no word is false, so it becomes a stray."""
    filled, strays = [], []
    for span in entry.spans:
        fits = 0 <= span.start <= span.end <= len(entry.text)
        if fits and not entry.text[span.start : span.end].strip():
            strays.append(UnplacedValue(_storable(span.slot).strip(), str(span[:2])))
        else:
            filled.append(span)
    return entry._replace(spans=filled) if strays else entry, strays


def _mended_text(source: Source, entry: AnnotatedText) -> AnnotatedText | None:
    if not unspaced(entry.text):
        return None
    slots = [span.slot for span in entry.spans] + [value.slot for value in entry.values]
    if any(slot.strip() in (OUTSIDE, "") for slot in slots):
        raise source.error(
            entry.line, "a slot is named O, which means no slot, or nothing. Leave it out."
        )
    entry = entry._replace(text=_storable(entry.text))
    offsets = visible_offsets(entry.text)
    spans = [
        span._replace(slot=_storable(span.slot).strip()).mapped(
            lambda start, end: (bisect_left(offsets, start), bisect_left(offsets, end))
        )
        for span in checked_spans_of(source, entry)
    ]
    values = [
        UnplacedValue(_storable(slot).strip(), _storable(text)) for slot, text in entry.values
    ]
    facts = entry.facts._replace(intent=_storable(entry.facts.intent or "").strip() or None)
    return entry._replace(spans=spans, values=values, facts=facts)


def _storable(text: str) -> str:
    return re.sub(r"[\ud800-\udfff]", "\ufffd", re.sub(r"[\0\t\n\r]", " ", text))
