import numpy as np
import pytest
from scipy import sparse

from slotgauge._members.boosting.trees import boost


def naive_votes(X, y, rounds, smoothing):
    """Real AdaBoost.MH straight from its definition, on dense arrays."""
    signs = np.where(y[:, None] == np.unique(y), 1.0, -1.0)
    weights, votes = np.full(signs.shape, 1 / signs.size), np.zeros(signs.shape)

    def sums(node):
        return [(weights * (signs == sign))[node].sum(axis=0) for sign in (1, -1)]

    def loss(*nodes):
        return sum(np.sqrt(np.prod(sums(node), axis=0)).sum() for node in nodes)

    def halves(node):
        options = [(node & ~column, node & column) for column in X.T]
        losses = np.array([loss(*option) for option in options])
        first_best = np.flatnonzero(losses <= losses.min() * (1 + 1e-9))[0]
        return options[first_best] if losses.min() < loss(node) * (1 - 1e-7) else (node,)

    for _ in range(rounds):
        leaves = [leaf for half in halves(np.ones(len(y), bool)) for leaf in halves(half)]
        tree = np.zeros(signs.shape)
        for leaf in leaves:
            right, wrong = np.array(sums(leaf)) + smoothing / signs.size
            tree[leaf] = 0.5 * np.log(right / wrong)
        weights *= np.exp(-signs * tree)
        weights /= weights.sum()
        votes += tree
    return votes


@pytest.mark.parametrize("seed", range(6))
def test_votes_equal_a_naive_version(seed):
    rng = np.random.default_rng(seed)
    X = rng.random((150, 20)) < rng.uniform(0.03, 0.5, 20)
    y = (X @ rng.normal(size=(20, 4)) + rng.normal(size=(150, 4))).argmax(axis=1)
    booster = boost(sparse.csr_array(X), y, rounds=40, smoothing=0.5)
    np.testing.assert_allclose(booster.total_votes(X), naive_votes(X, y, 40, 0.5), atol=1e-6)


def test_a_long_run_on_separable_data_stays_finite_and_right():
    X, y = np.tile(np.eye(5), (20, 1)), np.tile(np.arange(5), 20)
    booster = boost(X, y, rounds=3000)
    assert np.isfinite(booster.total_votes(X)).all()
    assert (booster.predict(X) == y).all()


def test_trees_of_depth_two_learn_exclusive_or():
    X = np.array([[0, 0], [0, 1], [1, 0], [1, 1], [1, 1]])
    assert boost(X, X[:, 0] ^ X[:, 1], rounds=5).predict(X).tolist() == [0, 1, 1, 0, 0]
