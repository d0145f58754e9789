"""`encoder`: a classifier of candidate spans, on the word vectors of a frozen pretrained model."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import keras
import numpy as np
import tensorflow as tf
from numpy.typing import NDArray

from slotgauge._members.pretrained.vectors import Vectors
from slotgauge._members.taggers.candidates import Candidates, Integers, classes_in
from slotgauge._members.taggers.neural.bigru_layer import BiGruLayer
from slotgauge._members.taggers.neural.training import (
    FusedAdam,
    Tensor,
    TrainingStep,
    dense,
    make_repeatable,
    traced,
)
from slotgauge._model.corpus import Utterance, slots_in
from slotgauge._model.outputs import Probabilities, SystemOutput
from slotgauge._model.spans import OUTSIDE
from slotgauge._progress import Progress

_WARM_UP = 0.1  # the share of the steps in which the learning rate rises
_LEAST_BATCHES = 12  # in an epoch; a small corpus gets smaller batches
_PROJECTION, _SPAN_SIZE = 192, 128
_INPUT_DROPOUT = 0.3
_WIDTH_RANGES = (1, 2, 3, 4, 5, 6, 8, 11, 16, 24, 40)  # each range of widths has its own vector
_BIAS_TO_NONE = 4.0
_ROWS_FOR_SCALING = 20_000
_CANDIDATES_AT_ONCE = 100_000


@dataclass
class EncoderTagger:
    hidden: int
    dropout: float
    epochs: int
    least_steps: int  # a small corpus gets more epochs
    batch: int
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
        self._candidates = Candidates(train, self._classes)
        rng = np.random.default_rng(self.seed)
        size = min(self.batch, math.ceil(len(train) / _LEAST_BATCHES))
        batches = math.ceil(len(train) / size)
        epochs = max(self.epochs, math.ceil(self.least_steps / batches))
        steps = epochs * batches
        shares = np.interp(np.arange(steps) + 0.5, [0, _WARM_UP * steps, steps], [0, 1, 0])
        usual_words = sum(len(utterance.words) for utterance in train) / batches
        progress = Progress("epoch", epochs)
        for epoch, rates in enumerate(self.learning_rate * shares.reshape(epochs, -1), start=1):
            alike = _by_length(train, rng.permutation(len(train)), size)
            for number, rate in zip(rng.permutation(batches), rates, strict=True):
                self._step.optimizer.learning_rate = rate
                self._train_on([train[index] for index in alike[number]], usual_words, rng)
            progress.report(epoch)

    def predict(self, utterances: Sequence[Utterance]) -> SystemOutput:
        spans, by_tag = {}, {}
        for indices in _by_length(utterances, np.arange(len(utterances)), self.batch):
            batch = [utterances[index] for index in indices]
            states, tags = (one.numpy() for one in self._read(self._inputs(batch)))
            for row, (index, utterance) in enumerate(zip(indices, batch, strict=True)):
                length = len(utterance.words)
                extents = self._candidates.within(length)
                parts = np.array_split(extents, math.ceil(len(extents) / _CANDIDATES_AT_ONCE))
                by_class = np.concatenate([self._classify(states[:, row], one) for one in parts])
                spans[index] = self._candidates.chosen(extents, by_class)
                by_tag[index] = tags[:length, row]
        order = range(len(utterances))
        table = np.concatenate([by_tag[index] for index in order])
        return SystemOutput(
            [spans[index] for index in order], tag_probabilities=Probabilities(self._tags, table)
        )

    def _build(self, train: Sequence[Utterance]) -> None:
        make_repeatable(self.seed)
        self._classes = classes_in(train)
        self._tags = sorted([OUTSIDE, *(f"{p}-{slot}" for slot in slots_in(train) for p in "BI")])
        table = self.vectors.table
        sample = table[:: len(table) // _ROWS_FOR_SCALING + 1].astype(np.float32)
        network = SpanNetwork(self, sample, len(self._classes), len(self._tags))
        by_word, numbers = tf.TensorSpec((None, None), tf.int64), tf.TensorSpec((None,), tf.int64)
        vectors = tf.TensorSpec((None, None, table.shape[1]), tf.float16)
        extents, states = tf.TensorSpec((None, 2), tf.int64), tf.TensorSpec((None, 2 * self.hidden))
        inputs = vectors, by_word, numbers
        tags = by_word, tf.TensorSpec((None, None))
        spans = extents, numbers, tf.TensorSpec((None,))
        optimizer = FusedAdam(self.learning_rate, global_clipnorm=1.0)
        self._step = TrainingStep(network, optimizer, inputs, tags, spans)
        self._read = traced(network.states_and_tags, inputs)
        self._classify = traced(network.class_probabilities, states, extents)

    def _inputs(self, batch: Sequence[Utterance]) -> tuple[NDArray[Any], ...]:
        """The vectors stay on disk until a batch needs them: a million words have 1.5 GB."""
        rows = _padded([self.vectors.rows(utterance.words) for utterance in batch])
        cases = _padded([list(map(_case, utterance.words)) for utterance in batch])
        return self.vectors.table[rows], cases, np.array([len(u.words) for u in batch])

    def _train_on(
        self, batch: Sequence[Utterance], usual_words: float, rng: np.random.Generator
    ) -> None:
        """Every word weighs the same, whether its batch has short utterances or long ones."""
        _, _, lengths = inputs = self._inputs(batch)
        tags = _padded([np.searchsorted(self._tags, utterance.tags) for utterance in batch])
        is_word = np.arange(len(tags))[:, None] < lengths
        extents, classes, weights = zip(
            *(self._candidates.drawn(utterance, rng) for utterance in batch), strict=True
        )
        end_to_end = np.concatenate([one + row * len(tags) for row, one in enumerate(extents)])
        self._step(
            inputs,
            (tags, (is_word / usual_words).astype(np.float32)),
            (end_to_end, np.concatenate(classes), np.concatenate(weights) / usual_words),
        )


class SpanNetwork(keras.Model):  # type: ignore[misc]
    """A BiGRU, from whose states one head classifies candidates and another tags words.

    The tags help it to learn, and give each word's probabilities. Arrays by word have the shape
    (words, utterances, ...).
    """

    def __init__(self, settings: EncoderTagger, sample: Tensor, classes: int, tags: int) -> None:
        super().__init__()
        # An encoder has a few dimensions far larger than the rest.
        self._mean, self._scale = sample.mean(axis=0), 0.2 / (sample.std(axis=0) + 1e-3)
        self.project = dense(sample.shape[1:], _PROJECTION, keras.layers.Dropout(_INPUT_DROPOUT))
        self.cases = self.add_weight(shape=(4, _PROJECTION), initializer="zeros")
        self.encode = BiGruLayer(_PROJECTION, settings.hidden)
        self.dropout = keras.layers.Dropout(settings.dropout)
        self.tag = dense((2 * settings.hidden,), tags)
        self.as_first, self.as_last = (dense((2 * settings.hidden,), _SPAN_SIZE) for _ in range(2))
        self.widths = self.add_weight(shape=(len(_WIDTH_RANGES), _SPAN_SIZE), initializer="zeros")
        self.classify = dense((_SPAN_SIZE,), classes, keras.layers.ReLU())
        self.classify.layers[-1].bias.assign(_BIAS_TO_NONE * (np.arange(classes) == 0))
        self.built = True

    def cost(self, inputs: Tensor, tags: Tensor, spans: Tensor) -> Tensor:
        """`spans` number the words of the padded utterances, laid end to end."""
        states = self.dropout(self._states(inputs, training=True), training=True)
        end_to_end = tf.reshape(tf.transpose(states, [1, 0, 2]), [-1, states.shape[2]])
        extents, *targets = spans
        of_spans = _cross_entropy(self._class_scores(end_to_end, extents), *targets)
        return of_spans + _cross_entropy(_by_word(self.tag, states), *tags)

    def states_and_tags(self, inputs: Tensor) -> Tensor:
        states = self._states(inputs, training=False)
        return states, tf.nn.softmax(_by_word(self.tag, states))

    def class_probabilities(self, states: Tensor, extents: Tensor) -> Tensor:
        return tf.nn.softmax(self._class_scores(states, extents))

    def _states(self, inputs: Tensor, training: bool) -> Tensor:
        vectors, cases, lengths = inputs
        scaled = (tf.cast(vectors, tf.float32) - self._mean) * self._scale
        words = _by_word(self.project, scaled, training) + _rows(self.cases, cases)
        return self.encode(words, lengths)

    def _class_scores(self, states: Tensor, extents: Tensor) -> Tensor:
        starts, ends = extents[:, 0], extents[:, 1]
        ranges = tf.searchsorted(tf.constant(_WIDTH_RANGES, tf.int64), ends - starts, "right") - 1
        edges = _rows(self.as_first(states), starts) + _rows(self.as_last(states), ends - 1)
        return self.classify(edges + _rows(self.widths, ranges))


def _by_word(layer: Any, inputs: Tensor, training: bool = False) -> Tensor:
    """One product for all words is quicker than one for each position."""
    outputs = layer(tf.reshape(inputs, [-1, inputs.shape[2]]), training=training)
    return tf.reshape(outputs, [tf.shape(inputs)[0], -1, outputs.shape[1]])


def _rows(table: Tensor, numbers: Tensor) -> Tensor:
    # Adding zero makes the gradient dense. Clipping gets the norm of a sparse one wrong.
    return tf.gather(table + 0.0, numbers)


def _cross_entropy(scores: Tensor, targets: Tensor, weights: Tensor) -> Tensor:
    return tf.reduce_sum(weights * tf.nn.sparse_softmax_cross_entropy_with_logits(targets, scores))


def _case(word: str) -> int:
    return 1 if word.islower() else 2 if word.isupper() else 3 if word[:1].isupper() else 0


def _padded(columns: Sequence[Any]) -> Integers:
    table = np.zeros((max(map(len, columns)), len(columns)), np.int64)
    for number, column in enumerate(columns):
        table[: len(column), number] = column
    return table


def _by_length(utterances: Sequence[Utterance], order: Integers, size: int) -> list[list[int]]:
    """Batch the utterances' indices by length, so that little is padded. `order` breaks ties."""
    indices = sorted(order.tolist(), key=lambda index: len(utterances[index].words))
    return [indices[first : first + size] for first in range(0, len(indices), size)]
