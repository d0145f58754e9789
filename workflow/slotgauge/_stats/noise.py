"""Estimates for a whole test set, from a stratified sample of it that was reviewed."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import betaincinv

from slotgauge._stats.resampling import LEVEL, Floats, Interval
from slotgauge._stats.units import Numbers

Flags = NDArray[np.bool_]

_DRAWS = 2000
_PRIOR = 0.25  # wrong and right utterances imagined in each stratum, so that none has no variance


class Sample(NamedTuple):
    """`strata` has the stratum of each utterance reviewed, and `sizes` each stratum's size."""

    strata: Numbers
    sizes: Numbers

    @property
    def counts(self) -> Numbers:
        return np.bincount(self.strata, minlength=len(self.sizes))

    @property
    def has_every_stratum(self) -> bool:
        return bool(self.counts[self.sizes > 0].all())

    @property
    def weights(self) -> Floats:
        """How many utterances each one stands for."""
        return self.sizes[self.strata] / self.counts[self.strata]


def share_wrong(sample: Sample, is_wrong: Flags) -> Interval:
    """Return a percentage with its 95% interval. The sample must have every stratum.

    The interval is binomial, for the size of plain sample that would be as precise (Korn and
    Graubard 1998). It lies between Jeffreys's, which covers too seldom, and Clopper and Pearson's.
    """
    counts, sizes, population = sample.counts.clip(1), sample.sizes, sample.sizes.sum()
    wrong = np.bincount(sample.strata, is_wrong, len(sizes))
    share = float(sample.weights @ is_wrong / population)
    smoothed = (wrong + _PRIOR) / (counts + 2 * _PRIOR)
    unread = (sizes - sample.counts) / sizes.clip(1)
    variance = np.sum((sizes / population) ** 2 * unread * smoothed * (1 - smoothed) / counts)
    least, most = wrong.sum() / population, 1 - (~is_wrong).sum() / population
    if not variance:
        return Interval(100 * share, 100 * share, 100 * share)
    centre = sizes @ smoothed / population
    effective = centre * (1 - centre) / variance
    hits, misses = effective * share, effective * (1 - share)
    low = betaincinv(hits + 0.25, misses + 0.75, LEVEL / 2)
    high = betaincinv(hits + 0.75, misses + 0.25, 1 - LEVEL / 2)
    return Interval(
        100 * share, 100 * min(max(low, least), share), 100 * max(min(high, most), share)
    )


def plausible_weights(sample: Sample, is_wrong: Flags, rng: np.random.Generator) -> Floats:
    """Return many rows of weights: the Bayesian bootstrap of the utterances that were not read.

    A stratum may hold a few errors like those of the others, even if none of its own was drawn.
    With a count of one for each of n utterances, the variance would be (n - 1) / (n + 2) of the
    true one. Counts that sum to n - 3 make up for that.
    """
    weights = np.ones((_DRAWS, len(sample.strata)))
    borrowed = 0.5 / np.where(is_wrong, is_wrong.sum(), (~is_wrong).sum())
    for stratum, (size, read) in enumerate(zip(sample.sizes, sample.counts, strict=True)):
        own = (sample.strata == stratum) * max(read - 3, read / 2) / max(read, 1)
        chances, unread = rng.dirichlet(own + borrowed, _DRAWS), size - read
        weights += rng.multinomial(unread, chances / chances.sum(axis=1, keepdims=True))
    return weights


def corrected_f1(totals: Numbers, changes: Numbers, weights: Floats) -> Floats:
    """Return the F1 of known span counts, once the sample's weighted changes are added to them."""
    correct, predicted, reference = (totals + weights @ changes).T
    return np.clip(200 * correct / np.maximum(predicted + reference, 1), 0, 100)
