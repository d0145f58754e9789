"""A corpus's word vectors: a row for each word of each different sentence."""

from collections.abc import Sequence
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from slotgauge._model.corpus import Words


class Vectors:
    def __init__(self, sentences: Sequence[Words], table: NDArray[np.float16]) -> None:
        self.table = table
        starts = accumulate(map(len, sentences), initial=0)
        self._first_row = dict(zip(sentences, starts, strict=False))

    def rows(self, words: Words) -> NDArray[np.int64]:
        return self._first_row[words] + np.arange(len(words))
