from itertools import product

import numpy as np
import pytest
import tensorflow as tf
from scipy.special import log_softmax

from slotgauge._members.taggers.neural.crf_layer import CrfLayer

TAGS, SENTENCES = 3, 4


@pytest.fixture(params=[(1, 1), (2, 1), (5, 1), (4, 8)], ids=lambda p: f"length{p[0]}-scale{p[1]}")
def case(request):
    """A layer, emissions, every path, and each path's log probability by enumeration."""
    length, scale = request.param
    rng = np.random.default_rng(length)
    layer = CrfLayer(TAGS)
    layer.set_weights([rng.normal(size=weight.shape) for weight in layer.get_weights()])
    transitions, start, end = layer.get_weights()
    emissions = (scale * rng.normal(size=(SENTENCES, length, TAGS))).astype(np.float32)
    paths = np.array(list(product(range(TAGS), repeat=length)))
    scores = emissions[:, np.arange(length), paths].sum(axis=2) + start[paths[:, 0]]
    scores += transitions[paths[:, :-1], paths[:, 1:]].sum(axis=1) + end[paths[:, -1]]
    return layer, tf.constant(emissions), paths, log_softmax(scores, axis=1)


def test_likelihood(case):
    layer, emissions, paths, expected = case
    for index in range(0, len(paths), 7):
        found = layer.log_likelihood(emissions, tf.constant([paths[index]] * SENTENCES, tf.int64))
        np.testing.assert_allclose(found, expected[:, index], atol=1e-4)


def test_marginals(case):
    layer, emissions, paths, log_probabilities = case
    expected = np.einsum("sp,pwt->swt", np.exp(log_probabilities), np.eye(TAGS)[paths])
    np.testing.assert_allclose(layer.marginals(emissions), expected, atol=1e-5)


def test_best_path(case):
    layer, emissions, paths, log_probabilities = case
    assert (layer.best_path(emissions).numpy() == paths[log_probabilities.argmax(axis=1)]).all()


def test_gradient_is_observed_minus_expected_counts(case):
    layer, emissions, paths, log_probabilities = case
    with tf.GradientTape() as tape:
        tape.watch(emissions)
        total = tf.reduce_sum(layer.log_likelihood(emissions, tf.constant([paths[1]] * SENTENCES)))
    of_emissions, of_transitions = tape.gradient(total, [emissions, layer.transitions])
    surprise, used = np.eye(len(paths))[1] - np.exp(log_probabilities), np.eye(TAGS)[paths]
    np.testing.assert_allclose(of_emissions, np.einsum("sp,pwt->swt", surprise, used), atol=1e-4)
    moves = np.einsum("sp,pwa,pwb->ab", surprise, used[:, :-1], used[:, 1:])
    np.testing.assert_allclose(tf.convert_to_tensor(of_transitions), moves, atol=1e-4)
