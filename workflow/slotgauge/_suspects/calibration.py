"""A log-linear model of each row's label, fitted to the labels under audit.

It allows for a small share of them to be noise. A row has a few candidates, the given label first.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import log_softmax

from slotgauge._members.context import Integers
from slotgauge._model.outputs import Probabilities

Floats = NDArray[np.floating]

_CANDIDATES = 8
_PULL_TO_MEAN = 20.0  # keeps a small corpus near the plain geometric mean of the members
_MOST_WORDS_FITTED = 40_000


def candidates_of(
    members: Sequence[Probabilities], labels: Sequence[str], given: Integers, *always: str
) -> Integers:
    """Return the given label of each row, then those named `always`, then the likeliest."""
    chunks = []
    for start in range(0, len(given), _MOST_WORDS_FITTED):
        words = slice(start, start + _MOST_WORDS_FITTED)
        total = np.zeros((len(given[words]), len(labels)), dtype=np.float32)
        for member in members:
            total[:, list(map(labels.index, member.labels))] += member.table[words]
        total[:, list(map(labels.index, always))] += len(members)
        total[np.arange(len(total)), given[words]] = np.inf
        chunks.append(np.argsort(-total, axis=1, kind="stable")[:, :_CANDIDATES].copy())
    return np.vstack(chunks)


def probabilities_of(member: Probabilities, labels: Sequence[str], candidates: Integers) -> Floats:
    own = {label: column for column, label in enumerate(member.labels)}
    columns = np.array([own.get(label, -1) for label in labels])[candidates]
    return np.take_along_axis(member.table, columns, axis=1).astype("f4") * (columns >= 0)


def fit_weights(features: Floats, start: Floats, noise: float) -> Floats:
    """`features` is by row, candidate and feature. The first candidate is the given label."""
    features = features[:: len(features) // _MOST_WORDS_FITTED + 1]
    words, candidates, size = features.shape
    flat = features.reshape(-1, size).astype(np.float64)

    def cost(weights: Floats) -> tuple[float, Floats]:
        p = np.exp(log_softmax((flat @ weights).reshape(words, candidates), axis=1))
        given = p[:, :1]
        slopes = (p - (np.arange(candidates) == 0)) * given / (given + noise)
        pull = _PULL_TO_MEAN * (weights - start)
        value = pull @ (weights - start) / 2 - np.log(given + noise).sum()
        return value, slopes.ravel() @ flat + pull

    return minimize(cost, start, jac=True, method="L-BFGS-B", options={"maxiter": 150}).x
