"""Labels that the test set has and training lacks."""

from collections import Counter
from collections.abc import Iterator

from slotgauge._measures.phrases import audit_with_out_of_scope, counted, listed
from slotgauge._measures.plan.case import Case
from slotgauge._measures.plan.mistakes import Mistakes
from slotgauge._measures.plan.step import Example, Step
from slotgauge._model.intents import parts_of
from slotgauge._model.scope import large_unknown_labels
from slotgauge._scoring.scores import F1

KIND = "unseen label"


def steps(case: Case) -> Iterator[Step]:
    for task in case.tasks:
        if unseen := unseen_labels(case, task):
            yield _step(case, task, unseen)


def unseen_labels(case: Case, task: Mistakes) -> Counter[str]:
    """Count their uses in the test set.

    A new combination of known intents is not unseen. Nor is a label that the best system mostly
    gets right, as one that was trained elsewhere may.
    """

    def parts(label: str) -> list[str]:
        return [label] if task.measure == F1 else parts_of(label)

    known = {part for label in task.count(case.train) for part in parts(label)}
    failed = {label: n for label, n in task.tested.items() if 2 * task.missed[label] > n}
    return Counter({label: n for label, n in failed.items() if not known.issuperset(parts(label))})


def may_be_out_of_scope(case: Case, task: Mistakes) -> str | None:
    if task.measure == F1:
        return None
    large = large_unknown_labels(task.part.reference, task.count(case.train), case.scope)
    return next((label for label in large if label in unseen_labels(case, task)), None)


def _step(case: Case, task: Mistakes, unseen: Counter[str]) -> Step:
    doubtful = may_be_out_of_scope(case, task)
    names = sorted(unseen, key=lambda name: (name != doubtful, -unseen[name]))
    things = "spans" if task.measure == F1 else "intents"
    evidence = (
        f"Training has no example of {listed(names)}, which no trained system can then get right. "
        f"That is {unseen.total():,} of the test set's {task.tested.total():,} {things}."
    )
    title = f"Give training examples of {names[0]}"
    title += f" and {counted(len(names) - 1, 'other label')}" if names[1:] else ""
    action = "Add some to training. If training has the label under another name, use one name."
    if doubtful:
        title = f"Say whether {doubtful} means out of scope"
        action = (
            f"If it means out of scope, {audit_with_out_of_scope(doubtful)}. If not, "
            "add examples of it to training."
        )
    labels = dict(zip(task.part.rows, map(task.labels_of, task.part.reference), strict=True))
    rows = dict.fromkeys(row for name in names for row in labels if name in labels[row])
    examples = [Example(case.test[row]) for row in rows]
    points = task.explain(lambda mistake: mistake.right in unseen)
    return Step(KIND, title, evidence, action, examples, names, task.measure, points)
