"""How the rest of the corpus labels the same word in the same surroundings."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from slotgauge._members.context import Context, Integers
from slotgauge._model.corpus import Utterance
from slotgauge._model.spans import slot_of
from slotgauge._model.tasks import has_groups

TagCounts = NDArray[np.float64]

# Two uses of a word are alike if the words at these offsets from them are the same.
_SURROUNDINGS = ((0,), (-1, 0), (0, 1), (-1, 0, 1), (-2, -1, 0, 1, 2), (-1,), (-1, 1))
# A file that marks no documents often still has their sentences in order.
_UTTERANCES_TAKEN_AS_A_DOCUMENT = 30


class Evidence:
    """Counts the labels of like words. A word's own label is not counted for it."""

    def __init__(self, utterances: Sequence[Utterance], labels: Sequence[str]) -> None:
        numbers = {label: number for number, label in enumerate(labels)}
        self.given = np.array([numbers[tag] for u in utterances for tag in u.tags])
        self._slots = pd.factorize(np.array([slot_of(label) for label in labels]))[0]
        lengths = [len(utterance.words) for utterance in utterances]
        self._context = Context(lengths)
        words = pd.Series([word for utterance in utterances for word in utterance.words])
        self._words = pd.factorize(words.str.casefold())[0]
        self._cased = pd.factorize(words)[0]
        documents = np.arange(len(utterances)) // _UTTERANCES_TAKEN_AS_A_DOCUMENT
        if has_groups(utterances):
            documents = pd.factorize(np.array([f"{u.split} {u.group}" for u in utterances]))[0]
        self._documents = np.repeat(documents, lengths)

    def votes(self, rows: Integers, candidates: Integers) -> Iterator[TagCounts]:
        """For each kind of likeness, count the like words that have each candidate tag."""
        for offsets in _SURROUNDINGS:
            keys = np.zeros_like(self._words)
            for offset in offsets:
                neighbours = 1 + self._context.shifted(self._words, offset)
                keys = pd.factorize(keys * (len(keys) + 1) + neighbours)[0]
            yield others_with(keys, self.given, rows, candidates)
        yield self.same_word(rows, candidates)
        yield others_with(np.zeros_like(self._words), self.given, rows, candidates)

    def same_word(
        self, rows: Integers, candidates: Integers, in_document: bool = False
    ) -> TagCounts:
        """Count the uses of the word, as it is written, that are in each candidate's slot."""
        keys = self._cased
        if in_document:
            keys = pd.factorize(keys * (len(keys) + 1) + self._documents)[0]
        return others_with(keys, self._slots[self.given], rows, self._slots[candidates])


def others_with(keys: Integers, given: Integers, rows: Integers, candidates: Integers) -> TagCounts:
    """For each of `rows`, count the other rows that have its key and each of its candidates."""
    size = max(given.max(), candidates.max()) + 1
    pairs, counts = np.unique(keys * size + given, return_counts=True)
    wanted = keys[rows, None] * size + candidates
    places = np.searchsorted(pairs, wanted).clip(max=len(pairs) - 1)
    found = np.where(pairs[places] == wanted, counts[places], 0.0)
    return found - (candidates == given[rows, None])
