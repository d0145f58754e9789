"""Putting a system's spans and values on the words of the reference."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate

from slotgauge._io.decoding.entries import Value
from slotgauge._io.outputs.matching import match
from slotgauge._io.outputs.passages import Passage
from slotgauge._model.answers import Answer
from slotgauge._model.corpus import Repair, Utterance, unspaced
from slotgauge._model.spans import Span


def place(
    reference: Sequence[Utterance], passages: Sequence[Passage], file: str
) -> tuple[list[Answer], list[Repair]]:
    """Return an answer for each utterance of the reference, and notes on what did not fit."""
    tagged = [passage.entry for passage in passages if isinstance(passage.entry, Utterance)]
    if len(tagged) == len(passages) and [u.words for u in tagged] == [u.words for u in reference]:
        return [Answer(utterance.spans) for utterance in tagged], []
    starts, repairs = match(reference, passages, file)
    board = _Board(reference)
    for start, passage in zip(starts, passages, strict=True):
        for kind, detail in board.add(start, passage):
            repairs.append(Repair(kind, passage.file, passage.entry.line, detail))
    return board.answers(), repairs


class _Board:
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

    def answers(self) -> list[Answer]:
        pairs = zip(self._spans, self._strays, strict=True)
        return [Answer(tuple(sorted(spans)), tuple(strays)) for spans, strays in pairs]

    def add(self, start: int, passage: Passage) -> Iterator[tuple[str, str]]:
        """Place a passage's labels, and yield the kind and the text of each that is a stray."""
        for span in passage.spans:
            first = self._word_at(start + span.start)
            last = self._word_at(start + span.end - 1)
            extent = (self._word_starts[first], self._word_starts[last + 1])
            is_on_words = extent == (start + span.start, start + span.end)
            if not (is_on_words and self._put(Span(first, last + 1, span.slot))):
                self._strays[self._utterance_at(first)].append(span.slot)
                kind = "span that cuts a word or a sentence, counted as false"
                yield kind, passage.characters[span.start : span.end]
        if passage.values:
            end = start + len(passage.characters)
            words = range(bisect_left(self._word_starts, start), self._word_at(end - 1) + 1)
            for value in self._put_values(words, passage.values):
                self._strays[self._utterance_at(self._word_at(start))].append(value.slot)
                yield "value that is not in the text, counted as false", value.text

    def _put_values(self, words: range, values: Sequence[Value]) -> list[Value]:
        """Return the values that find no free place among these words.

        A value says nothing of its place, so it is right if the reference has it under that slot.
        The others take the first free place that has their words, the longest value first.
        """
        labelled: dict[Value, list[Span]] = defaultdict(list)
        for span in self._reference_spans(words):
            text = "".join(self._words[span.start : span.end])
            labelled[Value(span.slot, text.casefold())].append(span)
        wrong = []
        for value in values:
            places = labelled.get(Value(value.slot, unspaced(value.text).casefold()), [])
            if not any(self._put(span) for span in places):
                wrong.append(value)
        wrong.sort(key=lambda value: -len(value.text))
        return [v for v in wrong if not any(self._put(s) for s in self._occurrences(words, v))]

    def _reference_spans(self, words: range) -> Iterator[Span]:
        for number in range(
            self._utterance_at(words.start), self._utterance_at(words.stop - 1) + 1
        ):
            shift = self._first_words[number]
            for start, end, slot in self._reference[number].spans:
                if words.start <= start + shift and end + shift <= words.stop:
                    yield Span(start + shift, end + shift, slot)

    def _occurrences(self, words: range, value: Value) -> Iterator[Span]:
        wanted = unspaced(value.text).casefold()
        for first in words:
            found = ""
            for last in range(first, words.stop):
                found += self._words[last].casefold()
                if found == wanted:
                    yield Span(first, last + 1, value.slot)
                if not wanted.startswith(found):
                    break

    def _put(self, span: Span) -> bool:
        """Place a span, unless it leaves its utterance or another has one of its words."""
        number = self._utterance_at(span.start)
        shift, end_of_utterance = self._first_words[number : number + 2]
        if span.end > end_of_utterance or any(self._is_taken[span.start : span.end]):
            return False
        self._is_taken[span.start : span.end] = b"\1" * (span.end - span.start)
        self._spans[number].append(Span(span.start - shift, span.end - shift, span.slot))
        return True

    def _word_at(self, character: int) -> int:
        return bisect_right(self._word_starts, character) - 1

    def _utterance_at(self, word: int) -> int:
        return min(bisect_right(self._first_words, word), len(self._reference)) - 1
