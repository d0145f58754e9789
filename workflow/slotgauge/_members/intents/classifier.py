"""What every intent classifier shares."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import softmax

from slotgauge._model.corpus import Utterance
from slotgauge._model.intents import intent_counts
from slotgauge._model.outputs import Probabilities, SystemOutput

ByIntent = NDArray[np.float64]  # a row for each utterance, and a column for each intent


@dataclass
class Classifier(ABC):
    seed: int = field(kw_only=True)  # unused: no classifier draws anything at random

    @abstractmethod
    def learn(self, train: Sequence[Utterance]) -> None:
        """Each utterance has an intent, and there are at least two different ones."""

    @abstractmethod
    def scores(self, utterances: Sequence[Utterance]) -> ByIntent:
        """Return log probabilities, plus any constant. The columns are the sorted intents."""

    def fit(self, train: Sequence[Utterance], dev: Sequence[Utterance]) -> None:
        self._intents = sorted(intent_counts(train))
        if len(self._intents) != 1:  # a fold may have nothing to tell apart
            self.learn([utterance for utterance in train if utterance.intent])

    def predict(self, utterances: Sequence[Utterance]) -> SystemOutput:
        scores = self.scores(utterances) if self._intents[1:] else np.zeros((len(utterances), 1))
        return SystemOutput(
            intents=[self._intents[column] for column in scores.argmax(axis=1)],
            intent_probabilities=Probabilities(self._intents, softmax(scores, axis=1)),
        )


def by_class(model: Any, features: Any) -> ByIntent:
    """scikit-learn gives one margin for two classes, and otherwise a score for each."""
    scores = model.decision_function(features)
    return np.column_stack([-scores, scores]) / 2 if scores.ndim == 1 else scores
