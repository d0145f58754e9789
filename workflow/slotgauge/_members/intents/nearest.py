"""How like an utterance is to its nearest example."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.utils.extmath import safe_sparse_dot

_PAIRS_AT_ONCE = 10**7


def nearest_similarity(asked: Any, known: Any) -> NDArray[np.float32]:
    """Return each asked row's greatest cosine with a known row.

    The rows have unit length, and may be dense or sparse.
    """
    step = max(_PAIRS_AT_ONCE // known.shape[0], 1)
    greatest = np.empty(asked.shape[0], np.float32)
    for first in range(0, len(greatest), step):
        cosines = safe_sparse_dot(asked[first : first + step], known.T, dense_output=True)
        greatest[first : first + step] = cosines.max(axis=1)
    return greatest
