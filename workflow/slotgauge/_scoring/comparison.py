"""Several systems on one reference, by the F1 of their spans or the accuracy of their intents."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from slotgauge._model.corpus import Utterance
from slotgauge._model.outputs import Systems, voting_run, with_intents
from slotgauge._scoring.intent_scores import macro_f1
from slotgauge._scoring.scorecard import UtterancesBySplit, scorecard
from slotgauge._scoring.scores import ACCURACY, F1, counts_by_utterance
from slotgauge._scoring.systems import ScoresRow, compare_systems, system_scores
from slotgauge._stats.units import Numbers, sum_by_unit, units_of


class Comparison:
    """`votes` has each system's most typical run, and `counts` all its runs' by utterance."""

    def __init__(
        self, reference: Sequence[Utterance], systems: Systems, measure: str, units: Numbers
    ) -> None:
        self.reference, self.systems, self.measure, self.units = reference, systems, measure, units
        self.votes = {name: voting_run(runs) for name, runs in systems.items()}
        self.counts = {
            name: [counts_by_utterance(reference, run, measure) for run in runs]
            for name, runs in systems.items()
        }
        self._by_unit = {
            name: [sum_by_unit(counts, units) for counts in runs]
            for name, runs in self.counts.items()
        }

    def scores(self) -> list[ScoresRow]:
        """Return each system's mean scores over its runs."""
        rows = system_scores(self._by_unit)
        return rows if self.measure == F1 else list(map(self._as_accuracy, rows))

    def tests(self, rng: np.random.Generator) -> list[ScoresRow]:
        return compare_systems(self._by_unit, rng)

    def _as_accuracy(self, row: ScoresRow) -> ScoresRow:
        runs = self.systems[row["model"]]
        kept = {key: value for key, value in row.items() if key not in ("precision", "recall")}
        renamed = {key.replace(F1, ACCURACY): value for key, value in kept.items()}
        return renamed | {"macro_f1": float(np.mean([macro_f1(self.reference, r) for r in runs]))}


def compare(
    reference: Sequence[Utterance], systems: Systems, earlier: UtterancesBySplit
) -> dict[str, Any]:
    """Return what `score` finds of several outputs. `details` are of a system's typical run."""
    units, rng = units_of(reference), np.random.default_rng(0)
    on_spans = Comparison(reference, systems, F1, units.numbers)
    on_intents = Comparison(reference, with_intents(systems), ACCURACY, units.numbers)
    rows, intent_rows = on_spans.scores(), on_intents.scores()
    accuracies = {row["model"]: row[ACCURACY] for row in intent_rows}
    for row in rows:
        row["intent_accuracy"] = accuracies.get(row["model"])
        row["details"] = scorecard(reference, on_spans.votes[row["model"]], earlier)
    return {
        "systems": sorted(rows, key=lambda row: -row[F1]),
        "comparisons": on_spans.tests(rng),
        "intents": sorted(intent_rows, key=lambda row: -row[ACCURACY]),
        "intent_comparisons": on_intents.tests(rng),
        "unit": units.kind,
        "units": int(units.numbers.max()) + 1,
    }
