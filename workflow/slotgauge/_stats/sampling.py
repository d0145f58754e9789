"""A random sample of utterances that takes more of them where suspicion is high.

Utterances are ordered by suspicion and cut into strata. A sheet records only each row's turn, so
changing a constant here needs a new version of its keys.
"""

import numpy as np
from numpy.typing import NDArray

from slotgauge._stats.units import Numbers

# Where each stratum ends, as a share of the utterances, and how densely it is sampled.
_ENDS = (0.08, 0.2, 0.4, 0.7, 1.0)
_DENSITIES = (2.0, 1.7, 1.3, 0.9, 0.6)


def stratum_sizes(population: int) -> Numbers:
    return np.diff(np.round(np.multiply([0, *_ENDS], population))).astype(np.int64)


def stratum_of_each_turn(population: int, size: int) -> Numbers:
    """The strata take turns, so that a review that stops early is still a sound, smaller sample."""
    sizes = stratum_sizes(population)
    strata = np.repeat(np.arange(len(sizes)), sizes)
    due = np.concatenate(
        [(np.arange(n) + 0.5) / (n * density) for n, density in zip(sizes, _DENSITIES, strict=True)]
    )
    return strata[np.argsort(due, kind="stable")][:size]


def draw(suspicion: NDArray[np.floating], size: int, rng: np.random.Generator) -> Numbers:
    """Return the utterances in their turns."""
    sizes, turns = stratum_sizes(len(suspicion)), stratum_of_each_turn(len(suspicion), size)
    strata = np.split(np.argsort(-suspicion, kind="stable"), np.cumsum(sizes)[:-1])
    drawn = np.empty(len(turns), np.int64)
    for stratum, members in enumerate(strata):
        is_its_turn = turns == stratum
        drawn[is_its_turn] = rng.permutation(members)[: is_its_turn.sum()]
    return drawn
