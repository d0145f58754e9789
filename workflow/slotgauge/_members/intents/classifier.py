"""What every intent classifier shares."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import softmax

from slotgauge._members.intents.nearest import by_spelling
from slotgauge._members.intents.rejecting import THRESHOLD, Evidence, calibrated
from slotgauge._model.corpus import Utterance
from slotgauge._model.intents import intent_counts, normal_intent
from slotgauge._model.outputs import Probabilities, SystemOutput

ByIntent = NDArray[np.float64]  # a row for each utterance, and a column for each intent


@dataclass
class Classifier(ABC):
    """It rejects if it is given the corpus's labels for `out_of_scope`, and answers the first."""

    seed: int = field(kw_only=True)  # unused: no classifier draws anything at random
    out_of_scope: Sequence[str] = field(default=(), kw_only=True)

    @abstractmethod
    def learn(self, train: Sequence[Utterance]) -> None:
        """Each utterance has an intent, and there are at least two different ones."""

    @abstractmethod
    def scores(self, utterances: Sequence[Utterance]) -> ByIntent:
        """Return log probabilities, plus any constant. The columns are the sorted intents."""

    def similarity(self, utterances: Sequence[Utterance]) -> NDArray[np.float32]:
        """Return how like each utterance is to the nearest training example that is in scope."""
        return by_spelling(self._examples, utterances)

    def fit(self, train: Sequence[Utterance], dev: Sequence[Utterance]) -> None:
        train, self._confidences = self._labelled(train), None
        self._has_out_of_scope = any(u.intent in self.out_of_scope for u in train)
        if self.out_of_scope and any(u.intent not in self.out_of_scope for u in train):
            self._confidences = calibrated(
                self._trial, train, self._labelled(dev), self.out_of_scope[0]
            )
        self._fit(train)

    def predict(self, utterances: Sequence[Utterance]) -> SystemOutput:
        scores = self._scores(utterances)
        probabilities = Probabilities(self._intents, softmax(scores, axis=1))
        if not self._confidences:
            intents = [self._intents[column] for column in scores.argmax(axis=1)]
            return SystemOutput(intents=intents, intent_probabilities=probabilities)
        evidence = self._evidence(utterances, scores)
        confidences = self._confidences(evidence).tolist()
        return SystemOutput(
            intents=[
                self.out_of_scope[0] if confidence < THRESHOLD else intent
                for intent, confidence in zip(evidence.intents, confidences, strict=True)
            ],
            intent_probabilities=probabilities,
            confidences=confidences,
            before_fallback=evidence.intents,
        )

    def _labelled(self, utterances: Sequence[Utterance]) -> list[Utterance]:
        """Return those with an intent. All that are out of scope get one label."""
        return [
            replace(u, intent=self.out_of_scope[0])
            if normal_intent(u.intent) in self.out_of_scope
            else u
            for u in utterances
            if u.intent
        ]

    def _fit(self, train: Sequence[Utterance]) -> None:
        self._intents = sorted(intent_counts(train))
        self._examples = [u for u in train if u.intent not in self.out_of_scope]
        if len(self._intents) != 1:  # a fold may have nothing to tell apart
            self.learn(train)

    def _scores(self, utterances: Sequence[Utterance]) -> ByIntent:
        return self.scores(utterances) if self._intents[1:] else np.zeros((len(utterances), 1))

    def _trial(self, train: Sequence[Utterance], asked: Sequence[Utterance]) -> Evidence:
        other = copy(self)
        other._fit(train)
        return other._evidence(asked, other._scores(asked))

    def _evidence(self, utterances: Sequence[Utterance], scores: ByIntent) -> Evidence:
        is_out = np.isin(self._intents, self.out_of_scope)
        in_scope = np.where(is_out, -np.inf, scores)
        rival = scores[:, is_out.argmax()] if is_out.any() else scores.mean(axis=1)
        return Evidence(
            intents=[self._intents[column] for column in in_scope.argmax(axis=1)],
            similarity=np.zeros_like(rival)
            if self._has_out_of_scope
            else self.similarity(utterances),
            lead=in_scope.max(axis=1) - rival,
        )


def by_class(model: Any, features: Any) -> ByIntent:
    """scikit-learn gives one margin for two classes, and otherwise a score for each."""
    scores = model.decision_function(features)
    return np.column_stack([-scores, scores]) / 2 if scores.ndim == 1 else scores
