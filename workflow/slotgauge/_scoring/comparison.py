"""Several systems on one reference, by the F1 of their spans or the accuracy of their intents."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from slotgauge._model.corpus import Utterance
from slotgauge._model.outputs import SystemOutput, Systems, voting_run, with_intents
from slotgauge._scoring.intent_scores import macro_f1
from slotgauge._scoring.scorecard import UtterancesBySplit, scorecard
from slotgauge._scoring.scores import ACCURACY, F1, counts_by_utterance
from slotgauge._scoring.systems import ScoresRow, compare_systems, system_scores
from slotgauge._stats.resampling import f1_share, share_columns
from slotgauge._stats.units import Units, units_of


class Comparison:
    """`votes` has each system's most typical run, and `counts` all its runs' by utterance."""

    def __init__(
        self, reference: Sequence[Utterance], systems: Systems, measure: str, units: Units
    ) -> None:
        self.reference, self.systems, self.measure, self.units = reference, systems, measure, units
        self.votes = {name: voting_run(runs) for name, runs in systems.items()}
        self.counts = {
            name: [counts_by_utterance(reference, run, measure) for run in runs]
            for name, runs in systems.items()
        }

    def scores(self) -> list[ScoresRow]:
        """Return each system's mean scores over its runs."""
        rows = system_scores(self.counts, self.units)
        return rows if self.measure == F1 else list(map(self._as_accuracy, rows))

    def tests(self) -> list[ScoresRow]:
        return compare_systems(self.counts, self.units)

    def _as_accuracy(self, row: ScoresRow) -> ScoresRow:
        runs = self.systems[row["model"]]
        kept = {key: value for key, value in row.items() if key not in ("precision", "recall")}
        renamed = {key.replace(F1, ACCURACY): value for key, value in kept.items()}
        return renamed | {"macro_f1": float(np.mean([macro_f1(self.reference, r) for r in runs]))}


def compare(
    reference: Sequence[Utterance],
    systems: Systems,
    earlier: UtterancesBySplit,
    unit: str | None = None,
) -> dict[str, Any]:
    """Return what `score` finds of several outputs. `details` are of a system's typical run."""
    units = units_of(reference, unit)
    on_spans = Comparison(reference, systems, F1, units)
    on_intents = Comparison(reference, with_intents(systems), ACCURACY, units)
    rows, intent_rows = on_spans.scores(), on_intents.scores()
    accuracies = {row["model"]: row[ACCURACY] for row in intent_rows}
    for row in rows:
        row["intent_accuracy"] = accuracies.get(row["model"])
        row["details"] = scorecard(reference, on_spans.votes[row["model"]], earlier)
    return {
        "systems": sorted(rows, key=lambda row: -row[F1]),
        "comparisons": on_spans.tests(),
        "intents": sorted(intent_rows, key=lambda row: -row[ACCURACY]),
        "intent_comparisons": on_intents.tests(),
        "unit": units.kind,
        "units": units.size,
    }


def intervals(reference: Sequence[Utterance], output: SystemOutput, unit: str) -> dict[str, Any]:
    """Return what a unit adds to the scorecard of one output."""
    units = units_of(reference, unit)
    found: dict[str, Any] = {"unit": units.kind, "units": units.size}
    measures = {F1: F1} | ({"intent_accuracy": ACCURACY} if output.intents else {})
    for name, measure in measures.items():
        found |= share_columns(
            name, f1_share(counts_by_utterance(reference, output, measure)), units
        )
    return found
