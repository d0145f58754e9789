"""A linear-chain CRF as a Keras layer, for batches of sentences of one length."""

from typing import Any

import keras
import tensorflow as tf

from slotgauge._members.taggers.neural.training import Tensor


class CrfLayer(keras.layers.Layer):  # type: ignore[misc]
    """Scores tag sequences, given emissions of shape (sentences, words, tags).

    There is no padding, hence no mask. The forward and backward passes run on rescaled
    probabilities, so that each step is one matrix product.
    """

    def __init__(self, tags: int) -> None:
        super().__init__()
        self.transitions = self.add_weight(shape=(tags, tags), initializer="zeros")
        self.start = self.add_weight(shape=(tags,), initializer="zeros")
        self.end = self.add_weight(shape=(tags,), initializer="zeros")
        self.built = True

    def log_likelihood(self, emissions: Tensor, tags: Tensor) -> Tensor:
        scores, transitions = self._scores(emissions), tf.convert_to_tensor(self.transitions)
        steps = tags[:, :-1] * transitions.shape[0] + tags[:, 1:]
        chosen = tf.one_hot(tf.transpose(tags), transitions.shape[0])
        path = tf.reduce_sum(scores * chosen, axis=[0, 2])
        path += tf.reduce_sum(tf.gather(tf.reshape(transitions, [-1]), steps), axis=1)
        return path - _log_partition(scores, transitions)

    def marginals(self, emissions: Tensor) -> Tensor:
        _, forward, backward, _ = _forward_backward(self._scores(emissions), self.transitions)
        return tf.transpose(forward * backward, [1, 0, 2])

    def best_path(self, emissions: Tensor) -> Tensor:
        scores, transitions = self._scores(emissions), tf.convert_to_tensor(self.transitions)
        into = tf.transpose(transitions)

        def extend(best: Tensor, word: Tensor) -> Tensor:
            return word + tf.reduce_max(best[:, None, :] + into, axis=2)

        def step_back(following: Tensor, best: Tensor) -> Tensor:
            return tf.argmax(best + tf.gather(into, following), axis=1)

        best = _scan(extend, scores[0], scores[1:])
        path = _scan(step_back, tf.argmax(best[-1], axis=1), best[:-1][::-1])
        return tf.transpose(path[::-1])

    def _scores(self, emissions: Tensor) -> Tensor:
        """Put words first, and add the scores for starting and ending."""
        length = tf.shape(emissions)[1]
        edges = tf.one_hot(0, length)[:, None] * tf.convert_to_tensor(self.start)
        edges += tf.one_hot(length - 1, length)[:, None] * tf.convert_to_tensor(self.end)
        return tf.transpose(emissions, [1, 0, 2]) + edges[:, None, :]


def _scan(step: Any, first: Tensor, inputs: Tensor) -> Tensor:
    """Stack `first` and every state after it. Unlike `tf.scan`, `inputs` may be empty."""
    count = tf.shape(inputs)[0]
    states = tf.TensorArray(first.dtype, count + 1, element_shape=first.shape).write(0, first)

    def body(index: Tensor, state: Tensor, states: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        state = tf.ensure_shape(step(state, inputs[index]), first.shape)
        return index + 1, state, states.write(index + 1, state)

    return tf.while_loop(lambda index, *_: index < count, body, (0, first, states))[2].stack()


def _forward_backward(scores: Tensor, transitions: Tensor) -> tuple[Tensor, Tensor, Tensor, Tensor]:
    """Return log Z, the forward and backward messages, and what each word sends backward."""
    top, top_transition = tf.reduce_max(scores, axis=2), tf.reduce_max(transitions)
    # The floor keeps float32 from losing every path; it is e^-60 of the word's best tag.
    potentials = tf.exp(tf.maximum(scores - top[:, :, None], -60.0))
    moves = tf.exp(transitions - top_transition)

    def normalised(message: Tensor) -> Tensor:
        return message / tf.reduce_sum(message, axis=-1, keepdims=True)

    unscaled = _scan(lambda m, word: (normalised(m) @ moves) * word, potentials[0], potentials[1:])
    totals = tf.reduce_sum(unscaled, axis=2, keepdims=True)
    scaled, moves_back = potentials / totals, tf.transpose(moves)
    last = tf.ones_like(scaled[0])
    backward = _scan(lambda m, word: (m * word) @ moves_back, last, tf.reverse(scaled[1:], [0]))
    backward = tf.reverse(backward, [0])  # many times quicker than a slice with a step of -1
    steps = tf.cast(tf.shape(scores)[0] - 1, scores.dtype)
    log_z = tf.reduce_sum(tf.math.log(totals[:, :, 0]) + top, axis=0) + steps * top_transition
    return log_z, unscaled / totals, backward, scaled * backward


def _log_partition_and_gradient(scores: Tensor, transitions: Tensor) -> tuple[Tensor, Any]:
    """The gradient of log Z is the marginals, which spares differentiating through the loops."""
    log_z, forward, backward, sent = _forward_backward(
        tf.stop_gradient(scores), tf.stop_gradient(transitions)
    )

    def gradient(upstream: Tensor) -> tuple[Tensor, Tensor]:
        weighted = forward * upstream[None, :, None]
        flat = [-1, transitions.shape[0]]
        pairs = tf.matmul(
            tf.reshape(weighted[:-1], flat), tf.reshape(sent[1:], flat), transpose_a=True
        )
        return weighted * backward, pairs * tf.exp(transitions - tf.reduce_max(transitions))

    return log_z, gradient


_log_partition = tf.custom_gradient(_log_partition_and_gradient)
