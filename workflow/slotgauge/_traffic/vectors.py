"""Sentences as vectors of unit length, whose product says how similar two of them are."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.feature_extraction.text import HashingVectorizer, TfidfTransformer
from sklearn.preprocessing import normalize

from slotgauge._model.corpus import Words

Vectors = NDArray[np.float32]

_N_GRAMS, _WIDTH = 2**20, 512
_WEIGHT_OF_MEANING = 0.7  # the spelling has the rest
_ROWS_AT_ONCE = 5000


def vectors_of(sentences: Sequence[Words], pretrained: NDArray[np.floating] | None) -> Vectors:
    """Join each sentence's character n-grams with its pretrained vector, if it has one."""
    if pretrained is None:
        return _spelling(sentences)
    vectors = np.hstack([_spelling(sentences), pretrained], dtype=np.float32)
    vectors[:, :_WIDTH] *= np.sqrt(1 - _WEIGHT_OF_MEANING)
    vectors[:, _WIDTH:] *= np.sqrt(_WEIGHT_OF_MEANING)
    return vectors


def _spelling(sentences: Sequence[Words]) -> Vectors:
    """Each n-gram is added to one of a few columns, with a random sign, which keeps products."""
    n_grams = HashingVectorizer(
        analyzer="char",
        ngram_range=(3, 5),
        n_features=_N_GRAMS,
        alternate_sign=False,
        norm=None,
        dtype=np.float32,
    )
    counts = n_grams.transform(f" {' '.join(words)} " for words in sentences)
    weighted = TfidfTransformer(sublinear_tf=True).fit(counts).transform(counts, copy=False)
    rng = np.random.default_rng(0)
    signs = rng.choice(np.array([-1, 1], np.float32), _N_GRAMS)
    columns = rng.integers(_WIDTH, size=_N_GRAMS)
    folding = sparse.csr_array((signs, columns, np.arange(_N_GRAMS + 1)))
    vectors = np.empty((len(sentences), _WIDTH), np.float32)
    for start in range(0, len(sentences), _ROWS_AT_ONCE):
        rows = slice(start, start + _ROWS_AT_ONCE)
        vectors[rows] = normalize((weighted[rows] @ folding).toarray())
    return vectors
