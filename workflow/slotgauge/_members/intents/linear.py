"""`linear`: a linear SVM on word and character n-grams."""

from collections.abc import Sequence
from dataclasses import dataclass

from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline, make_union
from sklearn.svm import LinearSVC

from slotgauge._members.intents.classifier import ByIntent, Classifier, by_class
from slotgauge._model.copies import copy_key
from slotgauge._model.corpus import Utterance
from slotgauge._model.intents import intents_of

_LOG_ODDS_OF_A_MARGIN = 4.0


@dataclass
class LinearClassifier(Classifier):
    c: float

    def learn(self, train: Sequence[Utterance]) -> None:
        n_grams = make_union(
            TfidfVectorizer(ngram_range=(1, 2), token_pattern=r"\S+", sublinear_tf=True),
            TfidfVectorizer(ngram_range=(2, 5), analyzer="char_wb", sublinear_tf=True),
        )
        machine = LinearSVC(C=self.c, dual=True, tol=0.05, max_iter=10**5, random_state=0)
        self._model = make_pipeline(n_grams, machine)
        self._model.fit(list(map(copy_key, train)), intents_of(train))

    def margins(self, utterances: Sequence[Utterance]) -> ByIntent:
        return by_class(self._model, list(map(copy_key, utterances)))

    def scores(self, utterances: Sequence[Utterance]) -> ByIntent:
        return _LOG_ODDS_OF_A_MARGIN * self.margins(utterances)
