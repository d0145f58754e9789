"""What to do first if the plan has no step, and which slots and intents cost most."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from slotgauge._measures.table_rows import Tables
from slotgauge._measures.verdict.answers import Trust
from slotgauge._measures.verdict.figures import WIDE_MARGIN, Task
from slotgauge._measures.words.advice import BEYOND_FLAT
from slotgauge._measures.words.causes import FEW_EXAMPLES
from slotgauge._stats.resampling import times_as_many

_COSTLIEST_NAMED = 3

FirstStep = Literal[
    "the plan", "add a system", "review", "enlarge the test", "harden the test", "nothing"
]


class CostlyLabel(NamedTuple):
    """A slot or an intent, with the points that its errors cost the best system."""

    name: str
    at_stake: float
    train_examples: int


class Costs(NamedTuple):
    """Training has few of the `scarce` labels. A flat tagger cannot find those `beyond_flat`."""

    model: str
    costliest: list[CostlyLabel]
    scarce: list[str]
    beyond_flat: list[str]


def costs(rows: Tables) -> dict[str, Costs]:
    """The keys are `slot` and `intent`."""
    found = {}
    for kind, table in rows["advice"].groupby("kind", sort=False):
        costliest = table.loc[table["at_stake"] > 0, list(CostlyLabel._fields)]
        found[str(kind)] = Costs(
            model=table["model"].iloc[0],
            costliest=list(map(CostlyLabel._make, costliest.head(_COSTLIEST_NAMED).to_numpy())),
            scarce=[*table.loc[table["train_examples"].between(1, FEW_EXAMPLES - 1), "name"]],
            beyond_flat=[*table.loc[table["remedy"].eq(BEYOND_FLAT), "name"]],
        )
    return found


def first_step(tasks: Sequence[Task], trust: Trust, rows: Tables) -> FirstStep:
    if len(rows["plan"]):
        return "the plan"
    if any(task.is_too_hard for task in tasks) and not any(task.lacks_labels for task in tasks):
        return "add a system"
    if "disputed" in trust.by_task:
        return "review"
    if any(task.is_too_small for task in tasks):
        return "enlarge the test"
    return "harden the test" if all(task.is_solved for task in tasks) else "nothing"


def times_larger(tasks: Sequence[Task]) -> float:
    """Return how many times larger a test set would have no margin that is too wide."""
    wide = [task.basis for task in tasks if task.is_too_small]
    times = (times_as_many(one.effective_units, one.margin / WIDE_MARGIN) for one in wide)
    return max(times, default=1)
