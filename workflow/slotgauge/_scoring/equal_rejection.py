"""Systems that reject: their figures with intervals, and paired tests at equal rejection.

A system that rejects more gains on a test set with much that is out of scope, however little it
understands. So each is made to reject as many utterances as the one that rejects most. Only their
own confidences decide which, so no threshold is fitted to the labels.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from slotgauge._scoring.rejection import AUROC, IN_SCOPE, SHARES, Floats, Outcomes
from slotgauge._scoring.scores import ACCURACY, F1
from slotgauge._scoring.systems import CountsByRun, ScoresRow, compare_systems, system_scores
from slotgauge._stats.resampling import Estimate, effective_units
from slotgauge._stats.units import Units

Runs = Sequence[Outcomes]
_ENDS = ("", "_low", "_high")


def shares_with_intervals(runs: Runs, units: Units) -> dict[str, Any]:
    """Return the means over the runs. A run with nothing to take a share of is left out."""
    row: dict[str, Any] = {}
    for name in SHARES:
        counts = _counts(runs, name)
        [scores] = system_scores({name: counts}, units) if counts else [{}]
        row |= {name + end: scores.get(F1 + end) for end in _ENDS}
    return row | {"rejected": round(np.mean([run.rejections for run in runs]))}


def auroc_with_interval(runs: Runs, units: Units) -> dict[str, float | None]:
    """The variance is DeLong's, summed by unit. Several runs give their mean."""
    known = [(run, its) for run in runs if (its := run.placements()) is not None]
    if not known:
        return {AUROC + end: None for end in _ENDS}
    value = float(np.mean([run.auroc or 0 for run, _ in known]))
    influence = units.totals(np.mean([_influence(*pair) for pair in known], axis=0))
    sides = runs[0].in_scope, runs[0].out_of_scope
    fewest = min(effective_units(units.totals(side)) for side in sides)
    error = np.sqrt(np.square(influence).sum() * fewest / (fewest - 1)) if fewest > 1 else np.inf
    # So many labels would give a share this error. They bound the interval of a perfect ranking.
    labels = 1 / sum(1 / units.total_without_copies(side) for side in sides)
    if 0 < error < np.inf:
        labels = value * (1 - value) / error**2
    interval = Estimate(100 * value, 100 * error, max(fewest - 1, 1), labels).interval
    return {name: figure / 100 for name, figure in interval.columns(AUROC).items()}


def in_scope_tests(systems: Mapping[str, Runs], units: Units) -> list[ScoresRow]:
    counts = {name: its for name, runs in systems.items() if (its := _counts(runs, IN_SCOPE))}
    return compare_systems(counts, units)


def at_equal_rejection(
    systems: Mapping[str, Runs], units: Units
) -> tuple[list[ScoresRow], list[ScoresRow]]:
    """Return scores, best first, and tests. A system that cannot reject so many is left out."""
    most = max(run.rejections for runs in systems.values() for run in runs)
    equal = {}
    for name, runs in systems.items():
        levelled = [one for run in runs if (one := run.rejecting(most))]
        if len(levelled) == len(runs):
            equal[name] = levelled
    if len(equal) < 2:
        return [], []
    rows = [{"model": name, **shares_with_intervals(runs, units)} for name, runs in equal.items()]
    counts = {name: _counts(runs, ACCURACY) for name, runs in equal.items()}
    return sorted(rows, key=lambda row: -row[ACCURACY]), compare_systems(counts, units)


def _counts(runs: Runs, name: str) -> CountsByRun:
    """Return counts whose F1 is the share of this name."""
    shares = (run.shares()[name] for run in runs)
    return [np.column_stack([parts, wholes, wholes]) for parts, wholes in shares if wholes.any()]


def _influence(run: Outcomes, placements: Floats) -> Floats:
    """Return how far each utterance pulls the AUROC from its value."""
    is_ranked = ~np.isnan(placements)
    weights = sum(side / side[is_ranked].sum() for side in (run.in_scope, run.out_of_scope))
    return np.nan_to_num(placements - (run.auroc or 0)) * weights
