import keras
import numpy as np
import pytest
import tensorflow as tf

from slotgauge._members.taggers.neural.bigru_layer import BiGruLayer

SENTENCES, WIDTH, HIDDEN = 3, 4, 5


@pytest.mark.parametrize("length", [1, 2, 7])
def test_states_and_gradients_are_those_of_keras(length):
    rng = np.random.default_rng(length)
    ours = BiGruLayer(WIDTH, HIDDEN)
    stock = keras.layers.Bidirectional(
        keras.layers.GRU(HIDDEN, return_sequences=True, reset_after=False)
    )
    stock.build((None, None, WIDTH))
    weights = [rng.normal(scale=0.5, size=weight.shape) for weight in ours.weights]
    ours.set_weights(weights)
    stock.set_weights(weights)
    inputs = tf.constant(rng.normal(size=(length, SENTENCES, WIDTH)), tf.float32)
    emphasis = tf.constant(rng.normal(size=(length, SENTENCES, 2 * HIDDEN)), tf.float32)

    def states_and_gradients(layer, axes):
        with tf.GradientTape() as tape:
            tape.watch(inputs)
            states = tf.transpose(layer(tf.transpose(inputs, axes)), axes)
            cost = tf.reduce_sum(emphasis * states)
        return [states, *tape.gradient(cost, [inputs, *layer.trainable_weights])]

    found = tf.function(states_and_gradients, autograph=False)(ours, [0, 1, 2])
    for own, expected in zip(found, states_and_gradients(stock, [1, 0, 2]), strict=True):
        np.testing.assert_allclose(own, expected, atol=1e-5)


def test_padding_changes_no_state_of_a_word():
    layer, lengths = BiGruLayer(WIDTH, HIDDEN), [1, 6, 4]
    inputs = np.random.default_rng(0).normal(size=(6, SENTENCES, WIDTH)).astype(np.float32)
    together = layer(inputs, tf.constant(lengths)).numpy()
    for column, length in enumerate(lengths):
        alone = layer(inputs[:length, [column]])
        np.testing.assert_allclose(together[:length, [column]], alone, atol=1e-6)
