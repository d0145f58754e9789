"""`encoder`: the BiGRU-CRF tagger, which also reads a frozen pretrained encoder's vectors."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import keras
import numpy as np
import tensorflow as tf
from numpy.typing import NDArray

from slotgauge._members.pretrained.vectors import Vectors
from slotgauge._members.taggers.bigru_crf import BiGruCrfTagger, RecurrentNetwork
from slotgauge._members.taggers.neural.tagger import Integers, SummedEmbedding, Tensor
from slotgauge._model.corpus import Words

_PROJECTION = 128
_ROWS_FOR_SCALING = 20_000


@dataclass
class EncoderTagger(BiGruCrfTagger):
    vectors: Vectors

    def network(self, symbols: int, tags: int) -> RecurrentNetwork:
        table = self.vectors.table
        sample = table[:: len(table) // _ROWS_FOR_SCALING + 1].astype(np.float32)
        embed = WithPretrained(SummedEmbedding(symbols, self.embedding), sample)
        return RecurrentNetwork(self, embed, self.embedding + _PROJECTION, tags)

    def extra_ids(self, sentences: Sequence[Words]) -> Integers:
        return self.vectors.rows(sentences)[:, None]

    def inputs(self, ids: Integers) -> tuple[NDArray[Any], ...]:
        """The vectors stay on disk until a batch needs them: a million words have 1.5 GB."""
        return ids[:, :, :-1], self.vectors.table[ids[:, :, -1]]


class WithPretrained(keras.layers.Layer):  # type: ignore[misc]
    """A word's own embedding, beside a projection of its pretrained vector."""

    def __init__(self, spelling: SummedEmbedding, sample: Tensor) -> None:
        super().__init__()
        self.spelling = spelling
        # An encoder has a few dimensions far larger than the rest.
        self._mean, self._scale = sample.mean(axis=0), 0.2 / (sample.std(axis=0) + 1e-3)
        self.project = keras.Sequential(
            [
                keras.Input((sample.shape[1],)),
                keras.layers.Dropout(0.3),
                keras.layers.Dense(_PROJECTION),
            ]
        )
        self.built = True

    def call(self, ids: Tensor, vectors: Tensor, training: bool = False) -> Tensor:
        by_word = tf.cast(tf.reshape(vectors, [-1, len(self._mean)]), tf.float32)
        projected = self.project((by_word - self._mean) * self._scale, training=training)
        projected = tf.reshape(projected, [tf.shape(ids)[0], -1, _PROJECTION])
        return tf.concat([self.spelling(ids), projected], axis=2)
