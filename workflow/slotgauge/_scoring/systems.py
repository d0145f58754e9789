"""Systems' scores and the tests between them. A system may have several runs, as with seeds."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import Any, TypeVar

import numpy as np

from slotgauge._scoring.scores import REFERENCE, total
from slotgauge._stats.resampling import (
    LEVEL,
    Counts,
    Estimate,
    Gap,
    Share,
    difference,
    estimate,
    f1_share,
    holm,
    last_level_of_holm,
)
from slotgauge._stats.units import Units

CountsByRun = Sequence[Counts]  # each run's counts, by utterance
ScoresRow = dict[str, Any]
Figure = TypeVar("Figure", Estimate, Gap)

# A gap is called detectable if the test finds it this often.
_POWER = 0.8
# The test needs six labels that differ in one direction. A gap of eight gives that four times in
# five, so no smaller gap is called detectable.
_FEWEST_LABELS = 8


def system_scores(systems: Mapping[str, CountsByRun], units: Units) -> list[ScoresRow]:
    """Return each system's mean scores over its runs. Their spread does not widen `margin`."""
    rows = []
    for name, runs in systems.items():
        scores, of_test_set = [total(counts) for counts in runs], estimate(_mean(runs), units)
        row: ScoresRow = {"model": name}
        for measure in ("precision", "recall", "f1"):
            row[measure] = float(np.mean([getattr(one, measure) for one in scores]))
        row |= _with_runs(of_test_set._replace(value=row["f1"]), runs).interval.columns("f1")
        spread = float(np.std([one.f1 for one in scores], ddof=1)) if len(runs) > 1 else None
        _, low, high = of_test_set.interval
        rows.append(row | {"runs": len(runs), "f1_sd": spread, "margin": (high - low) / 2})
    return rows


def compare_systems(systems: Mapping[str, CountsByRun], units: Units) -> list[ScoresRow]:
    """Return a paired test for each two systems, with the better one first.

    The intervals have the tests' correction, so one excludes 0 exactly where its lead is found.
    """
    best_first = sorted(systems, key=lambda name: -np.mean(_f1_of_each(systems[name])))
    pairs = list(combinations(best_first, 2))
    gaps = [gap_between(systems[better], systems[worse], units) for better, worse in pairs]
    adjusted = holm(np.array([gap.p_value for gap in gaps]))
    level = last_level_of_holm(adjusted)
    return [
        {"model": better, "other": worse, **gap.interval(level).columns("gap")}
        | {"p_value": gap.p_value, "detectable_gap": _detectable(gap, systems[better][0], units)}
        | {"p_holm": p_holm, "significant": p_holm < LEVEL, "confidence": 100 * (1 - level)}
        for (better, worse), gap, p_holm in zip(pairs, gaps, adjusted.tolist(), strict=True)
    ]


def gap_between(first: CountsByRun, second: CountsByRun, units: Units) -> Gap:
    value = float(np.mean(_f1_of_each(first)) - np.mean(_f1_of_each(second)))
    of_test_set = difference(_mean(first), _mean(second), units)
    return _with_runs(of_test_set._replace(value=value), first, second)


def _f1_of_each(runs: CountsByRun) -> list[float]:
    return [f1_share(counts).value for counts in runs]


def _mean(runs: CountsByRun) -> Share:
    return f1_share(np.mean(runs, axis=0))


def _with_runs(figure: Figure, *systems: CountsByRun) -> Figure:
    """Add the variance of each system's mean over its runs to the test set's.

    Welch and Satterthwaite's rule gives the degrees of freedom of the sum, so that two or three
    runs make for a wide interval.
    """
    scores: list[list[float]] = [_f1_of_each(runs) for runs in systems if len(runs) > 1]
    variances: list[float] = [
        float(np.var(its_scores, ddof=1)) / len(its_scores) for its_scores in scores
    ]
    if not any(variances) or np.isinf(figure.standard_error):
        return figure
    parts = np.array([figure.standard_error**2, *variances])
    freedoms = [figure.freedom, *(len(its_scores) - 1 for its_scores in scores)]
    freedom = min(parts.sum() ** 2 / (parts**2 / freedoms).sum(), figure.freedom)
    return figure._replace(standard_error=float(np.sqrt(parts.sum())), freedom=freedom)


def _detectable(gap: Gap, counts: Counts, units: Units) -> float | None:
    """Return the smallest true gap that the test usually finds, if there is one."""
    labels = max(units.total_without_copies(counts[:, REFERENCE]), 1)
    smallest = max(gap.margin(power=_POWER), 100 * _FEWEST_LABELS / labels)
    return smallest if smallest <= 100 else None
