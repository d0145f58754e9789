"""A corpus's word vectors: a row for each word of each different sentence."""

from collections.abc import Sequence
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from slotgauge._model.corpus import Words


class Vectors:
    def __init__(self, sentences: Sequence[Words], table: NDArray[np.float16]) -> None:
        self.table = table
        self._first_row = dict(
            zip(sentences, accumulate(map(len, sentences), initial=0), strict=False)
        )

    def rows(self, sentences: Sequence[Words]) -> NDArray[np.int64]:
        return np.concatenate(
            [self._first_row[words] + np.arange(len(words)) for words in sentences]
        )
