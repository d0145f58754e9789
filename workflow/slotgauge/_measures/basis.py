"""The part of a test set that the verdict and the plan rest on: in scope, and without copies."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from slotgauge._model.corpus import Utterance
from slotgauge._model.outputs import SystemOutput
from slotgauge._scoring.comparison import Comparison
from slotgauge._scoring.scores import REFERENCE
from slotgauge._scoring.systems import CountsByRun
from slotgauge._stats.units import Units


class Part(NamedTuple):
    """A comparison on some of its utterances, whose numbers are `rows`."""

    measure: str
    rows: list[int]
    reference: list[Utterance]
    votes: dict[str, SystemOutput]
    counts: dict[str, CountsByRun]
    units: Units

    @classmethod
    def of(cls, systems: Comparison, is_kept: NDArray[np.bool_] | None = None) -> Self:
        every = range(len(systems.reference))
        rows = [row for row in every if is_kept is None or is_kept[row]]
        return cls(
            systems.measure,
            rows,
            [systems.reference[row] for row in rows],
            {name: output.part(rows) for name, output in systems.votes.items()},
            {name: [run[rows] for run in runs] for name, runs in systems.counts.items()},
            systems.units.of_rows(rows),
        )

    @property
    def labels(self) -> int:
        return int(next(iter(self.counts.values()))[0][:, REFERENCE].sum())


def bases(compared: Sequence[Comparison], is_copied: NDArray[np.bool_]) -> list[Part]:
    """A task is left out if none of its labels remains."""
    parts = (Part.of(_in_scope(systems), ~is_copied) for systems in compared)
    return [part for part in parts if part.labels]


def _in_scope(systems: Comparison) -> Comparison:
    """What is out of scope loses its label, and systems answer as they did before any threshold."""
    if not systems.scope.labels:
        return systems
    reference = [
        replace(u, intent=None) if systems.scope.is_out(u.intent) else u for u in systems.reference
    ]
    answers = {
        name: [SystemOutput(intents=run.before_fallback or run.intents) for run in runs]
        for name, runs in systems.systems.items()
    }
    return Comparison(reference, answers, systems.measure, systems.units)
