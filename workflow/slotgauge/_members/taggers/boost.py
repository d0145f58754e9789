"""`boost`: AdaBoost.MH, which names each word's slot on its own."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import softmax

from slotgauge._members.boosting.trees import boost
from slotgauge._members.context import MAX_REACH, Context, beside, common_columns
from slotgauge._members.taggers.spelling import Vocabulary
from slotgauge._model.corpus import Utterance, Words
from slotgauge._model.outputs import Probabilities, SystemOutput
from slotgauge._model.spans import OUTSIDE, slot_of


@dataclass
class BoostTagger:
    rounds: int
    smoothing: float
    window: int
    reach: int  # how far off a word counts as being somewhere to the left or right
    min_count: int
    spelling: bool
    seed: int  # unused: boosting draws nothing at random

    def fit(self, train: Sequence[Utterance], dev: Sequence[Utterance]) -> None:
        features = self.fit_features([utterance.words for utterance in train])
        slots = [slot_of(tag) for utterance in train for tag in utterance.tags]
        self._trees = boost(features, slots, self.rounds, self.smoothing)

    def predict(self, utterances: Sequence[Utterance]) -> SystemOutput:
        sentences = [utterance.words for utterance in utterances]
        probabilities = softmax(self._trees.log_scores(self.features(sentences)), axis=1)
        return from_slots(self._trees.classes.tolist(), probabilities, utterances)

    def fit_features(self, sentences: Sequence[Words]) -> Any:
        self._vocabulary = Vocabulary(sentences, self.spelling)
        features = self._all_features(sentences)
        self._kept = common_columns(features, self.min_count)
        return features[:, self._kept]

    def features(self, sentences: Sequence[Words]) -> Any:
        return self._all_features(sentences)[:, self._kept]

    def _all_features(self, sentences: Sequence[Words]) -> Any:
        context = Context([len(words) for words in sentences])
        words, *spellings = self._vocabulary.ids(sentences).T
        size, *spelling_sizes = self._vocabulary.sizes
        half = min(self.window // 2, MAX_REACH)
        blocks = [context.at(words, size, range(-half, half + 1))]
        blocks.append(context.on_each_side(words, size, self.reach))
        for view, (ids, view_size) in enumerate(zip(spellings, spelling_sizes, strict=True)):
            is_shape = view == 0
            blocks.append(context.at(ids, view_size, (-1, 0, 1) if is_shape else (0,)))
        return beside(blocks)


def from_slots(
    slots: Sequence[str], probabilities: NDArray[np.float64], utterances: Sequence[Utterance]
) -> SystemOutput:
    """Rebuild B and I from runs: a word is inside a span if the word before has the same slot."""
    first = Context([len(utterance.words) for utterance in utterances]).position == 0
    best = probabilities.argmax(axis=1)
    continues = ~first & (best == np.roll(best, 1))
    tags = [
        OUTSIDE if slots[index] == OUTSIDE else f"{'I' if inside else 'B'}-{slots[index]}"
        for index, inside in zip(best, continues, strict=True)
    ]
    before = np.where(first[:, None], 0.0, np.roll(probabilities, 1, axis=0))
    columns = {}
    for slot, now, previous in zip(slots, probabilities.T, before.T, strict=True):
        if slot == OUTSIDE:
            columns[OUTSIDE] = now
        else:
            columns |= {f"B-{slot}": now * (1 - previous), f"I-{slot}": now * previous}
    by_tag = Probabilities(list(columns), np.column_stack(list(columns.values())))
    return SystemOutput.of_tags(utterances, tags, by_tag)
