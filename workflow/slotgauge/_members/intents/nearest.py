"""How like an utterance is to its nearest example."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.feature_extraction.text import HashingVectorizer, TfidfTransformer
from sklearn.pipeline import make_pipeline
from sklearn.utils.extmath import safe_sparse_dot

from slotgauge._model.copies import copy_key
from slotgauge._model.corpus import Utterance

Rows = Any  # dense or sparse, each of unit length

_PAIRS_AT_ONCE = 10**7


def by_spelling(examples: Sequence[Utterance]) -> Callable[[Sequence[Utterance]], Rows]:
    """Character n-grams are hashed, so that those which no example has still lessen a cosine."""
    counts = HashingVectorizer(
        analyzer="char_wb", ngram_range=(2, 5), norm=None, alternate_sign=False, dtype=np.float32
    )
    weights = make_pipeline(counts, TfidfTransformer(sublinear_tf=True))
    weights.fit(list(map(copy_key, examples)))
    return lambda utterances: weights.transform(list(map(copy_key, utterances)))


def nearest_similarity(asked: Rows, known: Rows) -> NDArray[np.float32]:
    """Return each asked row's greatest cosine with a known row."""
    columns = known.T.tocsr() if sparse.issparse(known) else known.T
    step = max(_PAIRS_AT_ONCE // known.shape[0], 1)
    greatest = np.empty(asked.shape[0], np.float32)
    for first in range(0, len(greatest), step):
        cosines = safe_sparse_dot(asked[first : first + step], columns, dense_output=True)
        greatest[first : first + step] = cosines.max(axis=1)
    return greatest
