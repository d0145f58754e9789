"""Sparse features of a word's context, for all the words of many utterances at once.

Words are laid end to end. `ids` gives each an integer below `size`, or -1 for no feature.
"""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

Integers = NDArray[np.int64]

# Features grow with the square of the length, so a word sees no further than this.
MAX_REACH = 50


class Context:
    def __init__(self, lengths: Sequence[int]) -> None:
        self.length: Integers = np.repeat(lengths, lengths)
        starts = np.repeat(np.cumsum(lengths) - lengths, lengths)
        self.position: Integers = np.arange(len(starts)) - starts

    def shifted(self, ids: Integers, offset: int) -> Integers:
        """Return the id of the word `offset` places on, or -1 if there is none."""
        target = self.position + offset
        return np.where((target >= 0) & (target < self.length), np.roll(ids, -offset), -1)

    def at(self, ids: Integers, size: int, offsets: Iterable[int]) -> Any:
        """One feature for each id at each offset."""
        return beside([_one_hot(self.shifted(ids, offset), size) for offset in offsets])

    def on_each_side(self, ids: Integers, size: int, reach: int = MAX_REACH) -> Any:
        """One feature for each id within reach on the left, and one for on the right."""
        offsets = range(1, min(reach, MAX_REACH, int(self.length.max())) + 1)
        sides = [
            sum(_one_hot(self.shifted(ids, sign * offset), size) for offset in offsets)
            for sign in (-1, 1)
        ]
        return beside(sides)


def _one_hot(ids: Integers, size: int) -> Any:
    known = ids >= 0
    starts = np.concatenate([[0], np.cumsum(known)]).astype(np.int32)
    cells = (np.ones(starts[-1], dtype=bool), ids[known].astype(np.int32), starts)
    return sparse.csr_array(cells, shape=(len(ids), size))


def thresholds(values: Integers) -> Any:
    """One feature "at least v" for each value v that occurs, except the smallest."""
    return sparse.csr_array(values[:, None] >= np.unique(values)[1:])


def beside(blocks: Sequence[Any]) -> Any:
    return sparse.hstack(blocks, format="csr")


def common_columns(features: Any, at_least: int) -> Integers:
    """Return the features seen often enough, commonest first to win the booster's ties."""
    counts = np.bincount(features.indices, minlength=features.shape[1])
    kept = np.flatnonzero(counts >= min(at_least, counts.max()))
    return kept[np.argsort(-counts[kept], kind="stable")]
