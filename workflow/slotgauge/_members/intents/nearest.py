"""How like an utterance is to its nearest example."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from slotgauge._members.terms import TfIdf, character_n_grams
from slotgauge._model.corpus import Utterance

Rows = Any  # dense or sparse, each of unit length

_PAIRS_AT_ONCE = 10**7


def by_spelling(examples: Sequence[Utterance], asked: Sequence[Utterance]) -> NDArray[np.float32]:
    """Return each asked utterance's greatest cosine with an example, by character n-grams."""
    space = TfIdf(character_n_grams, examples)
    rows = (space.rows_for_cosines(asked), space.of_examples)
    return nearest_similarity(*(one.astype(np.float32) for one in rows))


def nearest_similarity(asked: Rows, known: Rows) -> NDArray[np.float32]:
    """Return each asked row's greatest cosine with a known row."""
    columns = known.T.tocsr() if sparse.issparse(known) else known.T
    step = max(_PAIRS_AT_ONCE // known.shape[0], 1)
    greatest = np.empty(asked.shape[0], np.float32)
    for first in range(0, len(greatest), step):
        cosines = asked[first : first + step] @ columns
        dense = cosines.toarray() if sparse.issparse(cosines) else cosines
        greatest[first : first + step] = dense.max(axis=1)
    return greatest
