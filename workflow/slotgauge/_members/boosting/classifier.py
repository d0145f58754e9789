"""The booster as a scikit-learn classifier."""

from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy.special import log_expit, softmax
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from slotgauge._members.boosting.trees import SMOOTHING, boost


class AdaBoostMH(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Boosted trees of four leaves, each of which votes on every class.

    A feature is present where its value is above zero. `smoothing` is added to both weights of a
    vote, in units of the initial weight 1 / (examples * classes). Ties go to the first feature.
    """

    def __init__(self, rounds: int = 1000, smoothing: float = SMOOTHING) -> None:
        self.rounds = rounds
        self.smoothing = smoothing

    def fit(self, X: Any, y: Any) -> Self:
        X, y = validate_data(self, X, y, accept_sparse="csr")
        check_classification_targets(y)
        self.classes_, labels = np.unique(y, return_inverse=True)
        self.trees_ = boost(X, labels, self.rounds, self.smoothing)
        return self

    def decision_function(self, X: Any) -> NDArray[np.float64]:
        """Return the summed votes: a column a class, or one margin for two classes."""
        votes = self._votes(X)
        return (votes[:, 1] - votes[:, 0]) / 2 if len(self.classes_) == 2 else votes

    def log_scores(self, X: Any) -> NDArray[np.float64]:
        """Each vote is read as half a log-odds (Friedman et al. 2000)."""
        return np.asarray(log_expit(2 * self._votes(X)))

    def predict_proba(self, X: Any) -> NDArray[np.float64]:
        return np.asarray(softmax(self.log_scores(X), axis=1))

    def predict(self, X: Any) -> NDArray[Any]:
        best = self._votes(X).argmax(axis=1)
        return np.asarray(self.classes_[best])

    def _votes(self, X: Any) -> NDArray[np.float64]:
        check_is_fitted(self)
        return self.trees_.total_votes(validate_data(self, X, accept_sparse="csr", reset=False))

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        tags.classifier_tags.poor_score = True  # on continuous features, which it binarises
        return tags
