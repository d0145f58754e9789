"""`sbert`: logistic regression on pretrained sentence vectors, added to `linear`.

The sum is as accurate as one regression on n-grams and vectors together, and takes less memory.
"""

import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import normalize

from slotgauge._members.intents.classifier import ByIntent, Classifier, by_class
from slotgauge._members.intents.linear import LinearClassifier
from slotgauge._members.intents.nearest import Rows, nearest_similarity
from slotgauge._members.pretrained.vectors import SentenceVectors
from slotgauge._model.corpus import Utterance
from slotgauge._model.intents import intents_of

_TEMPERATURE = 0.8  # it gives held-out utterances their highest likelihood


@dataclass
class SbertClassifier(Classifier):
    c: float
    linear_c: float
    linear_weight: float
    vectors: SentenceVectors

    def learn(self, train: Sequence[Utterance]) -> None:
        self._linear = LinearClassifier(self.linear_c, seed=self.seed)
        self._linear.learn(train)
        self._centred = self._space(train)
        # How many examples someone wrote of an intent says little of how often users mean it.
        self._model = LogisticRegression(C=self.c, class_weight="balanced")
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            self._model.fit(self._centred(train), intents_of(train))

    def scores(self, utterances: Sequence[Utterance]) -> ByIntent:
        scores = by_class(self._model, self._centred(utterances))
        return (scores + self.linear_weight * self._linear.margins(utterances)) / _TEMPERATURE

    def similarity(self, utterances: Sequence[Utterance]) -> NDArray[np.float32]:
        centred = self._space(self._examples)
        return nearest_similarity(centred(utterances), centred(self._examples))

    def _space(self, examples: Sequence[Utterance]) -> Callable[[Sequence[Utterance]], Rows]:
        """What all the examples share is taken away. With some models it is most of each vector."""
        centre = self.vectors.of(examples).mean(axis=0)
        return lambda utterances: normalize(self.vectors.of(utterances) - centre, copy=False)
