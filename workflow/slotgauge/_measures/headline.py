"""The figures that the verdict leads with. A weak member makes none of them worse."""

import numpy as np
from numpy.typing import ArrayLike

from slotgauge._measures.basis import Part
from slotgauge._model.outputs import SystemOutput
from slotgauge._model.spans import flat_view
from slotgauge._scoring.comparison import Comparison
from slotgauge._scoring.scores import F1, NO_INTENT, counted_labels
from slotgauge._scoring.systems import ScoresRow, compare_systems, system_scores
from slotgauge._stats.resampling import Share, effective_units, share_columns
from slotgauge._stats.units import Units


def with_interval(name: str, parts: ArrayLike, wholes: ArrayLike, units: Units) -> ScoresRow:
    """`parts` and `wholes` are counts by utterance. A share of nothing is left empty."""
    cells = share_columns(name, Share(np.asarray(parts), np.asarray(wholes)), units)
    return cells if np.any(wholes) else dict.fromkeys(cells, np.nan)


def headline(systems: Comparison) -> ScoresRow:
    """Return the figures of the whole test set, which the atlas has for other corpora."""
    return _figures(Part.of(systems))


def basis_row(part: Part) -> ScoresRow:
    tests = compare_systems(part.counts, part.units)
    told_apart = sum(test["significant"] for test in tests)
    return _figures(part) | {"pairs": len(tests), "pairs_told_apart": told_apart}


def _figures(systems: Part) -> ScoresRow:
    """Return the best score, the labels that all miss, and those that the best two dispute."""
    measure, units = systems.measure, systems.units

    def label_sets(output: SystemOutput) -> list[set[object]]:
        return [
            set(one) - {NO_INTENT} for one in counted_labels(systems.reference, output, measure)
        ]

    reference = label_sets(SystemOutput.of_labels(systems.reference))
    found = {system: label_sets(output) for system, output in systems.votes.items()}
    best, *others = sorted(system_scores(systems.counts, units), key=lambda row: -row[F1])
    sizes = list(map(len, reference))
    missed_by_all = [
        len(labels.difference(*answers))
        for labels, *answers in zip(reference, *found.values(), strict=True)
    ]
    runner_up = found[others[0]["model"]] if others else [set()] * len(reference)
    agreed = [one & other for one, other in zip(found[best["model"]], runner_up, strict=True)]
    # Flat taggers are taught each piece of a span with a gap, so a piece disputes no label.
    disputed = [
        len(both.difference(labels, flat_view(utterance.spans)))
        for both, labels, utterance in zip(agreed, reference, systems.reference, strict=True)
    ]
    agreements = list(map(len, agreed))
    return {
        **{"measure": measure, "labels": sum(sizes), "model": best["model"], "runs": best["runs"]},
        **{f"best{end}": best[F1 + end] for end in ("", "_low", "_high")},
        **{"margin": best["margin"], "agreed": sum(agreements), "units": units.size},
        "effective_units": effective_units(units.totals(sizes)),
        **with_interval("open", missed_by_all, sizes, units),
        **with_interval("disputed", disputed, agreements, units),
    }
