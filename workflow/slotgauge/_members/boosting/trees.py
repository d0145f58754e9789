"""Real AdaBoost.MH over trees of depth 2 (Schapire and Singer 1999).

Each of a tree's four leaves votes on every class. A feature is present where its value is above
zero, and ties go to the first feature.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import sparse

from slotgauge._members.boosting import kernels
from slotgauge._progress import Progress

# Histograms are rebuilt from the weights at least this often, which clears their rounding errors.
_ROUNDS_BETWEEN_REBUILDS = 100


class Trees(NamedTuple):
    """A row for each tree: its three questions, and each of its four leaves' votes by class."""

    classes: NDArray[Any]  # sorted
    splits: kernels.Indices
    votes: kernels.Floats

    def total_votes(self, X: Any) -> kernels.Floats:
        present = _presence(X)
        return kernels.total_votes(_lists(present), present.shape[1], self.splits, self.votes)

    def predict(self, X: Any) -> NDArray[Any]:
        return self.classes[self.total_votes(X).argmax(axis=1)]

    def log_scores(self, X: Any) -> kernels.Floats:
        """Each vote is read as half a log-odds (Friedman et al. 2000)."""
        return -np.logaddexp(0, -2 * self.total_votes(X))


def boost(X: Any, y: ArrayLike, rounds: int, smoothing: float = 0.5) -> Trees:
    """`smoothing` is added to both weights of a vote, in units of an example's first weight."""
    names, labels = np.unique(np.asarray(y), return_inverse=True)
    classes, present = len(names), _presence(X)
    rows, columns = _lists(present), _lists(present.tocsc())
    weights = _uniform_weights(labels, classes)
    smoothing /= weights.wrong.size
    shape = (present.shape[1], 2, classes)
    overall, part = (kernels.Histogram(np.zeros(shape), np.zeros(shape[0])) for _ in range(2))

    trees = Trees(names, np.empty((rounds, 3), dtype=np.int32), np.empty((rounds, 4, classes)))
    progress, done = Progress("round", rounds), 0
    while done < rounds:
        # The first rounds move the weights most, so they are rebuilt after more often.
        batch = slice(done, done + min(1 + 3 * done, _ROUNDS_BETWEEN_REBUILDS))
        splits, votes = trees.splits[batch], trees.votes[batch]
        done += kernels.grow(rows, columns, weights, overall, part, smoothing, splits, votes)
        progress.report(done)
    return trees


def _presence(X: Any) -> Any:
    """Binarise, and put first the feature that every example has."""
    always = sparse.csr_array(np.ones((X.shape[0], 1), dtype=bool))
    return sparse.hstack([always, sparse.csr_array(X > 0)], format="csr")


def _lists(matrix: Any) -> kernels.Lists:
    return kernels.Lists(*(np.asarray(a, np.int32) for a in (matrix.indptr, matrix.indices)))


def _uniform_weights(labels: NDArray[np.intp], classes: int) -> kernels.Weights:
    weight = 1 / (len(labels) * classes)
    wrong = np.where(labels[:, None] == np.arange(classes), 0.0, weight)
    return kernels.Weights(labels.astype(np.int32), np.full(len(labels), weight), wrong)
