"""`grammar`: the command of a learned grammar's best parse."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from slotgauge._grammar.deriving import derive_schema
from slotgauge._grammar.learner import learn
from slotgauge._grammar.parser import Parser
from slotgauge._grammar.trees import tree_of
from slotgauge._members.intents.classifier import ByIntent, Classifier
from slotgauge._model.corpus import Utterance

# A parse's score counts much of its evidence several times, so it is too sure as a probability.
_TEMPERATURE = 6.0


@dataclass
class GrammarClassifier(Classifier):
    def learn(self, train: Sequence[Utterance]) -> None:
        trees = list(map(tree_of, train))
        self._parser = Parser(learn(derive_schema(trees), trees))

    def scores(self, utterances: Sequence[Utterance]) -> ByIntent:
        return np.array([self._parser.command_scores(u.words) for u in utterances]) / _TEMPERATURE
