"""`mlp`: one hidden layer over the embeddings of a window of words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import keras
import numpy as np
import tensorflow as tf

from slotgauge._members.context import Context
from slotgauge._members.taggers.neural.tagger import (
    PADDING,
    Integers,
    NeuralTagger,
    SummedEmbedding,
)
from slotgauge._members.taggers.neural.training import Tensor, dense


@dataclass
class MlpTagger(NeuralTagger):
    window: int

    def network(self, symbols: int, tags: int) -> "WindowNetwork":
        return WindowNetwork(self, symbols, tags)

    def batches(
        self, ids: Integers, lengths: Sequence[int], size: int, rng: np.random.Generator
    ) -> Iterator[tuple[Integers, Integers]]:
        context, words = Context(lengths), np.arange(len(ids))
        offsets = range(-(self.window // 2), self.window // 2 + 1)
        windows = np.column_stack([context.shifted(words, offset) for offset in offsets])
        padded = np.vstack([ids, np.full_like(ids[0], PADDING)])  # index -1 is past the edge
        order = rng.permutation(words)
        for start in range(0, len(order), size):
            batch = order[start : start + size]
            yield padded[windows[batch]], batch[:, None]


class WindowNetwork(keras.Model):  # type: ignore[misc]
    def __init__(self, settings: MlpTagger, symbols: int, tags: int) -> None:
        super().__init__()
        self.width = settings.window * settings.embedding
        self.embed = SummedEmbedding(symbols, settings.embedding)
        hidden = keras.layers.Dense(settings.hidden, activation="relu")
        self.classify = dense((self.width,), tags, hidden, keras.layers.Dropout(settings.dropout))
        self.built = True

    def call(self, ids: Tensor, training: bool = False) -> Tensor:
        windows = tf.reshape(self.embed(ids), [-1, self.width])
        return self.classify(windows, training=training)[:, None, :]

    def cost(self, ids: Tensor, tags: Tensor) -> Tensor:
        logits = self(ids, training=True)
        return tf.reduce_mean(tf.nn.sparse_softmax_cross_entropy_with_logits(tags, logits))

    def best_tags(self, ids: Tensor) -> Tensor:
        return tf.argmax(self(ids), axis=2)

    def probabilities(self, ids: Tensor) -> Tensor:
        return tf.nn.softmax(self(ids))
