"""The best paths through a network, whose arcs take whole phrases."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from slotgauge._grammar.skeleton import ANY_WORD, NO_WORDS, Network


class Trellis(NamedTuple):
    """For each [words taken, state]: the best score, the last arc, and how many words it took."""

    score: NDArray[np.float64]
    arc: NDArray[np.int32]
    length: NDArray[np.int32]

    def path(self, network: Network, taken: int) -> Iterator[tuple[int, int, int]]:
        """Yield, last first, the row, start and end of each step of the best path to the end."""
        state = self.score.shape[1] - 1
        while taken or state:
            arc, start = self.arc[taken, state], taken - int(self.length[taken, state])
            yield int(network.row[arc]), start, taken
            taken, state = start, network.source[arc]


@njit(cache=True)
def longest_phrases(table: NDArray[np.float64]) -> NDArray[np.int32]:
    """Return, for each [row, start], the greatest length that has a score."""
    longest = np.zeros(table.shape[:2], np.int32)
    for row, start, length in np.ndindex(table.shape):
        if table[row, start, length] > -np.inf:
            longest[row, start] = length
    return longest


@njit(cache=True)
def search(
    network: Network, table: NDArray[np.float64], reach: NDArray[np.int32], start: int, words: int
) -> Trellis:
    """No phrase is longer than its `reach`. Of paths that tie, the first found is kept."""
    shape = (words + 1, len(network.first_arc) - 1)
    score = np.full(shape, -np.inf)
    arcs, lengths = np.empty(shape, np.int32), np.empty(shape, np.int32)
    score[0, 0] = 0.0
    for taken in range(words + 1):
        for state in range(shape[1]):
            if score[taken, state] == -np.inf:
                continue
            for arc in range(network.first_arc[state], network.first_arc[state + 1]):
                row, target = network.row[arc], network.target[arc]
                longest = (
                    0 if row == NO_WORDS else 1 if row == ANY_WORD else reach[row, start + taken]
                )
                for length in range(network.shortest[arc], min(longest, words - taken) + 1):
                    total = score[taken, state] + network.weight[arc]
                    if row >= 0:
                        total += table[row, start + taken, length]
                    if total > score[taken + length, target] + 1e-9:
                        score[taken + length, target] = total
                        arcs[taken + length, target], lengths[taken + length, target] = arc, length
    return Trellis(score, arcs, lengths)
