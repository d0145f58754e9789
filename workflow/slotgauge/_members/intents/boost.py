"""`boost`: AdaBoost.MH on an utterance's words, their pairs and their beginnings."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from slotgauge._members.boosting.trees import boost
from slotgauge._members.context import common_columns
from slotgauge._members.intents.classifier import ByIntent, Classifier
from slotgauge._members.terms import counted
from slotgauge._model.corpus import Utterance
from slotgauge._model.intents import intents_of

_STEM = 4


@dataclass
class BoostClassifier(Classifier):
    rounds: int
    smoothing: float

    def learn(self, train: Sequence[Utterance]) -> None:
        terms, features = counted(map(_features, train))
        kept = common_columns(features, at_least=2)
        self._columns = {terms[old]: new for new, old in enumerate(kept.tolist())}
        intents = list(map(str, intents_of(train)))
        self._trees = boost(features[:, kept], intents, self.rounds, self.smoothing)

    def scores(self, utterances: Sequence[Utterance]) -> ByIntent:
        return self._trees.log_scores(counted(map(_features, utterances)).of_terms(self._columns))


def _features(utterance: Utterance) -> list[str]:
    words = [word.casefold() for word in utterance.words]
    stems = [f"{word[:_STEM]}\t" for word in words if len(word) >= _STEM]
    return [*words, *stems, *map(" ".join, pairwise(["", *words, ""]))]
