"""Estimates for a whole test set, from a stratified sample of it that was reviewed."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import betaincinv, stdtrit

from slotgauge._stats.resampling import LEVEL, Floats, Interval
from slotgauge._stats.units import Numbers

Flags = NDArray[np.bool_]

_IMAGINED = 0.5  # wrong utterances imagined in each stratum, for the scores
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


class Corrected(NamedTuple):
    """A figure as it would be with right labels, and what each reviewed utterance did to it.

    `one_label` is what a single label is worth. All three are in points.
    """

    value: float
    effects: Floats
    one_label: float

    def minus(self, other: "Corrected") -> "Corrected":
        one_label = max(self.one_label, other.one_label)
        return Corrected(self.value - other.value, self.effects - other.effects, one_label)

    def interval(self, sample: Sample, is_wrong: Flags, least: float = 0) -> Interval:
        """Student's interval for a stratified sample.

        A stratum may hold errors though none of them was drawn. So each is imagined to have a
        little of one more, as large as those found in any, and at least one label.
        """
        counts, strata = sample.counts.clip(1), sample.strata
        means = np.bincount(strata, self.effects, len(counts)) / counts
        squares = np.bincount(strata, (self.effects - means[strata]) ** 2, len(counts))
        usual_square = max(
            float(self.effects @ self.effects) / max(int(is_wrong.sum()), 1), self.one_label**2
        )
        variances = (squares + _IMAGINED * usual_square) / (counts - 1).clip(1)
        variance = np.sum(sample.sizes * (sample.sizes - sample.counts) * variances / counts)
        margin = stdtrit(is_wrong.sum() + len(counts), 1 - LEVEL / 2) * np.sqrt(variance)
        low, high = np.clip([self.value - margin, self.value + margin], least, 100).tolist()
        return Interval(self.value, low, high)


def corrected_f1(totals: Numbers, changes: Numbers, sample: Sample) -> Corrected:
    """`totals` are the known counts of spans, and `changes` what each review does to them."""
    correct, predicted, reference = totals + sample.weights @ changes
    spans = max(predicted + reference, 1)
    f1 = float(np.clip(200 * correct / spans, 0, 100))
    return Corrected(f1, changes @ np.array([200, -f1, -f1]) / spans, 200 / spans)
