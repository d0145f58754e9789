"""`grammar`: a semantic grammar learned from the corpus, whose parses give the spans."""

from collections.abc import Sequence
from dataclasses import dataclass

from slotgauge._grammar.deriving import derive_schema
from slotgauge._grammar.learner import learn
from slotgauge._grammar.parser import Parser
from slotgauge._grammar.trees import tree_of
from slotgauge._model.corpus import Utterance
from slotgauge._model.outputs import Probabilities, SystemOutput


@dataclass
class GrammarTagger:
    form: str
    seed: int  # unused: learning draws nothing at random

    def fit(self, train: Sequence[Utterance], dev: Sequence[Utterance]) -> None:
        trees = list(map(tree_of, train))
        self._parser = Parser(learn(derive_schema(trees), trees, self.form))

    def predict(self, utterances: Sequence[Utterance]) -> SystemOutput:
        output = SystemOutput([self._parser.parse(u.words).spans for u in utterances])
        return output._replace(tag_probabilities=Probabilities.certain(output.tags(utterances)))
