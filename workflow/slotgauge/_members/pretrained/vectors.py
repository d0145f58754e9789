"""A corpus's pretrained vectors, which are computed once for each different sentence."""

from collections.abc import Sequence
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from slotgauge._model.corpus import Utterance, Words


class Vectors:
    """A row for each word."""

    def __init__(self, sentences: Sequence[Words], table: NDArray[np.float16]) -> None:
        self.table = table
        starts = accumulate(map(len, sentences), initial=0)
        self._first_row = dict(zip(sentences, starts, strict=False))

    def rows(self, words: Words) -> NDArray[np.int64]:
        return self._first_row[words] + np.arange(len(words))


class SentenceVectors:
    """A row of unit length for each sentence."""

    def __init__(self, sentences: Sequence[Words], table: NDArray[np.float16]) -> None:
        self._table = table
        self._rows = {words: row for row, words in enumerate(sentences)}

    def of(self, utterances: Sequence[Utterance]) -> NDArray[np.float32]:
        return self._table[[self._rows[u.words] for u in utterances]].astype(np.float32)
