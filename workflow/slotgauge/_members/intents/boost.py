"""`boost`: AdaBoost.MH on an utterance's words, their pairs and their beginnings."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from sklearn.feature_extraction.text import CountVectorizer

from slotgauge._members.boosting.classifier import AdaBoostMH
from slotgauge._members.context import common_columns
from slotgauge._members.intents.classifier import ByIntent, Classifier
from slotgauge._model.corpus import Utterance
from slotgauge._model.intents import intents_of

_STEM = 4


@dataclass
class BoostClassifier(Classifier):
    rounds: int
    smoothing: float

    def learn(self, train: Sequence[Utterance]) -> None:
        self._vectoriser = CountVectorizer(analyzer=_features, binary=True)
        features = self._vectoriser.fit_transform(train)
        self._kept = common_columns(features, at_least=2)
        self._booster = AdaBoostMH(self.rounds, self.smoothing)
        self._booster.fit(features[:, self._kept], intents_of(train))

    def scores(self, utterances: Sequence[Utterance]) -> ByIntent:
        return self._booster.log_scores(self._vectoriser.transform(utterances)[:, self._kept])


def _features(utterance: Utterance) -> list[str]:
    words = [word.casefold() for word in utterance.words]
    stems = [f"{word[:_STEM]}\t" for word in words if len(word) >= _STEM]
    return [*words, *stems, *map(" ".join, pairwise(["", *words, ""]))]
