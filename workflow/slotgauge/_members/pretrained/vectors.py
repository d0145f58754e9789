"""A corpus's pretrained vectors, which are computed once for each different sentence."""

from collections.abc import Sequence
from itertools import accumulate
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from slotgauge._model.corpus import Corpus, Utterance, Words
from slotgauge._model.passages import passages_of, sentences_in


class Vectors:
    """A file with a row for each word. It stays on disk, since a million words have 1.5 GB."""

    def __init__(self, sentences: Sequence[Words], file: Path) -> None:
        self._file, table = file, np.load(file, mmap_mode="r")
        self._header_bytes, self._width, self._dtype = table.offset, table.shape[1], table.dtype
        starts = accumulate(map(len, sentences), initial=0)
        self._first_row = dict(zip(sentences, starts, strict=False))

    def __contains__(self, utterance: Utterance) -> bool:
        return utterance.words in self._first_row

    def of(self, utterances: Sequence[Utterance]) -> NDArray[np.float16]:
        """Return the rows of their words, laid end to end."""
        ends = np.cumsum([len(utterance.words) for utterance in utterances])
        rows = np.empty((ends[-1], self._width), self._dtype)
        # A mapping of the file would keep every row that was ever read in the job's memory.
        with self._file.open("rb") as file:
            for utterance, its_rows in zip(utterances, np.split(rows, ends[:-1]), strict=True):
                file.seek(self._header_bytes + self._first_row[utterance.words] * rows.strides[0])
                file.readinto(its_rows.data)
        return rows


def word_vectors(corpus: Corpus, file: Path) -> Vectors:
    """Open the file that the stage `embed` wrote for this corpus."""
    return Vectors(sentences_in(passages_of(corpus)), file)


class SentenceVectors:
    """A row of unit length for each sentence."""

    def __init__(self, sentences: Sequence[Words], table: NDArray[np.float16]) -> None:
        self._table = table
        self._rows = {words: row for row, words in enumerate(sentences)}

    def of(self, utterances: Sequence[Utterance]) -> NDArray[np.float32]:
        return self._table[[self._rows[u.words] for u in utterances]].astype(np.float32)
