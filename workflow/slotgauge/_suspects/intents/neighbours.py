"""The utterances that share most words with each of some others."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from slotgauge._members.context import Integers
from slotgauge._members.terms import TfIdf, counted
from slotgauge._model.corpus import Utterance

_NEAREST = 10
_CELLS_AT_ONCE = 10_000_000


class Neighbours:
    """`judged` are the places, among `utterances`, of those whose neighbours are wanted."""

    def __init__(self, utterances: Sequence[Utterance], judged: Integers) -> None:
        weights = TfIdf(lambda some: counted(map(_words_and_pairs, some)), utterances)
        vectors = weights.of_examples.astype(np.float32)
        by_feature, size = vectors.T.tocsr(), min(_NEAREST, len(utterances))
        self._places = np.empty((len(judged), size), np.int64)
        self._likeness = np.empty((len(judged), size), np.float32)
        step = max(_CELLS_AT_ONCE // len(utterances), 1)
        for start in range(0, len(judged), step):
            rows = slice(start, start + step)
            likeness = (vectors[judged[rows]] @ by_feature).toarray()
            likeness[np.arange(len(likeness)), judged[rows]] = 0
            self._places[rows] = np.argpartition(-likeness, size - 1, axis=1)[:, :size]
            self._likeness[rows] = np.take_along_axis(likeness, self._places[rows], axis=1)

    def support(
        self, labels: Integers, candidates: Integers, sharpness: int
    ) -> NDArray[np.float32]:
        """Sum the likeness of the neighbours that have each candidate, raised to a power."""
        has_it = labels[self._places][:, None, :] == candidates[:, :, None]
        return np.log1p(10 * (has_it * self._likeness[:, None, :] ** sharpness).sum(axis=2))

    def nearest(self) -> Iterator[Integers]:
        for places, likeness in zip(self._places, self._likeness, strict=True):
            order = np.lexsort((places, -likeness))
            yield places[order[likeness[order] > 0]]


def _words_and_pairs(utterance: Utterance) -> set[str]:
    words = [word.casefold() for word in utterance.words]
    return {*words, *map(" ".join, pairwise(words))}
