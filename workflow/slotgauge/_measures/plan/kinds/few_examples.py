"""Labels that the best system often misses, and of which training has few examples."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice

from slotgauge._measures.phrases import joined
from slotgauge._measures.plan.case import Case
from slotgauge._measures.plan.mistakes import Mistakes
from slotgauge._measures.plan.step import LEAST_POINTS, Example, Step
from slotgauge._model.intents import parts_of
from slotgauge._scoring.scores import F1

KIND = "few examples"
ENOUGH = 20  # examples of a label, unless its share of the test set calls for more
MOST_OF_ENOUGH = 0.4
FEWEST_MISSED, LEAST_SHARE_MISSED = 3, 0.3
MOST_LABELS = 3
# A label's errors fall as this power of the number of its examples. The whole corpus's own curve
# foresees a scarce label's gain no better.
LEARNING_SLOPE = 0.4


def steps(case: Case) -> Iterator[Step]:
    for task in case.tasks:
        if sizes := _scarce(case, task):
            step = _step(case, task, sizes)
            if (step.points or 0) >= LEAST_POINTS:
                yield step


def _scarce(case: Case, task: Mistakes) -> dict[str, tuple[int, int]]:
    """Return how many examples each has in training, and how many it should have."""
    trained, sizes = task.count(case.train), {}
    times = trained.total() / task.tested.total()
    for label, missed in Counter(one.right for one in task.unexplained if one.right).most_common():
        wanted = max(ENOUGH, round(times * task.tested[label]))
        is_often_missed = missed >= max(FEWEST_MISSED, LEAST_SHARE_MISSED * task.tested[label])
        is_one_label = task.measure == F1 or len(parts_of(label)) == 1
        if 0 < trained[label] <= MOST_OF_ENOUGH * wanted and is_often_missed and is_one_label:
            sizes[label] = trained[label], wanted
    return dict(islice(sizes.items(), MOST_LABELS))


def _step(case: Case, task: Mistakes, sizes: dict[str, tuple[int, int]]) -> Step:
    """At stake is only the part of the lost points that so many examples should win back."""
    facts, rows, gain = [], list[int](), 0.0
    for label, (has, wants) in sizes.items():
        missed = [mistake.row for mistake in task.unexplained if mistake.right == label]
        facts.append(f"{len(missed):,} of {task.tested[label]:,} {label}, with {has:,} in training")
        gain += _lost_on(task, label) * (1 - (has / wants) ** LEARNING_SLOPE)
        rows += missed
    more = ", ".join(f"{wants - has:,} of {label}" for label, (has, wants) in sizes.items())
    leaves_out_copies = len(task.part.rows) < len(case.test)
    start = "Without the copies, the" if leaves_out_copies else "The"
    return Step(
        KIND,
        f"Add examples of {joined(list(sizes))}",
        f"{start} best system misses {'; '.join(facts)}.",
        f"Add to training about {more}, and copy none from the test set. By the usual "
        f"learning curve, that gains about {gain:.1f} points.",
        [Example(case.test[row]) for row in dict.fromkeys(rows)],
        list(sizes),
        task.measure,
        gain,
    )


def _lost_on(task: Mistakes, label: str) -> float:
    return task.explain(lambda mistake: mistake.right == label)
