"""Candidate spans: which ones a span classifier learns from, and which ones it returns.

A candidate is a run of words, and its class is the slots that are on exactly those words. Nearly
every candidate has none. Arrays of candidates have a row each: the start, and the end.
"""

from collections.abc import Iterable, Sequence
from itertools import permutations

import numpy as np
from numpy.typing import NDArray

from slotgauge._model.corpus import Utterance
from slotgauge._model.spans import Extent, Span, in_order, inner_spans

Integers = NDArray[np.int64]
Slots = tuple[str, ...]

_MOST_PROBABILITY_OF_NONE = 0.65
_INNER_WEIGHT = 4  # inner spans are rare, and would otherwise seldom be found


def slots_by_extent(utterance: Utterance) -> dict[Extent, Slots]:
    """Each piece of a span with a gap counts as a span, as it does in the flat view."""
    found: dict[Extent, Slots] = {}
    for span in utterance.spans:
        for piece in span.pieces:
            found[piece] = tuple(dict.fromkeys([*found.get(piece, ()), span.slot]))
    return found


def classes_in(utterances: Iterable[Utterance]) -> list[Slots]:
    """Class 0 has no slot."""
    return sorted({(), *(slots for u in utterances for slots in slots_by_extent(u).values())})


class Candidates:
    """Spans like those of some training data: no wider, and nested only as they are."""

    def __init__(self, train: Sequence[Utterance], classes: Sequence[Slots]) -> None:
        self._classes = classes
        self._numbers = {slots: number for number, slots in enumerate(classes)}
        labelled = list(map(slots_by_extent, train))
        self._widest = max((end - start for one in labelled for start, end in one), default=1)
        self._nestings = {
            (one[outer], one[inner])
            for one in labelled
            for outer, inner in permutations(one, 2)
            if _holds(outer, inner)
        }
        self._train = [(len(u.words), self._targets(u)) for u in train]

    def within(self, lengths: Sequence[int]) -> Integers:
        """Return every candidate, in order, of utterances that are laid end to end."""
        words_left = np.repeat(np.cumsum(lengths), lengths) - np.arange(sum(lengths))
        fits = np.arange(min(self._widest, max(lengths))) < words_left[:, None]
        starts, more_words = np.nonzero(fits)
        return np.column_stack([starts, starts + more_words + 1])

    def drawn(
        self, indices: Iterable[int], rng: np.random.Generator
    ) -> tuple[Integers, NDArray[np.float32]]:
        """Return candidates of these training utterances with their classes, and their weights.

        One that shares an edge with a span is hard to tell from it, and is always drawn. Any other
        is the less likely the wider it is, so wide spans in a corpus add little to the work.
        """
        lengths, spans = zip(*(self._train[index] for index in indices), strict=True)
        first_words = np.repeat(np.cumsum(lengths) - lengths, list(map(len, spans)))
        its_starts, widths, its_classes, its_weights = np.concatenate(spans).T
        its_starts += first_words
        starts, ends = self.within(lengths).T
        is_hard = np.isin(starts, its_starts) | np.isin(ends, its_starts + widths)
        chances = np.where(is_hard, 1, 1 / (ends - starts))
        classes, weights = np.zeros_like(starts), 1 / chances
        rows = np.searchsorted(starts, its_starts) + widths - 1
        classes[rows], weights[rows] = its_classes, its_weights
        is_drawn = rng.random(len(starts)) < chances
        return np.column_stack([starts, ends, classes])[is_drawn], weights[is_drawn].astype("f4")

    def chosen(self, extents: Integers, probabilities: NDArray[np.float32]) -> tuple[Span, ...]:
        """Take the likely candidates, surest first, unless they clash with one already taken."""
        of_none = probabilities[:, 0]
        likely = np.flatnonzero(of_none < _MOST_PROBABILITY_OF_NONE)
        taken: dict[Extent, Slots] = {}
        for row in sorted(likely, key=lambda row: of_none[row]):
            start, end = extents[row].tolist()
            slots = self._classes[1 + int(probabilities[row, 1:].argmax())]
            if not any(self._clash((start, end), slots, *other) for other in taken.items()):
                taken[start, end] = slots
        return in_order(Span(*extent, slot) for extent, slots in taken.items() for slot in slots)

    def _targets(self, utterance: Utterance) -> Integers:
        """Return each span's start, width, class and weight."""
        inner = {(span.start, span.end) for span in inner_spans(utterance.spans)}
        rows = [
            (
                start,
                end - start,
                self._numbers[slots],
                _INNER_WEIGHT if (start, end) in inner else 1,
            )
            for (start, end), slots in slots_by_extent(utterance).items()
        ]
        return np.array(rows, np.int64).reshape(-1, 4)

    def _clash(self, one: Extent, its_slots: Slots, other: Extent, other_slots: Slots) -> bool:
        if _holds(one, other):
            return (its_slots, other_slots) not in self._nestings
        if _holds(other, one):
            return (other_slots, its_slots) not in self._nestings
        return one[0] < other[1] and other[0] < one[1]


def _holds(outer: Extent, inner: Extent) -> bool:
    return outer[0] <= inner[0] and inner[1] <= outer[1]
