"""`grammar`: a semantic grammar learned from the corpus, whose parses give the tags."""

from collections.abc import Sequence
from dataclasses import dataclass

from slotgauge._grammar.deriving import derive_schema
from slotgauge._grammar.learner import learn
from slotgauge._grammar.parser import Parser
from slotgauge._grammar.trees import tree_of
from slotgauge._members.taggers.protocol import Prediction, certain
from slotgauge._model.corpus import Utterance
from slotgauge._model.spans import tags_of


@dataclass
class GrammarTagger:
    form: str
    seed: int  # unused: learning draws nothing at random

    def fit(self, train: Sequence[Utterance], dev: Sequence[Utterance]) -> None:
        trees = list(map(tree_of, train))
        self._parser = Parser(learn(derive_schema(trees), trees, self.form))

    def predict(self, utterances: Sequence[Utterance]) -> Prediction:
        parses = (self._parser.parse(utterance.words) for utterance in utterances)
        return certain([tag for tree in parses for tag in tags_of(tree.spans, len(tree.words))])
