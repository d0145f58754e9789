"""How unlike training a message is, on a scale that training itself sets."""

import numpy as np

from slotgauge._members.intents.nearest import nearest_similarity
from slotgauge._stats.resampling import Floats
from slotgauge._traffic.vectors import Vectors

UNLIKE_ANYTHING = 0.95
_MOST_IN_THE_SCALE = 3000
_PAIRS_AT_ONCE = 10**7


class Familiarity:
    """A message's `unfamiliar` is the share of training's examples that have a nearer neighbour.

    So one new example in twenty from training's own source is over `UNLIKE_ANYTHING`.
    """

    def __init__(self, training: Vectors) -> None:
        """No two of the training examples are the same."""
        self._training = training
        sample = np.random.default_rng(0).permutation(len(training))[:_MOST_IN_THE_SCALE]
        self._scale = np.sort(self._to_the_nearest_other(sample))
        self.usual_nearest = float(np.median(self._scale))
        self.usual_similarity = float(np.square(training.mean(axis=0)).sum())

    def nearest(self, vectors: Vectors) -> Vectors:
        return nearest_similarity(vectors, self._training)

    def nearest_within_training(self) -> Vectors:
        return self._to_the_nearest_other(np.arange(len(self._training)))

    def unfamiliar(self, nearest: Vectors) -> Floats:
        similarities = np.concatenate([[-1], self._scale, [1]])
        return np.interp(nearest, similarities, np.linspace(1, 0, len(similarities)))

    def _to_the_nearest_other(self, rows: np.ndarray) -> Vectors:
        parts = []
        for part in np.array_split(rows, 1 + len(rows) * len(self._training) // _PAIRS_AT_ONCE):
            similarities = self._training[part] @ self._training.T
            similarities[np.arange(len(part)), part] = -1
            parts.append(similarities.max(axis=1))
        return np.concatenate(parts).clip(-1, 1)
