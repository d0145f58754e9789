"""Putting a system's spans and values on the words of the reference."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate

from slotgauge._io.decoding.entries import AnnotatedWords, UnplacedValue
from slotgauge._io.outputs.matching import match
from slotgauge._io.outputs.passages import Passage, passage_of
from slotgauge._model.corpus import Repair, Utterance, unspaced
from slotgauge._model.outputs import SystemOutput
from slotgauge._model.spans import Span, in_order


def on_reference(
    reference: Sequence[Utterance], passages: Sequence[Passage], file: str
) -> tuple[SystemOutput, list[Repair]]:
    """Return the spans and strays of each of its utterances, and notes on what did not fit."""
    if has_same_words(reference, passages):
        spans = [tuple(passage.entry.spans) for passage in passages]
        return SystemOutput(spans, strays=[()] * len(spans)), []
    starts, repairs = match(reference, passages, file)
    placer = _SpanPlacer(reference)
    for start, passage in zip(starts, passages, strict=True):
        for kind, detail in placer.add(start, passage):
            repairs.append(Repair(kind, passage.file, passage.entry.line, detail))
    return placer.output(), repairs


def has_same_words(reference: Sequence[Utterance], passages: Sequence[Passage]) -> bool:
    return len(reference) == len(passages) and all(
        isinstance(passage.entry, AnnotatedWords) and tuple(passage.entry.words) == utterance.words
        for utterance, passage in zip(reference, passages, strict=True)
    )


def on_other_words(
    labelled: Utterance, other: Utterance
) -> tuple[tuple[Span, ...], tuple[str, ...]]:
    """Move spans to another tokenisation of their text. Return them, and the strays."""
    output, _ = on_reference([other], [passage_of(labelled, "")], "")
    [spans], [strays] = output.spans or (), output.strays or ()
    return spans, strays


class _SpanPlacer:
    """The reference's words laid end to end, and the spans put on them so far.

    Characters are counted without white space, and words through all the utterances.
    """

    def __init__(self, reference: Sequence[Utterance]) -> None:
        self._reference = reference
        self._words = [unspaced(word) for utterance in reference for word in utterance.words]
        self._word_starts = list(accumulate(map(len, self._words), initial=0))
        self._first_words = list(accumulate((len(u.words) for u in reference), initial=0))
        self._is_taken = bytearray(len(self._words))
        self._spans: list[list[Span]] = [[] for _ in reference]
        self._strays: list[list[str]] = [[] for _ in reference]

    def output(self) -> SystemOutput:
        return SystemOutput(list(map(in_order, self._spans)), strays=list(map(tuple, self._strays)))

    def add(self, start: int, passage: Passage) -> Iterator[tuple[str, str]]:
        """Place a passage's labels, and yield the kind and the text of each that is a stray."""
        for span in dict.fromkeys(passage.spans):
            in_characters = span.shifted(start)
            in_words = in_characters.mapped(self._words_over)
            is_on_words = in_words.mapped(self._characters_of) == in_characters
            if not (is_on_words and self._put(in_words)):
                self._strays[self._utterance_at(in_words.start)].append(span.slot)
                kind = "span that cuts a word or a sentence, counted as false"
                yield kind, passage.characters[span.start : span.end]
        if passage.values:
            end = start + len(passage.characters)
            words = range(bisect_left(self._word_starts, start), self._word_at(end - 1) + 1)
            for value in self._put_values(words, passage.values):
                self._strays[self._utterance_at(self._word_at(start))].append(value.slot)
                yield "value that is not in the text, counted as false", value.text

    def _put_values(self, words: range, values: Sequence[UnplacedValue]) -> list[UnplacedValue]:
        """Return the values that find no place among these words.

        A value says nothing of its place, so it is right if the reference has it under that slot.
        The others, longest first, take the first free place that has their words, or else the first
        inside another span.
        """
        labelled: dict[UnplacedValue, list[Span]] = defaultdict(list)
        for span in self._reference_spans(words):
            text = "".join(self._words[position] for position in span.positions)
            labelled[UnplacedValue(span.slot, text.casefold())].append(span)
        wrong = []
        for value in values:
            places = labelled.get(UnplacedValue(value.slot, unspaced(value.text).casefold()), [])
            if not any(map(self._put, places)):
                wrong.append(value)
        wrong.sort(key=lambda value: -len(value.text))
        return [v for v in wrong if not any(map(self._put, self._places_for(v, words)))]

    def _reference_spans(self, words: range) -> Iterator[Span]:
        first, last = self._utterance_at(words.start), self._utterance_at(words.stop - 1)
        for number in range(first, last + 1):
            for own in self._reference[number].spans:
                span = own.shifted(self._first_words[number])
                if words.start <= span.start and span.end <= words.stop:
                    yield span._replace(value=None)

    def _places_for(self, value: UnplacedValue, words: range) -> Iterator[Span]:
        wanted, inside_others = unspaced(value.text).casefold(), []
        for first in words:
            found = ""
            for end in range(first + 1, words.stop + 1):
                found += self._words[end - 1].casefold()
                if not wanted.startswith(found):
                    break
                if found == wanted and not any(self._is_taken[first:end]):
                    yield Span(first, end, value.slot)
                elif found == wanted and all(self._is_taken[first:end]):
                    inside_others.append(Span(first, end, value.slot))
        yield from inside_others

    def _put(self, span: Span) -> bool:
        """Place a span, unless it leaves its utterance or is there already."""
        number = self._utterance_at(span.start)
        shift, end_of_utterance = self._first_words[number : number + 2]
        own = span.shifted(-shift)
        if span.end > end_of_utterance or own in self._spans[number]:
            return False
        for start, end in span.pieces:
            self._is_taken[start:end] = b"\1" * (end - start)
        self._spans[number].append(own)
        return True

    def _words_over(self, start: int, end: int) -> tuple[int, int]:
        return self._word_at(start), self._word_at(end - 1) + 1

    def _characters_of(self, start: int, end: int) -> tuple[int, int]:
        return self._word_starts[start], self._word_starts[end]

    def _word_at(self, character: int) -> int:
        return bisect_right(self._word_starts, character) - 1

    def _utterance_at(self, word: int) -> int:
        return min(bisect_right(self._first_words, word), len(self._reference)) - 1
