"""The network of `encoder`. The words of a batch's utterances are laid end to end."""

from collections.abc import Sequence

import keras
import numpy as np
import tensorflow as tf

from slotgauge._members.taggers.neural.running_mean import RunningMeans
from slotgauge._members.taggers.neural.training import Tensor, dense
from slotgauge._members.taggers.usual_tags import RESEMBLANCES

_CASES = 4
_PROJECTION, _SPAN_SIZE = 192, 128
_INPUT_SPREAD = 0.2
_INPUT_DROPOUT, _WORD_DROPOUT, _USUAL_TAG_DROPOUT = 0.3, 0.05, 0.1
_MASKS = 4096
_WIDTH_RANGES = (1, 2, 3, 4, 5, 6, 8, 11, 16, 24, 40)  # each range of widths has its own vector
_BIAS_TO_NONE = 4.0
_WEIGHT_OF_TAGS = 0.5


class SpanNetwork(keras.Model):  # type: ignore[misc]
    """From each word's state, one head classifies candidates and another tags words.

    The tags help it to learn, and give each word's probabilities.
    """

    def __init__(self, width: int, hidden: int, dropout: float, classes: int, tags: int) -> None:
        super().__init__()
        size = _PROJECTION + 2 * hidden
        self.mean, self.scale = (self.add_weight(shape=(width,), trainable=False) for _ in range(2))
        self.drop_inputs = QuickDropout(width, _INPUT_DROPOUT, _WORD_DROPOUT)
        self.project = dense((width,), _PROJECTION)
        self.cases = self.add_weight(shape=(_CASES, _PROJECTION), initializer="zeros")
        self.usual_tags = self.add_weight(
            shape=(tags * RESEMBLANCES, _PROJECTION),
            initializer=keras.initializers.RandomNormal(stddev=0.1),
        )
        self.drop_usual_tags = QuickDropout(RESEMBLANCES, 0, _USUAL_TAG_DROPOUT)
        self.look_around = RunningMeans(_PROJECTION, hidden)
        self.drop_states = QuickDropout(size, dropout)
        self.tag = dense((size,), tags)
        self.as_first, self.as_last = (dense((size,), _SPAN_SIZE) for _ in range(2))
        self.widths = self.add_weight(shape=(len(_WIDTH_RANGES), _SPAN_SIZE), initializer="zeros")
        self.classify = dense((_SPAN_SIZE,), classes, keras.layers.ReLU())
        self.classify.layers[-1].bias.assign(_BIAS_TO_NONE * (np.arange(classes) == 0))
        self.built = True

    def scale_to(self, sample: Tensor) -> None:
        """A pretrained model has a few dimensions far larger than the rest."""
        self.mean.assign(sample.mean(axis=0))
        self.scale.assign(_INPUT_SPREAD / (sample.std(axis=0) + 1e-3))

    def cost(self, *batch: Tensor) -> Tensor:
        """Return the sum over words and candidates.

        A row of `spans` has the start, the end and the class.
        """
        *words, tags, spans, weights = batch
        states = self.drop_states(self._states(words, training=True))
        entropy = tf.nn.sparse_softmax_cross_entropy_with_logits
        of_spans = weights * entropy(spans[:, 2], self._class_scores(states, spans))
        of_tags = entropy(tags, self.tag(states))
        return tf.reduce_sum(of_spans) + _WEIGHT_OF_TAGS * tf.reduce_sum(of_tags)

    def states_and_tags(self, *words: Tensor) -> Tensor:
        states = self._states(words, training=False)
        return states, tf.nn.softmax(self.tag(states))

    def class_probabilities(self, states: Tensor, extents: Tensor) -> Tensor:
        return tf.nn.softmax(self._class_scores(states, extents))

    def _states(self, words: Sequence[Tensor], training: bool) -> Tensor:
        """A row of `traits` has the word's case, and whether it is the first."""
        vectors, traits, usual_tags, shares = words
        scaled = (tf.cast(vectors, tf.float32) - self.mean) * self.scale
        if training:
            scaled, shares = self.drop_inputs(scaled), self.drop_usual_tags(shares)
        numbers = usual_tags * RESEMBLANCES + np.arange(RESEMBLANCES)
        recalled = tf.matmul(shares[:, None], tf.gather(self.usual_tags.value, numbers))[:, 0]
        case = tf.gather(self.cases.value, traits[:, 0])
        own = tf.nn.relu(self.project(scaled) + case + recalled)
        return tf.concat([own, self.look_around(own, tf.cast(traits[:, 1], tf.float32))], axis=1)

    def _class_scores(self, states: Tensor, extents: Tensor) -> Tensor:
        starts, ends = extents[:, 0], extents[:, 1]
        ranges = tf.searchsorted(tf.constant(_WIDTH_RANGES, tf.int64), ends - starts, "right") - 1
        edges = tf.gather(self.as_first(states), starts) + tf.gather(self.as_last(states), ends - 1)
        return self.classify(edges + tf.gather(self.widths.value, ranges))


class QuickDropout(keras.layers.Layer):  # type: ignore[misc]
    """Each row takes one of some fixed masks. Drawing every number would cost a tenth of a step."""

    def __init__(self, width: int, rate: float, of_whole_rows: float = 0) -> None:
        super().__init__()
        draws = np.random.default_rng(0).random((_MASKS, width))
        masks = (draws >= rate) / (1 - rate)
        masks[: round(of_whole_rows * _MASKS)] = 0
        self._masks = tf.constant(masks, tf.float32)
        self.seeds = keras.random.SeedGenerator()
        self.built = True

    def call(self, rows: Tensor) -> Tensor:
        drawn = keras.random.randint(tf.shape(rows)[:1], 0, _MASKS, seed=self.seeds)
        return rows * tf.gather(self._masks, drawn)
