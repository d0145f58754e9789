"""`grammar`: the command of a learned grammar's best parse."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from slotgauge._grammar.deriving import derive_schema
from slotgauge._grammar.learner import learn
from slotgauge._grammar.parser import Parser
from slotgauge._grammar.trees import tree_of
from slotgauge._members.intents.scores import from_scores
from slotgauge._members.taggers.protocol import Prediction
from slotgauge._model.corpus import Utterance

# A parse's score counts much of its evidence several times, so it is too sure as a probability.
_TEMPERATURE = 6.0


@dataclass
class GrammarClassifier:
    def fit(self, train: Sequence[Utterance]) -> None:
        trees = list(map(tree_of, train))
        self._grammar = learn(derive_schema(trees), trees)

    def predict(self, utterances: Sequence[Utterance]) -> Prediction:
        parser = Parser(self._grammar)
        scores = np.array([parser.command_scores(utterance.words) for utterance in utterances])
        return from_scores([frame.name for frame in self._grammar.commands], scores / _TEMPERATURE)
