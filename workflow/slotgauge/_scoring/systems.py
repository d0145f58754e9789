"""Systems' scores and the tests between them. A system may have several runs, as with seeds."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import Any

import numpy as np

from slotgauge._scoring.scores import REFERENCE, total
from slotgauge._stats.resampling import (
    LEVEL,
    Counts,
    Estimate,
    difference_interval,
    effective_units,
    estimate,
    f1_share,
    holm,
    jackknife_error,
    paired_p_value,
    share_interval,
)

CountsByRun = Sequence[Counts]  # each run's counts, by utterance or by unit
ScoresRow = dict[str, Any]

# A gap is called detectable if the test finds it this often.
_POWER = 0.8
# The test needs six units that differ in one direction. A gap of eight spans gives that four times
# in five, so no smaller gap is called detectable.
_FEWEST_UNITS, _FEWEST_SPANS = 6, 8


def system_scores(systems: Mapping[str, CountsByRun]) -> list[ScoresRow]:
    """Return each system's mean scores over its runs."""
    rows = []
    for name, runs in systems.items():
        scores = [total(counts) for counts in runs]
        low, high = share_interval(_estimate({1: runs}))
        row: ScoresRow = {"model": name}
        for measure in ("precision", "recall", "f1"):
            row[measure] = float(np.mean([getattr(one, measure) for one in scores]))
        spread = float(np.std([one.f1 for one in scores], ddof=1)) if len(runs) > 1 else None
        row |= {"f1_low": low, "f1_high": high, "runs": len(runs), "f1_sd": spread}
        rows.append(row | {"margin": _margin(runs)})
    return rows


def compare_systems(
    systems: Mapping[str, CountsByRun], rng: np.random.Generator
) -> list[ScoresRow]:
    """Return a paired test for each two systems, with the better one first."""
    best_first = sorted(systems, key=lambda name: -np.mean(_f1_of_each(systems[name])))
    rows = []
    for better, worse in combinations(best_first, 2):
        gap = _estimate({1: systems[better], -1: systems[worse]})
        low, high = difference_interval(gap)
        rows.append(
            {"model": better, "other": worse, "gap": gap.value, "gap_low": low, "gap_high": high}
            | {"p_value": _p_value(systems[better], systems[worse], gap, rng)}
            | {"detectable_gap": _detectable_gap(gap, systems[better][0][:, REFERENCE])}
        )
    adjusted = holm(np.array([row["p_value"] for row in rows])).tolist()
    return [
        row | {"p_holm": p, "significant": p < LEVEL} for row, p in zip(rows, adjusted, strict=True)
    ]


def _f1_of_each(runs: CountsByRun) -> list[float]:
    return [f1_share(counts).value for counts in runs]


def _margin(runs: CountsByRun) -> float:
    """Half the width of the test set's own interval, which the spread of runs does not widen."""
    low, high = share_interval(estimate(f1_share(_mean(runs))))
    return (high - low) / 2


def _estimate(runs_by_sign: Mapping[int, CountsByRun]) -> Estimate:
    """Estimate a system's mean F1, or the gap between two.

    Its variance is the test set's plus that of each mean over runs. Welch and Satterthwaite's rule
    gives the degrees of freedom of the sum, so that two or three runs make for a wide interval.
    """
    value, without_each_unit, sizes = 0.0, np.zeros(1), np.zeros(1, np.int64)
    variances, freedoms = [], []
    for sign, runs in runs_by_sign.items():
        shares = [f1_share(counts) for counts in runs]
        value += sign * float(np.mean(_f1_of_each(runs)))
        means = np.mean([share.without_each_unit() for share in shares], axis=0)
        without_each_unit = without_each_unit + sign * means
        sizes = sizes + sum(share.wholes for share in shares)
        if len(runs) > 1:
            variances.append(np.var(_f1_of_each(runs), ddof=1) / len(runs))
            freedoms.append(len(runs) - 1.0)
    units, of_test_set = effective_units(sizes), jackknife_error(without_each_unit)
    if not any(variances):
        return Estimate(value, of_test_set, units)
    parts = np.array([of_test_set**2, *variances])
    freedom = parts.sum() ** 2 / (parts**2 / [max(units - 1, 1), *freedoms]).sum()
    return Estimate(value, float(np.sqrt(parts.sum())), min(freedom + 1, units))


def _p_value(
    first: CountsByRun, second: CountsByRun, gap: Estimate, rng: np.random.Generator
) -> float:
    """A lead must hold when the test set's units are swapped, and also against the runs' spread."""
    swapped = paired_p_value(f1_share(_mean(first)), f1_share(_mean(second)), rng)
    if len(first) == len(second) == 1 or not gap.standard_error:
        return swapped
    return max(swapped, gap.p_value)


def _mean(runs: CountsByRun) -> Counts:
    return np.mean(runs, axis=0)


def _detectable_gap(gap: Estimate, spans_by_unit: Counts) -> float | None:
    if np.count_nonzero(spans_by_unit) < _FEWEST_UNITS:
        return None
    standard_errors = gap.t_quantile(1 - LEVEL / 2) + gap.t_quantile(_POWER)
    return max(standard_errors * gap.standard_error, 100 * _FEWEST_SPANS / int(spans_by_unit.sum()))
