"""`linear`: a linear SVM on word and character n-grams."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from scipy import sparse
from sklearn.svm import LinearSVC

from slotgauge._members.intents.classifier import ByIntent, Classifier, by_class
from slotgauge._members.terms import Counts, TfIdf, character_n_grams, counted
from slotgauge._model.copies import copy_key
from slotgauge._model.corpus import Utterance
from slotgauge._model.intents import intents_of

_LOG_ODDS_OF_A_MARGIN = 4.0


@dataclass
class LinearClassifier(Classifier):
    c: float

    def learn(self, train: Sequence[Utterance]) -> None:
        self._blocks = [TfIdf(counter, train) for counter in (_words_and_pairs, character_n_grams)]
        features = sparse.hstack([block.of_examples for block in self._blocks], format="csr")
        self._machine = LinearSVC(C=self.c, dual=True, tol=0.05, max_iter=10**5, random_state=0)
        self._machine.fit(features, intents_of(train))

    def margins(self, utterances: Sequence[Utterance]) -> ByIntent:
        features = sparse.hstack([block.rows(utterances) for block in self._blocks], format="csr")
        return by_class(self._machine, features)

    def scores(self, utterances: Sequence[Utterance]) -> ByIntent:
        return _LOG_ODDS_OF_A_MARGIN * self.margins(utterances)


def _words_and_pairs(utterances: Sequence[Utterance]) -> Counts:
    sentences = (copy_key(utterance).split() for utterance in utterances)
    return counted([*words, *map(" ".join, pairwise(words))] for words in sentences)
