"""An outside system: one or more runs, as with different seeds, of which one votes."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from slotgauge._model.answers import Answer

# For each word of the reference, what the system said of its tag: a probability for each of some
# tags, only its confidence in the tag that it chose, or nothing.
Chances = list[dict[str, float] | float | None]


class Run(NamedTuple):
    answers: list[Answer]
    chances: Chances | None = None
    intents: list[str | None] | None = None

    @property
    def has_intents_alone(self) -> bool:
        return self.intents is not None and not any(a.spans or a.strays for a in self.answers)


def with_spans(systems: Mapping[str, Sequence[Run]]) -> dict[str, Sequence[Run]]:
    """Return the systems that vote on spans."""
    return {
        name: runs for name, runs in systems.items() if not all(r.has_intents_alone for r in runs)
    }


def with_intents(systems: Mapping[str, Sequence[Run]]) -> dict[str, list[list[str | None]]]:
    """Return each run's intents, for the systems whose every run has them."""
    return {
        name: [run.intents or [] for run in runs]
        for name, runs in systems.items()
        if all(run.intents for run in runs)
    }


def voting_run(runs: Sequence[Run]) -> Run:
    """Return the run whose spans agree most with the others', or the first such.

    A majority of the runs would be an ensemble, which is better than the system ever was.
    """
    spans = [
        {(number, span) for number, answer in enumerate(run.answers) for span in answer.spans}
        for run in runs
    ]
    return runs[most_typical(spans)]


def most_typical(spans: Sequence[set[Any]]) -> int:
    """Return the number of the set that differs least from the others."""
    finders = Counter(span for found in spans for span in found)
    # Each span of a run disagrees with the runs that lack it, and agrees with those that have it.
    disagreement = [sum(len(spans) - 2 * finders[span] for span in found) for found in spans]
    return disagreement.index(min(disagreement))
