"""What the Keras taggers share."""

import keras
import numpy as np
import pytest
import tensorflow as tf

from slotgauge._members.registry import entries
from slotgauge._members.taggers.mlp import MlpTagger
from slotgauge._members.taggers.neural.training import FusedAdam
from support import said


def test_averaging_changes_the_weights_judged_but_not_the_training():
    weights = {}
    for averaging in (0, 0.5):
        changes = {"epochs": 3, "averaging": averaging}
        tagger = MlpTagger(**entries("taggers")["mlp"].settings("fast") | changes, seed=1)
        tagger.start([said("fly to [New York](city)"), said("thanks a lot")])
        weights[averaging] = [tagger._network.get_weights()[0] for _ in tagger._epochs()]
    first, second, third = weights[0]
    expected = [first, (first + 2 * second) / 3, (first + 2 * second + 3 * third) / 6]
    np.testing.assert_allclose(weights[0.5], expected, atol=1e-6)


@pytest.mark.parametrize("lazy", [False, True])
def test_fused_adam_takes_the_steps_of_keras_adam(lazy):
    ends = []
    for optimizer in (FusedAdam(0.01, lazy), keras.optimizers.Adam(0.01)):
        table = keras.Variable(np.arange(6, dtype="float32").reshape(3, 2))
        for _ in range(5):
            with tf.GradientTape() as tape:
                cost = tf.reduce_sum(tf.gather(table.value, [0, 1, 1, 2]) ** 2)
            gradient = tape.gradient(cost, table)
            fused = isinstance(optimizer, FusedAdam)
            optimizer.apply([gradient if fused else tf.convert_to_tensor(gradient)], [table])
        ends.append(table.numpy())
    np.testing.assert_allclose(*ends, atol=1e-5)
