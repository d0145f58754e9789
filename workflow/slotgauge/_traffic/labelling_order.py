"""The order in which to label messages.

Each next one is that which brings most of the traffic nearer to a labelled example: greedy
facility location. So it is typical of much that training lacks, and unlike those before it. The
least confident messages are often oddities, and teach a small corpus less than random ones do.
"""

import heapq

import numpy as np

from slotgauge._stats.units import Numbers
from slotgauge._traffic.thinning import chances_to_stay
from slotgauge._traffic.vectors import Vectors

_MOST_COMPARED = 5000  # memory grows with its square
_MOST_CHOSEN = 1000  # the rest follow by how far they are from training
# A training example is worth less than a message that is as near, since it may not be real use.
_WORTH_OF_TRAINING = 0.75


def labelling_order(vectors: Vectors, counts: Numbers, nearest: Vectors) -> Numbers:
    """`nearest` is each message's similarity to its nearest training example."""
    chances = chances_to_stay(counts, _MOST_COMPARED)
    pool = np.flatnonzero(np.random.default_rng(0).random(len(counts)) < chances)
    covered = _WORTH_OF_TRAINING * nearest[pool].clip(0)
    chosen = pool[_covering(vectors[pool] @ vectors[pool].T, (counts / chances)[pool], covered)]
    rest = np.argsort(-counts * (1 - nearest), kind="stable")
    return np.concatenate([chosen, rest[~np.isin(rest, chosen)]])


def _covering(similarities: Vectors, weights: np.ndarray, covered: Vectors) -> list[int]:
    """A message's gain only ever falls, so it is worked out again only when it is on top."""

    def entry(row: int) -> tuple[float, int]:
        return -float(np.maximum(similarities[row] - covered, 0) @ weights), row

    waiting, chosen = sorted(map(entry, range(len(weights)))), list[int]()
    while waiting and len(chosen) < _MOST_CHOSEN:
        _, row = heapq.heappop(waiting)
        if waiting and (renewed := entry(row)) > waiting[0]:
            heapq.heappush(waiting, renewed)
        else:
            chosen.append(row)
            covered = np.maximum(covered, similarities[row])
    return chosen
