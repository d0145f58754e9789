"""A recurrent layer with no loop, for utterances that are laid end to end."""

import keras
import numpy as np
import tensorflow as tf

from slotgauge._members.taggers.neural.training import Tensor, dense

_DOUBLINGS = 5
REACH = 2**_DOUBLINGS  # a word's state holds this many words on each side, itself included


class RunningMeans(keras.layers.Layer):  # type: ignore[misc]
    """Gated means of the words up to each word, and of those from it on (Bradbury et al. 2017).

    The gates depend on the words and not on the state. So all words are done at once, and nothing
    is padded. That makes it about twice as quick as a GRU.
    """

    def __init__(self, width: int, hidden: int) -> None:
        super().__init__()
        self.directions = [dense((width,), 2 * hidden) for _ in range(2)]
        # From the start, some units have a short memory and others a long one.
        bias = np.concatenate([np.zeros(hidden), np.linspace(-2, 3, hidden)])
        for direction in self.directions:
            direction.layers[-1].bias.assign(bias)
        self.built = True

    def call(self, words: Tensor, is_first: Tensor) -> Tensor:
        is_last, means = tf.roll(is_first, -1, 0), []
        for direction, is_edge, step in zip(
            self.directions, (is_first, is_last), (1, -1), strict=True
        ):
            values, gates = tf.split(direction(words), 2, axis=1)
            kept = tf.sigmoid(gates)
            added = 2 * (1 - kept) * tf.tanh(values)
            means.append(running_sums(added, kept * (1 - is_edge[:, None]), step))
        return tf.concat(means, axis=1)


def running_sums(added: Tensor, kept: Tensor, step: int) -> Tensor:
    """Return `sums[i] = added[i] + kept[i] * sums[i - step]`, over at most `REACH` rows."""
    for doubling in range(_DOUBLINGS):
        if doubling:
            kept *= tf.roll(kept, step * 2 ** (doubling - 1), 0)
        added += kept * tf.roll(added, step * 2**doubling, 0)
    return added
