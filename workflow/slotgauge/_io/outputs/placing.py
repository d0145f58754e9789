"""Putting a system's spans and values on the words of the reference, whose labels are not read."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import accumulate

from slotgauge._io.outputs.matching import Match, match
from slotgauge._io.outputs.passages import Passage, has_same_words, passage_of
from slotgauge._io.outputs.value_places import Listed, lists_each_once
from slotgauge._model.corpus import Repair, Utterance, unspaced
from slotgauge._model.outputs import SystemOutput, Value
from slotgauge._model.spans import Extent, Span, in_order

_LEAST_SHARE_OF_VALUES = 0.25


def on_reference(
    reference: Sequence[Utterance], passages: Sequence[Passage], file: str
) -> tuple[SystemOutput, list[Repair]]:
    """Return the spans and strays of each of its utterances, and notes on what did not fit."""
    matched = match(reference, passages, file)
    output, repairs = placed(reference, matched)
    return output, matched.repairs + repairs


def placed(reference: Sequence[Utterance], matched: Match) -> tuple[SystemOutput, list[Repair]]:
    passages = matched.passages
    if has_same_words(reference, passages) and not any(p.failure for p in passages):
        spans = [tuple(passage.entry.spans) for passage in passages]
        return SystemOutput(spans, strays=[()] * len(spans)), []
    placer, repairs = _SpanPlacer(reference), []
    for start, passage in zip(matched.starts, passages, strict=True):
        for kind, detail in placer.add(start, passage):
            repairs.append(Repair(kind, passage.file, passage.entry.line, detail))
    placer.place_values()
    return placer.output(), repairs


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
        self._spans: list[list[Span]] = [[] for _ in reference]
        self._strays: list[list[str]] = [[] for _ in reference]
        self._values: list[list[Value]] = [[] for _ in reference]
        self._rows = list(range(len(reference)))
        self._failed: set[int] = set()
        self._unplaced: list[tuple[range, Passage]] = []
        self._with_offsets: list[tuple[int, Span | Value]] = []
        self._values_found = 0

    def output(self) -> SystemOutput:
        """A system that often leaves out offsets gives values, since their places are guesses.

        Values that the text lacks do not count towards this: they could have no offsets.
        """
        given = self._values_found + len(self._with_offsets)
        gives_values = any(self._values) and self._values_found >= _LEAST_SHARE_OF_VALUES * given
        values = list(map(list, self._values)) if gives_values else []
        for number, one in self._with_offsets if gives_values else ():
            values[number].append(self._value_of(number, one) if isinstance(one, Span) else one)
        failed = [number in self._failed for number in range(len(self._reference))]
        return SystemOutput(
            spans=list(map(in_order, self._spans)),
            strays=list(map(tuple, self._strays)),
            values=list(map(tuple, values)) if gives_values else None,
            rows=self._rows if gives_values else None,
            failed=failed if self._failed else None,
            lists_once=gives_values and not self._with_offsets and self._has_maps_alone(),
        )

    def _value_of(self, number: int, span: Span) -> Value:
        text, at = self._reference[number].text, self._reference[number].offsets
        return Value(span.slot, " ".join(text[at[a][0] : at[b - 1][1]] for a, b in span.pieces))

    def _has_maps_alone(self) -> bool:
        return all(passage.lists_once for _, passage in self._unplaced)

    def add(self, start: int, passage: Passage) -> Iterator[tuple[str, str]]:
        """Place a passage's spans, and yield the kind and the detail of each note on it."""
        for span in dict.fromkeys(passage.spans):
            in_characters = span.shifted(start)
            in_words = in_characters.mapped(self._words_over)
            is_on_words = in_words.mapped(self._characters_of) == in_characters
            number = self._utterance_at(in_words.start)
            if is_on_words and self._put(in_words):
                self._with_offsets.append((number, self._spans[number][-1]))
            else:
                words_cut = passage.characters[span.start : span.end]
                self._with_offsets.append((number, Value(span.slot, words_cut)))
                self._strays[number].append(span.slot)
                kind = "span that cuts a word or a sentence, counted as false"
                yield kind, words_cut
        first = self._utterance_at(self._word_at(start))
        for slot, text in passage.strays:
            self._with_offsets.append((first, Value(slot, text)))
            self._strays[first].append(slot)
            yield "span with wrong offsets, counted as false", text
        end = start + len(passage.characters)
        words = range(bisect_left(self._word_starts, start), self._word_at(end - 1) + 1)
        utterances = range(first, self._utterance_at(words.stop - 1) + 1)
        for number in utterances[1:]:
            self._rows[number] = self._rows[first]
        if passage.failure:
            self._failed.update(utterances)
            yield passage.failure
        if passage.values:
            self._unplaced.append((words, passage))

    def place_values(self) -> None:
        """Call it last, since only all the rows together show the system's habit."""
        rows = [
            Listed(passage.values, self._words[words.start : words.stop])
            for words, passage in self._unplaced
        ]
        everywhere = self._has_maps_alone() or lists_each_once(rows)
        for (words, _), row in zip(self._unplaced, rows, strict=True):
            fits = partial(self._is_in_one_utterance, words.start)
            for (slot, text), extents in zip(row.values, row.places(fits, everywhere), strict=True):
                spans = [Span(*extent, slot).shifted(words.start) for extent in extents]
                number = self._utterance_at(spans[0].start if spans else words.start)
                self._values[number].append(Value(slot, text))
                self._values_found += bool(spans)
                if not [span for span in spans if self._put(span)]:
                    self._strays[number].append(slot)

    def _is_in_one_utterance(self, shift: int, extent: Extent) -> bool:
        return self._utterance_at(shift + extent[0]) == self._utterance_at(shift + extent[1] - 1)

    def _put(self, span: Span) -> bool:
        """Place a span, unless it leaves its utterance or is there already."""
        number = self._utterance_at(span.start)
        shift, end_of_utterance = self._first_words[number : number + 2]
        own = span.shifted(-shift)
        if span.end > end_of_utterance or own in self._spans[number]:
            return False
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
