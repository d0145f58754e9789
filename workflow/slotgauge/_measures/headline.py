"""The figures that the verdict leads with. A weak member makes none of them worse."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from slotgauge._measures.basis import Part
from slotgauge._model.outputs import SystemOutput
from slotgauge._model.spans import flat_view
from slotgauge._scoring.comparison import Comparison
from slotgauge._scoring.scores import F1, NO_INTENT, counted_labels, total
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


class Consensus(NamedTuple):
    """Each utterance's labels, those that all systems miss, and those that the two best both give.

    Of the last, the `disputed` ones are not among the labels.
    """

    best: str
    labelled: list[set[Any]]
    missed_by_all: list[set[Any]]
    agreed: list[set[Any]]
    disputed: list[set[Any]]


def consensus(systems: Part) -> Consensus:
    def label_sets(output: SystemOutput) -> list[set[Any]]:
        given = counted_labels(systems.reference, output, systems.measure)
        return [set(one) - {NO_INTENT} for one in given]

    labelled = label_sets(SystemOutput.of_labels(systems.reference))
    found = {system: label_sets(output) for system, output in systems.votes.items()}
    scores = {name: np.mean([total(r).f1 for r in runs]) for name, runs in systems.counts.items()}
    best, *others = sorted(scores, key=lambda name: -scores[name])
    missed_by_all = [
        labels.difference(*answers)
        for labels, *answers in zip(labelled, *found.values(), strict=True)
    ]
    runner_up = found[others[0]] if others else [set()] * len(labelled)
    agreed = [one & other for one, other in zip(found[best], runner_up, strict=True)]
    # Flat taggers are taught each piece of a span with a gap, so a piece disputes no label.
    disputed = [
        both.difference(labels, flat_view(utterance.spans))
        for both, labels, utterance in zip(agreed, labelled, systems.reference, strict=True)
    ]
    return Consensus(best, labelled, missed_by_all, agreed, disputed)


def _figures(systems: Part) -> ScoresRow:
    """Return the best score, the labels that all miss, and those that the best two dispute."""
    measure, units, (model, *label_sets) = systems.measure, systems.units, consensus(systems)
    best = next(row for row in system_scores(systems.counts, units) if row["model"] == model)
    sizes, missed_by_all, agreements, disputed = (list(map(len, sets)) for sets in label_sets)
    return {
        **{"measure": measure, "labels": sum(sizes), "model": best["model"], "runs": best["runs"]},
        **{f"best{end}": best[F1 + end] for end in ("", "_low", "_high")},
        **{"margin": best["margin"], "agreed": sum(agreements), "units": units.size},
        "effective_units": effective_units(units.totals(sizes)),
        **with_interval("open", missed_by_all, sizes, units),
        **with_interval("disputed", disputed, agreements, units),
    }
