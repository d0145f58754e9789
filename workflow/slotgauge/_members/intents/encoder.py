"""`encoder`: logistic regression on an utterance's pretrained vectors, added to `linear`.

The vectors alone do worse than with the words beside them.
"""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from slotgauge._members.intents.classifier import ByIntent, Classifier, by_class
from slotgauge._members.intents.linear import LinearClassifier
from slotgauge._members.pretrained.vectors import Vectors
from slotgauge._model.corpus import Utterance
from slotgauge._model.intents import intents_of

_TEMPERATURE = 1.6  # the sum of two models that mostly agree is too sure


@dataclass
class EncoderClassifier(Classifier):
    c: float
    iterations: int
    linear_c: float
    linear_weight: float
    vectors: Vectors

    def learn(self, train: Sequence[Utterance]) -> None:
        self._linear = LinearClassifier(self.linear_c, seed=self.seed)
        self._linear.learn(train)
        regression = LogisticRegression(C=self.c, max_iter=self.iterations)
        self._model = make_pipeline(StandardScaler(copy=False), regression)
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            self._model.fit(self._pooled(train), intents_of(train))

    def scores(self, utterances: Sequence[Utterance]) -> ByIntent:
        scores = by_class(self._model, self._pooled(utterances))
        scores += self.linear_weight * self._linear.margins(utterances)
        return scores / _TEMPERATURE

    def _pooled(self, utterances: Sequence[Utterance]) -> NDArray[np.float32]:
        """Return the mean, the greatest and the least of each dimension over the words."""
        table = self.vectors.table
        pooled = np.empty((len(utterances), 3, table.shape[1]), np.float32)
        for row, utterance in zip(pooled, utterances, strict=True):
            words = table[self.vectors.rows(utterance.words)].astype(np.float32)
            row[:] = words.mean(axis=0), words.max(axis=0), words.min(axis=0)
        return pooled.reshape(len(utterances), -1)
