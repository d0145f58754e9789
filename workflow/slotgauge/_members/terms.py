"""Utterances as sparse rows of terms, such as words and n-grams, counted or weighted by TF-IDF.

The rows equal those of scikit-learn's vectorisers. That library takes longer to import than most
jobs take to run, and it cuts a word into n-grams again wherever the word occurs.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import count
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from slotgauge._model.copies import copy_key
from slotgauge._model.corpus import Utterance

_N_GRAM_LENGTHS = range(2, 6)


class Counts(NamedTuple):
    """`matrix` has a column for each of `terms`, which are sorted."""

    terms: list[str]
    matrix: Any

    def of_terms(self, columns: dict[str, int]) -> Any:
        """Return the matrix with these columns instead. Other terms are dropped."""
        moves = [(old, columns[term]) for old, term in enumerate(self.terms) if term in columns]
        old, new = np.array(moves, np.int32).reshape(-1, 2).T
        shape = (len(self.terms), len(columns))
        return self.matrix @ sparse.csr_array((np.ones(len(old)), (old, new)), shape)


def counted(bags: Iterable[Iterable[str]]) -> Counts:
    """Return a row for each bag of terms."""
    numbers: dict[str, int] = defaultdict(count().__next__)
    found: list[int] = []
    starts = [0]
    for bag in bags:
        found += map(numbers.__getitem__, bag)
        starts.append(len(found))
    terms = sorted(numbers)
    column_of = np.argsort([numbers[term] for term in terms]).astype(np.int32)
    cells = (np.ones(len(found)), column_of[found], np.array(starts, np.int32))
    matrix = sparse.csr_array(cells, shape=(len(starts) - 1, len(terms)))
    matrix.sum_duplicates()
    return Counts(terms, matrix)


def character_n_grams(utterances: Sequence[Utterance]) -> Counts:
    """Count the n-grams within each word, which has a space at either end."""
    words = counted(copy_key(utterance).split() for utterance in utterances)
    n_grams = counted(_n_grams(f" {word} ") for word in words.terms)
    return Counts(n_grams.terms, words.matrix @ n_grams.matrix)


def _n_grams(word: str) -> list[str]:
    return [word[start : start + n] for n in _N_GRAM_LENGTHS for start in range(len(word) - n + 1)]


class TfIdf:
    """A term weighs 1 + log(its count), times its rarity in the examples. A row has length 1."""

    def __init__(
        self, counter: Callable[[Sequence[Utterance]], Counts], examples: Sequence[Utterance]
    ) -> None:
        self._counter, self._examples = counter, len(examples)
        terms, matrix = counter(examples)
        self._columns = {term: column for column, term in enumerate(terms)}
        self._frequencies = np.bincount(matrix.indices, minlength=len(terms))
        self.of_examples = self._weighted(matrix, self._frequencies)

    def rows(self, utterances: Sequence[Utterance]) -> Any:
        """Terms that no example has are ignored."""
        return self._weighted(self._counter(utterances).of_terms(self._columns), self._frequencies)

    def rows_for_cosines(self, utterances: Sequence[Utterance]) -> Any:
        """Terms that no example has count towards a row's length, and so lessen its cosines."""
        terms, matrix = self._counter(utterances)
        frequencies = np.append(self._frequencies, 0)[[self._columns.get(t, -1) for t in terms]]
        return Counts(terms, self._weighted(matrix, frequencies)).of_terms(self._columns)

    def _weighted(self, matrix: Any, frequencies: NDArray[np.intp]) -> Any:
        """The matrix is changed in place, since it can take hundreds of megabytes."""
        rarity = 1 + np.log((1 + self._examples) / (1 + frequencies))
        matrix.sort_indices()
        matrix.data = (1 + np.log(matrix.data)) * rarity[matrix.indices]
        lengths = np.sqrt(matrix.power(2).sum(axis=1))
        matrix.data /= np.repeat(lengths, np.diff(matrix.indptr))
        return matrix
