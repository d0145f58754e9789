"""A bidirectional GRU as a Keras layer."""

from typing import Any

import keras
import tensorflow as tf

from slotgauge._members.taggers.neural.training import Tensor


class BiGruLayer(keras.layers.Layer):  # type: ignore[misc]
    """Keras's `Bidirectional(GRU(reset_after=False))`, on TensorFlow's fused GRU cell.

    Inputs and outputs have the shape (words, sentences, width). `lengths` is needed only if
    sentences are padded at their ends.
    """

    def __init__(self, width: int, hidden: int) -> None:
        super().__init__()
        self.directions = [keras.layers.GRUCell(hidden, reset_after=False) for _ in range(2)]
        for cell in self.directions:
            cell.build((None, width))
        self.built = True

    def call(self, inputs: Tensor, lengths: Tensor = None) -> Tensor:
        def reverse(words: Tensor) -> Tensor:
            if lengths is None:
                return tf.reverse(words, [0])
            return tf.reverse_sequence(words, lengths, seq_axis=0, batch_axis=1)

        onward, back = (_fused_weights(cell) for cell in self.directions)
        backward = reverse(_gru(reverse(inputs), *back))
        return tf.concat([_gru(inputs, *onward), backward], axis=2)


def _fused_weights(cell: Any) -> tuple[Tensor, Tensor, Tensor, Tensor]:
    """Keras keeps the columns as update, reset, candidate. The fused cell wants reset first."""
    kernel = tf.concat([cell.kernel.value, cell.recurrent_kernel.value], axis=0)
    (w_u, w_r, w_c), (b_u, b_r, b_c) = (tf.split(w, 3, axis=-1) for w in (kernel, cell.bias.value))
    return tf.concat([w_r, w_u], axis=1), w_c, tf.concat([b_r, b_u], axis=0), b_c


def _gru_and_gradient(inputs: Tensor, *weights: Tensor) -> tuple[Tensor, Any]:
    """The weights' gradients are one product over all words, not a sum of one for each step."""
    inputs, w_ru, w_c, b_ru, b_c = map(tf.stop_gradient, (inputs, *weights))
    cell = {"w_ru": w_ru, "w_c": w_c, "b_ru": b_ru, "b_c": b_c}
    zeros = tf.zeros([tf.shape(inputs)[1], b_c.shape[0]])

    def step(before: Tensor, word: Tensor) -> Tensor:
        return tuple(tf.raw_ops.GRUBlockCell(x=word, h_prev=before[3], **cell))

    reset, update, candidate, states = tf.scan(step, inputs, (zeros,) * 4)

    def step_back(after: Tensor, word: Tensor) -> Tensor:
        saved = dict(zip(("x", "h_prev", "r", "u", "c"), word[1:], strict=True))
        return tuple(tf.raw_ops.GRUBlockCellGrad(d_h=word[0] + after[1], **saved, **cell))

    def gradient(upstream: Tensor) -> tuple[Tensor, ...]:
        previous = tf.concat([zeros[None], states[:-1]], axis=0)
        words = upstream, inputs, previous, reset, update, candidate
        last = tf.zeros_like(inputs[0]), zeros, zeros, tf.tile(zeros, [1, 2])
        of_inputs, _, of_candidate, of_gates = tf.scan(step_back, words, last, reverse=True)
        return (
            of_inputs,
            _summed_outer(tf.concat([inputs, previous], axis=2), of_gates),
            _summed_outer(tf.concat([inputs, previous * reset], axis=2), of_candidate),
            tf.reduce_sum(of_gates, axis=[0, 1]),
            tf.reduce_sum(of_candidate, axis=[0, 1]),
        )

    return states, gradient


def _summed_outer(left: Tensor, right: Tensor) -> Tensor:
    left, right = (tf.reshape(side, [-1, side.shape[2]]) for side in (left, right))
    return tf.matmul(left, right, transpose_a=True)


_gru = tf.custom_gradient(_gru_and_gradient)
