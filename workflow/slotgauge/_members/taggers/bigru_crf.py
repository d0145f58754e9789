"""`bigru-crf`: a bidirectional GRU under a CRF."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import keras
import numpy as np
import tensorflow as tf

from slotgauge._members.taggers.neural.bigru_layer import BiGruLayer
from slotgauge._members.taggers.neural.crf_layer import CrfLayer
from slotgauge._members.taggers.neural.tagger import Integers, NeuralTagger, SummedEmbedding
from slotgauge._members.taggers.neural.training import Tensor, dense


@dataclass
class BiGruCrfTagger(NeuralTagger):
    def network(self, symbols: int, tags: int) -> "RecurrentNetwork":
        return RecurrentNetwork(self, symbols, tags)

    def batches(
        self, ids: Integers, lengths: Sequence[int], size: int, rng: np.random.Generator
    ) -> Iterator[tuple[Integers, Integers]]:
        """Batch sentences of one length, so that nothing is padded."""
        starts = np.cumsum(lengths) - lengths
        batches = []
        for length in np.unique(lengths):
            alike = rng.permutation(starts[np.equal(lengths, length)])
            batches += np.array_split(alike[:, None] + np.arange(length), -(-len(alike) // size))
        for index in rng.permutation(len(batches)):
            yield ids[batches[index]], batches[index]


class RecurrentNetwork(keras.Model):  # type: ignore[misc]
    def __init__(self, settings: BiGruCrfTagger, symbols: int, tags: int) -> None:
        super().__init__()
        self.embed = SummedEmbedding(symbols, settings.embedding)
        self.encode = BiGruLayer(settings.embedding, settings.hidden)
        self.score = dense((2 * settings.hidden,), tags, keras.layers.Dropout(settings.dropout))
        self.crf = CrfLayer(tags)
        self._full_batch = settings.batch if settings.decay else None
        self.built = True

    def call(self, ids: Tensor, training: bool = False) -> Tensor:
        states = self.encode(tf.transpose(self.embed(ids), [1, 0, 2]))
        scores = self.score(tf.reshape(states, [-1, states.shape[2]]), training=training)
        by_position = tf.reshape(scores, [tf.shape(states)[0], -1, scores.shape[1]])
        return tf.transpose(by_position, [1, 0, 2])

    def cost(self, ids: Tensor, tags: Tensor) -> Tensor:
        """A rare length makes a small batch. With `decay`, it counts for no more than its size."""
        costs = -self.crf.log_likelihood(self(ids, training=True), tags)
        return (
            tf.reduce_sum(costs) / self._full_batch if self._full_batch else tf.reduce_mean(costs)
        )

    def best_tags(self, ids: Tensor) -> Tensor:
        return self.crf.best_path(self(ids))

    def probabilities(self, ids: Tensor) -> Tensor:
        return self.crf.marginals(self(ids))
