"""`encoder`: a classifier of candidate spans, on the word vectors of a frozen pretrained model."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import tensorflow as tf
from numpy.typing import NDArray

from slotgauge._members.pretrained.vectors import Vectors
from slotgauge._members.taggers.candidates import Candidates, Integers, classes_in
from slotgauge._members.taggers.neural.span_network import SpanNetwork
from slotgauge._members.taggers.neural.training import (
    FusedAdam,
    TrainingStep,
    make_repeatable,
    schedule,
    traced,
)
from slotgauge._members.taggers.usual_tags import RESEMBLANCES, TrainingTags
from slotgauge._model.corpus import Utterance, slots_in
from slotgauge._model.outputs import Probabilities, SystemOutput
from slotgauge._model.spans import OUTSIDE, Span
from slotgauge._model.tasks import word_count
from slotgauge._progress import Progress

_LEAST_BATCHES = 12  # in an epoch; a small corpus gets smaller batches
_WORDS_AT_ONCE = 500  # in a batch of training, unless `batch` allows fewer, and of tagging
_CLASSES_IN_LEAST_STEPS = 20  # more classes get more steps, in proportion
_WORDS_FOR_SCALING = 10_000
_CANDIDATES_AT_ONCE = 100_000


@dataclass
class EncoderTagger:
    hidden: int
    dropout: float
    epochs: int
    least_steps: int  # a small corpus gets more epochs
    batch: int  # the most utterances in a batch
    learning_rate: float
    vectors: Vectors
    seed: int

    _is_shared_by_folds = False

    def make_room_for(self, utterances: Sequence[Utterance]) -> None:
        self._build(utterances)
        self._is_shared_by_folds = True

    def fit(self, train: Sequence[Utterance], dev: Sequence[Utterance]) -> None:
        if not self._is_shared_by_folds:
            self._build(train)
        self._step.forget()
        sample = train[:: word_count(train) // _WORDS_FOR_SCALING + 1]
        self._network.scale_to(self.vectors.of(sample).astype(np.float32))
        self._candidates = Candidates(train, self._classes)
        self._training_tags = TrainingTags(train, self._tags)
        tags = self._training_tags.numbers
        by_word = (_traits(train), *self._training_tags.usual_in_training(), tags)
        words = np.split(np.arange(len(tags)), np.cumsum([len(u.words) for u in train]))
        batches = self._batches_in(train)
        least_steps = self.least_steps * max(1, len(self._classes) / _CLASSES_IN_LEAST_STEPS)
        rates = self.learning_rate * schedule(self.epochs, round(least_steps), batches)
        rng, progress = np.random.default_rng(self.seed), Progress("epoch", len(rates))
        for epoch, its_rates in enumerate(rates, start=1):
            shuffled = np.array_split(rng.permutation(len(train)), batches)
            for indices, rate in zip(shuffled, its_rates, strict=True):
                vectors = self.vectors.of([train[index] for index in indices])
                its_words = np.concatenate([words[index] for index in indices])
                inputs = [array[its_words] for array in by_word]
                self._step(rate, vectors, *inputs, *self._candidates.drawn(indices, rng))
            progress.report(epoch)

    def predict(self, utterances: Sequence[Utterance]) -> SystemOutput:
        batches = min(len(utterances), math.ceil(word_count(utterances) / _WORDS_AT_ONCE))
        spans: list[tuple[Span, ...]] = []
        by_tag = []
        for indices in np.array_split(np.arange(len(utterances)), batches):
            batch = [utterances[index] for index in indices]
            usual_tags = self._training_tags.usual_for(batch)
            states, tags = self._read(self.vectors.of(batch), _traits(batch), *usual_tags)
            spans += self._spans(states, [len(utterance.words) for utterance in batch])
            by_tag.append(tags.numpy())
        return SystemOutput(
            spans, tag_probabilities=Probabilities(self._tags, np.concatenate(by_tag))
        )

    def _build(self, train: Sequence[Utterance]) -> None:
        make_repeatable(self.seed)
        self._classes = classes_in(train)
        self._tags = sorted([OUTSIDE, *(f"{p}-{slot}" for slot in slots_in(train) for p in "BI")])
        width = self.vectors.of(train[:1]).shape[1]
        network = self._network = SpanNetwork(
            width, self.hidden, self.dropout, len(self._classes), len(self._tags)
        )
        pairs, triples = (tf.TensorSpec((None, columns), tf.int64) for columns in (2, 3))
        usual_tags = (tf.TensorSpec((None, RESEMBLANCES), kind) for kind in (tf.int64, tf.float32))
        words = (tf.TensorSpec((None, width), tf.float16), pairs, *usual_tags)
        tags, weights = tf.TensorSpec((None,), tf.int64), tf.TensorSpec((None,))
        # The cost is a sum, so this norm is about 1 for each word.
        self._step = TrainingStep(
            network, FusedAdam(), *words, tags, triples, weights, most_norm=_WORDS_AT_ONCE
        )
        self._read = traced(network.states_and_tags, *words)
        states = tf.TensorSpec(network.tag.input_shape)
        self._classify = traced(network.class_probabilities, states, pairs)

    def _batches_in(self, train: Sequence[Utterance]) -> int:
        wanted = max(word_count(train) / _WORDS_AT_ONCE, len(train) / self.batch, _LEAST_BATCHES)
        return min(math.ceil(wanted), len(train))

    def _spans(self, states: tf.Tensor, lengths: Sequence[int]) -> Iterator[tuple[Span, ...]]:
        extents = self._candidates.within(lengths)
        parts = np.array_split(extents, math.ceil(len(extents) / _CANDIDATES_AT_ONCE))
        by_class: NDArray[np.float32] = np.concatenate([self._classify(states, p) for p in parts])
        first_words = np.cumsum([0, *lengths])
        first_rows = np.searchsorted(extents[:, 0], first_words)
        for first_word, first, stop in zip(first_words, first_rows, first_rows[1:], strict=False):
            yield self._candidates.chosen(extents[first:stop] - first_word, by_class[first:stop])


def _traits(utterances: Sequence[Utterance]) -> Integers:
    """Return each word's case, and whether it is the first."""
    places = (one for utterance in utterances for one in enumerate(utterance.words))
    return np.array([(_case(word), not place) for place, word in places])


def _case(word: str) -> int:
    return 1 if word.islower() else 2 if word.isupper() else 3 if word[:1].isupper() else 0
