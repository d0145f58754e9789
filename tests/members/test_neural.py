"""What the Keras taggers share."""

from types import SimpleNamespace

import keras
import numpy as np
import pytest
import tensorflow as tf

from slotgauge._members.registry import entries
from slotgauge._members.taggers.mlp import MlpTagger
from slotgauge._members.taggers.neural.running_mean import REACH, running_sums
from slotgauge._members.taggers.neural.training import FusedAdam, TrainingStep, schedule
from support import said


def test_averaging_changes_the_weights_judged_but_not_the_training():
    weights = {}
    for averaging in (0, 0.5):
        changes = {"epochs": 3, "least_steps": 1, "averaging": averaging}
        tagger = MlpTagger(**entries("taggers")["mlp"].settings("fast") | changes, seed=1)
        tagger.start([said("fly to [New York](city)"), said("thanks a lot")])
        weights[averaging] = [tagger._network.get_weights()[0] for _ in tagger._epochs()]
    first, second, third = weights[0]
    expected = [first, (first + 2 * second) / 3, (first + 2 * second + 3 * third) / 6]
    np.testing.assert_allclose(weights[0.5], expected, atol=1e-6)


def test_a_small_corpus_gets_more_epochs_and_the_rate_rises_and_falls():
    assert schedule(epochs=4, least_steps=1, batches=10).shape == (4, 10)
    rates = schedule(epochs=4, least_steps=95, batches=10)
    assert rates.shape == (10, 10)
    assert rates.argmax() == 10
    assert rates[0, 0] == pytest.approx(0.5 / 10)
    assert rates[-1, -1] == pytest.approx(0.5 / 90)


@pytest.mark.parametrize(("patience", "kept"), [(0, 10), (2, 9)])
def test_only_early_stopping_holds_training_data_out(patience, kept, monkeypatch):
    settings = entries("taggers")["mlp"].settings("fast") | {"patience": patience}
    tagger, sizes = MlpTagger(**settings | {"epochs": 1, "least_steps": 1}, seed=1), []
    start = tagger.start
    monkeypatch.setattr(tagger, "start", lambda train: (sizes.append(len(train)), start(train)))
    tagger.fit([said("to [Oslo](city)")] * 500, [])
    assert sizes == [50 * kept]


@pytest.mark.parametrize("step", [1, -1])
def test_running_sums_equal_those_of_a_loop(step):
    rng = np.random.default_rng(0)
    added, kept = rng.random((2, REACH + 9, 3), np.float32)
    kept[[0, 8, 9]] = 0  # utterances of 8 words, of 1, and of as many as a state reaches
    expected = added.copy()
    for row in range(1, len(added)):
        expected[row] += kept[row] * expected[row - 1]
    found = running_sums(tf.constant(added[::step]), tf.constant(kept[::step]), step)
    np.testing.assert_allclose(found.numpy()[::step], expected, rtol=1e-5)


@pytest.mark.parametrize(("most_norm", "expected"), [(None, 7), (10, 7), (1, 1.4)])
def test_a_step_is_clipped_by_a_norm_that_counts_each_use_of_a_row(most_norm, expected):
    table = keras.Variable(np.zeros(2, "float32"))
    network = SimpleNamespace(variables=[table], trainable_variables=[table])
    network.cost = lambda weights: -tf.reduce_sum(weights * tf.gather(table.value, [1, 1]))
    step = TrainingStep(network, keras.optimizers.SGD(), tf.TensorSpec((2,)), most_norm=most_norm)
    step(1, [3, 4])  # their norm is 5
    np.testing.assert_allclose(table.numpy(), [0, expected], rtol=1e-6)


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
