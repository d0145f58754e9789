"""Intervals and tests from counts kept by unit. Nothing is trained again.

Intervals come from the jackknife, which leaves out each unit in turn. With a few dozen documents,
the percentiles of a bootstrap cover the truth only about 90% of the time.
"""

from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import expit, logit, stdtr, stdtrit

Floats = NDArray[np.float64]
Counts = NDArray[np.int64]

LEVEL = 0.05
SHUFFLES = 10_000
_CELLS_AT_ONCE = 4_000_000


class Share(NamedTuple):
    """A percentage, as each unit's count of the part and of the whole."""

    parts: Counts
    wholes: Counts

    @classmethod
    def by_unit(cls, parts: ArrayLike, wholes: ArrayLike, units: ArrayLike) -> Self:
        """Add up the counts of words or of utterances, whose `units` are given."""
        return cls(*(np.bincount(units, counts).astype(np.int64) for counts in (parts, wholes)))

    @property
    def value(self) -> float:
        return float(_percentage(self.parts.sum(), self.wholes.sum()))

    def without_each_unit(self) -> Floats:
        return _percentage(self.parts.sum() - self.parts, self.wholes.sum() - self.wholes)


class Estimate(NamedTuple):
    """A figure with its standard error, and the number of equal units that its units are worth."""

    value: float
    standard_error: float
    effective_units: float

    def t_quantile(self, probability: float) -> float:
        return float(stdtrit(max(self.effective_units - 1, 1), probability))

    @property
    def margin(self) -> float:
        """Half the width of the 95% interval."""
        return self.t_quantile(1 - LEVEL / 2) * self.standard_error

    @property
    def p_value(self) -> float:
        """Of a two-sided t test against 0."""
        if not self.standard_error:
            return 1.0
        freedom = max(self.effective_units - 1, 1)
        return float(2 * stdtr(freedom, -abs(self.value) / self.standard_error))


class Interval(NamedTuple):
    """A figure and its 95% interval."""

    value: float
    low: float
    high: float

    @classmethod
    def of(cls, row: Any, name: str) -> Self:
        return cls(row[name], row[f"{name}_low"], row[f"{name}_high"])


def f1_share(counts: Counts) -> Share:
    """F1 is the share of all spans, predicted or labelled, that the other side also has."""
    correct, predicted, reference = counts.T
    return Share(2 * correct, predicted + reference)


def estimate(share: Share) -> Estimate:
    standard_error = jackknife_error(share.without_each_unit())
    return Estimate(share.value, standard_error, effective_units(share.wholes))


def difference(first: Share, second: Share) -> Estimate:
    """Estimate the first minus the second, where both are counted on the same units."""
    standard_error = jackknife_error(first.without_each_unit() - second.without_each_unit())
    units = effective_units(first.wholes + second.wholes)
    return Estimate(first.value - second.value, standard_error, units)


def effective_units(sizes: Counts) -> float:
    """Kish's count: a few large units among many small ones are worth little more than the few."""
    return float(sizes.sum() ** 2 / max(np.square(sizes, dtype=float).sum(), 1))


def share_interval(share: Estimate) -> tuple[float, float]:
    """A percentage's 95% interval. It is symmetric in log odds, so it stays within 0 to 100."""
    if share.effective_units < 1.5:
        return 0.0, 100.0
    proportion = share.value / 100
    if proportion in (0, 1):
        # No unit differs, so there is no spread to measure. This is the exact binomial bound.
        reach = 100 * (1 - (LEVEL / 2) ** (1 / share.effective_units))
        return (0.0, reach) if proportion == 0 else (100 - reach, 100.0)
    if share.standard_error < 1e-9:  # every unit has the same share, by chance
        binomial_error = 100 * np.sqrt(proportion * (1 - proportion) / share.effective_units)
        share = share._replace(standard_error=binomial_error)
    margin = share.margin / 100 / (proportion * (1 - proportion))
    centre = logit(proportion)
    return float(100 * expit(centre - margin)), float(100 * expit(centre + margin))


def share_columns(name: str, share: Share) -> dict[str, float]:
    """Return a percentage and its interval, as cells of a table's row."""
    low, high = share_interval(estimate(share))
    return {name: share.value, f"{name}_low": low, f"{name}_high": high}


def difference_interval(gap: Estimate) -> tuple[float, float]:
    return max(gap.value - gap.margin, -100.0), min(gap.value + gap.margin, 100.0)


def paired_p_value(first: Share, second: Share, rng: np.random.Generator) -> float:
    """Two-sided approximate randomisation: swap the two systems' answers in random units."""
    one, other = np.column_stack(first), np.column_stack(second)
    changes = (other - one)[(one != other).any(axis=1)].astype(float)
    observed, as_large = abs(first.value - second.value), 0
    batch = max(_CELLS_AT_ONCE // max(len(changes), 1), 1)
    for done in range(0, SHUFFLES, batch):
        is_swapped = rng.integers(2, size=(min(batch, SHUFFLES - done), len(changes)), dtype=bool)
        moved = is_swapped @ changes
        parts, wholes = (one.sum(axis=0) + moved).T
        other_parts, other_wholes = (other.sum(axis=0) - moved).T
        gaps = _percentage(parts, wholes) - _percentage(other_parts, other_wholes)
        as_large += int((abs(gaps) >= observed - 1e-9).sum())
    return (as_large + 1) / (SHUFFLES + 1)


def holm(p_values: Floats) -> Floats:
    """Adjust p-values so that 5% bounds the chance of any false finding among them."""
    order = np.argsort(p_values)
    adjusted = np.maximum.accumulate(p_values[order] * np.arange(len(order), 0, -1))
    return adjusted.clip(max=1)[np.argsort(order)]


def _percentage(part: NDArray[np.number], whole: NDArray[np.number]) -> Floats:
    """A share of nothing is 0."""
    return 100 * part / np.maximum(whole, 1)


def jackknife_error(without_each_unit: Floats) -> float:
    return float(np.sqrt((len(without_each_unit) - 1) * without_each_unit.var()))
