"""Intervals and tests from counts. Nothing is trained again.

Every standard error comes from the jackknife, which leaves out each unit in turn, and is read with
Student's t. Unlike a bootstrap or a permutation test, that works with as few as three documents.
So few may also agree by luck, so no interval is narrower than if every label were independent.
"""

from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from scipy.special import betaincinv, ndtr, ndtri, stdtr, stdtrit

from slotgauge._stats.units import Units

Floats = NDArray[np.float64]
Counts = NDArray[np.int64]

LEVEL = 0.05


class Share(NamedTuple):
    """A percentage, as each utterance's or word's count of the part and of the whole."""

    parts: NDArray[Any]
    wholes: NDArray[Any]

    @property
    def value(self) -> float:
        return float(_percentage(self.parts.sum(), self.wholes.sum()))

    def without_each_unit(self, units: Units) -> Floats:
        parts, wholes = units.totals(self.parts), units.totals(self.wholes)
        return _percentage(parts.sum() - parts, wholes.sum() - wholes)


class Interval(NamedTuple):
    """A figure and its 95% interval."""

    value: float
    low: float
    high: float

    @classmethod
    def of(cls, row: Any, name: str) -> Self:
        return cls(row[name], row[f"{name}_low"], row[f"{name}_high"])

    def columns(self, name: str) -> dict[str, float]:
        return {name: self.value, f"{name}_low": self.low, f"{name}_high": self.high}


class Estimate(NamedTuple):
    """A percentage of so many `labels`, with its standard error and its degrees of freedom."""

    value: float
    standard_error: float
    freedom: float
    labels: float

    @property
    def least_error(self) -> float:
        """The standard error if every label were independent."""
        return float(np.sqrt(self.value * (100 - self.value) / max(self.labels, 1)))

    @property
    def interval(self) -> Interval:
        """The exact binomial interval, for as many independent labels as would be as precise.

        This is the method of Korn and Graubard (1998).
        """
        if np.isinf(self.standard_error):
            return Interval(self.value, 0.0, 100.0)
        size = self.labels * (ndtri(LEVEL / 2) / stdtrit(self.freedom, LEVEL / 2)) ** 2
        if self.standard_error > self.least_error > 0:
            size *= (self.least_error / self.standard_error) ** 2
        hits, misses = size * self.value / 100, size * (100 - self.value) / 100
        low = betaincinv(hits, misses + 1, LEVEL / 2) if hits else 0
        high = betaincinv(hits + 1, misses, 1 - LEVEL / 2) if misses else 1
        return Interval(self.value, float(100 * low), float(100 * high))


class Gap(NamedTuple):
    """A difference of two percentages. `least_error` would hold if every label were independent."""

    value: float
    standard_error: float
    freedom: float
    least_error: float

    def margin(self, level: float = LEVEL, power: float = 0.5) -> float:
        """Return the gap that a test finds with this power. At 0.5, it is half of the interval."""
        chances = [1 - level / 2, power]
        by_units = stdtrit(self.freedom, chances).sum() * self.standard_error
        return float(max(by_units, ndtri(chances).sum() * self.least_error))

    def interval(self, level: float = LEVEL) -> Interval:
        """It excludes 0 exactly where `p_value` is under the level."""
        margin = self.margin(level)
        return Interval(self.value, max(self.value - margin, -100), min(self.value + margin, 100))

    @property
    def p_value(self) -> float:
        """Of a two-sided test against 0."""
        if not self.value:
            return 1.0
        with np.errstate(divide="ignore"):
            t, z = np.divide(-abs(self.value), [self.standard_error, self.least_error])
        return float(2 * max(stdtr(self.freedom, t), ndtr(z)))


def f1_share(counts: NDArray[Any]) -> Share:
    """F1 is the correct spans' share of the mean of those predicted and those labelled."""
    correct, predicted, reference = counts.T
    return Share(correct, (predicted + reference) / 2)


def estimate(share: Share, units: Units) -> Estimate:
    spread = jackknife(share.without_each_unit(units), units.totals(share.wholes))
    return Estimate(share.value, *spread, units.total_without_copies(share.wholes))


def share_columns(name: str, share: Share, units: Units) -> dict[str, float]:
    """Return a percentage and its interval, as cells of a table's row."""
    return estimate(share, units).interval.columns(name)


def difference(first: Share, second: Share, units: Units) -> Gap:
    """Estimate the first minus the second, where both are counted on the same utterances."""
    without_each_unit = first.without_each_unit(units) - second.without_each_unit(units)
    spread = jackknife(without_each_unit, units.totals(first.wholes + second.wholes))
    return Gap(first.value - second.value, *spread, _least_paired_error(first, second, units))


def jackknife(without_each_unit: Floats, sizes: Floats) -> tuple[float, float]:
    """Return a figure's standard error and degrees of freedom. One unit alone shows no spread."""
    if np.count_nonzero(sizes) < 2:
        return np.inf, 1.0
    standard_error = np.sqrt((len(without_each_unit) - 1) * without_each_unit.var())
    return float(standard_error), max(effective_units(sizes) - 1, 1)


def effective_units(sizes: Floats) -> float:
    """Kish's count: a few large units among many small ones are worth little more than the few."""
    return float(sizes.sum() ** 2 / np.square(sizes).sum()) if sizes.any() else 0.0


def times_as_many(units: float, narrower: float) -> float:
    """Return how many times as many units make an interval so many times narrower."""
    times = np.geomspace(1, narrower**2, 1000)
    widths = stdtrit(np.maximum(times * units - 1, 1), 1 - LEVEL / 2) / np.sqrt(times)
    return float(times[np.abs(widths * narrower - widths[0]).argmin()])


def holm(p_values: Floats) -> Floats:
    """Adjust p-values so that 5% bounds the chance of any false finding among them."""
    order = np.argsort(p_values)
    adjusted = np.maximum.accumulate(p_values[order] * np.arange(len(order), 0, -1))
    return adjusted.clip(max=1)[np.argsort(order)]


def last_level_of_holm(adjusted: Floats) -> float:
    """Return the level at which Holm's tests stopped. Just the findings have a p-value under it."""
    return LEVEL / max(int(np.count_nonzero(adjusted >= LEVEL)), 1)


def _least_paired_error(first: Share, second: Share, units: Units) -> float:
    """Count the labels that the two differ on, and imagine one more that favours each.

    For accuracies, that is the variance of Bonett and Price (2012).
    """
    wholes, mean = (first.wholes + second.wholes) / 2, (first.value + second.value) / 200
    labels = max(units.total_without_copies(wholes), 1)
    one_label = 100 / labels
    # These sum to the gap.
    leads = 1.0 * first.parts - second.parts - mean * (1.0 * first.wholes - second.wholes)
    with_copies = _percentage(abs(leads) * units.copies, wholes.sum())
    squares = units.total_without_copies(with_copies * with_copies.clip(max=one_label))
    variance = max(squares - (first.value - second.value) ** 2 / (labels + 2), 0)
    return float(np.sqrt(variance + 2 * one_label**2))


def _percentage(part: NDArray[Any], whole: NDArray[Any]) -> Floats:
    """A share of nothing is 0."""
    return 100 * part / np.maximum(whole, 1)
