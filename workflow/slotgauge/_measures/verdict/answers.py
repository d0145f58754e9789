"""The answers to a verdict's first four questions.

The first rule that fits gives a task its grade. Of two tasks, the grade that is listed first holds.
"""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple, get_args

import pandas as pd

from slotgauge._checks.leaks import GROUP, KINDS_OF_COPY
from slotgauge._measures.table_rows import Tables, best_of
from slotgauge._measures.verdict.figures import MUCH_DISPUTED, SOME_COPIED, Task, as_printed

MUCH_OPEN = 15
NARROW_MARGIN = 1.0
FAR_TOO_DISPUTED = 10  # an interval that reaches this is no ground for trust
LEAST_AGREED = 0.6  # of the test set's labels; a weak second system agrees only on the easy ones
MANY_POINTS = 1  # at stake in steps that mend labels
_FINDINGS_THAT_DOUBT = ("conflicts", "warnings", "unlabelled")

Room = Literal["all copies", "unseen", "much", "some", "probably", "little"]
Separation = Literal["all copies", "far apart", "not close", "close"]
TrustGrade = Literal[
    "flawed",
    "unseen",
    "disputed",
    "all copies",
    "too weak",
    "no agreement",
    "few agreed",
    "too wide",
    "mostly",
    "probably",
]


class WithoutCopies(NamedTuple):
    """The best system's score on the whole test set and on the rest, and who then overtakes it."""

    measure: str
    model: str
    before: float
    after: float
    new_leader: tuple[str, float] | None


class Leakage(NamedTuple):
    """`repeats` and `in_shared_groups` are percentages of the test utterances."""

    grade: Literal["yes", "a little", "no"]
    without_copies: list[WithoutCopies]
    repeats: float
    in_shared_groups: float
    is_only_through_dev: bool


class Trust(NamedTuple):
    """`steps` are the numbers of the plan's steps that mend labels. `findings` are `check`'s."""

    grade: TrustGrade
    by_task: list[TrustGrade]
    steps: list[int]
    findings: dict[str, int]


def room(task: Task) -> Room:
    if task.is_all_copies:
        return "all copies"
    if task.lacks_labels:
        return "unseen"
    if task.is_solved:
        return "little"
    if task.is_too_hard:
        return "probably"
    return "much" if task.basis.open.value >= MUCH_OPEN else "some"


def with_most_room(tasks: Sequence[Task]) -> Task:
    return min(tasks, key=lambda task: get_args(Room).index(room(task)))


def separation(tasks: Sequence[Task]) -> Separation:
    if any(task.is_all_copies for task in tasks):
        return "all copies"
    if any(task.is_too_small for task in tasks):
        return "far apart"
    is_narrow = all(as_printed(task.basis.margin) <= NARROW_MARGIN for task in tasks)
    return "close" if is_narrow else "not close"


def leakage(tasks: Sequence[Task], rows: Tables) -> Leakage:
    """Folds keep exact copies together. So under cross-validation, repeats count as leaks."""
    size, leaks, copied = rows["corpora"].iloc[0], rows["leaks"], as_printed(tasks[0].copied.value)
    repeats = 100 * size["test_repeats"] / size["test"] if size["cross_validated"] else 0
    shared = leaks.loc[leaks["split"].eq("test") & leaks["kind"].eq(GROUP), "utterance"]
    in_shared_groups = 100 * shared.nunique() / size["test"]
    has_some = as_printed(max(copied, repeats, in_shared_groups)) >= SOME_COPIED
    return Leakage(
        grade="yes" if tasks[0].is_leaky else "a little" if has_some else "no",
        without_copies=without_copies(rows, tasks) if copied >= SOME_COPIED else [],
        repeats=repeats,
        in_shared_groups=in_shared_groups,
        is_only_through_dev=splits_with_copies(rows) == ["dev"] and not in_shared_groups,
    )


def splits_with_copies(rows: Tables) -> list[str]:
    """Return those that hold an exact or a near copy of a test utterance."""
    leaks = rows["leaks"]
    are_copies = leaks["split"].eq("test") & leaks["kind"].isin(KINDS_OF_COPY)
    return [split for split in ("train", "dev") if leaks["other_split"][are_copies].eq(split).any()]


def without_copies(rows: Tables, tasks: Iterable[Task]) -> list[WithoutCopies]:
    """There is nothing to compare if no label, or every one, is in a copy."""
    changes = []
    for task in tasks:
        scores = rows["leak_scores"][rows["leak_scores"]["measure"] == task.measure]
        best, then = best_of(scores, "whole_test"), best_of(scores, "without_copies")
        before, after, highest = best["whole_test"], best["without_copies"], then["without_copies"]
        if pd.notna(after) and pd.notna(best["on_copies"]):
            leader = (then["model"], highest) if highest > after else None
            changes.append(WithoutCopies(task.measure, best["model"], before, after, leader))
    return changes


def trust(tasks: Sequence[Task], rows: Tables, is_uneven: bool) -> Trust:
    """A fault that was found counts for more than the systems' agreement."""
    steps = rows["plan"][rows["plan"]["doubts_labels"].eq(True)]
    findings = dict(zip(rows["findings"]["kind"], rows["findings"]["findings"], strict=True))
    by_task = list(map(_by_agreement, tasks))
    grades = list(by_task)
    if is_uneven or steps["points"].sum() >= MANY_POINTS:
        grades.append("flawed")
    if len(steps) or not findings.keys().isdisjoint(_FINDINGS_THAT_DOUBT):
        grades.append("mostly")
    return Trust(min(grades, key=get_args(TrustGrade).index), by_task, [*steps["step"]], findings)


def _by_agreement(task: Task) -> TrustGrade:
    disputed = task.basis.disputed
    rules: dict[TrustGrade, bool] = {
        "all copies": task.is_all_copies,
        "unseen": task.lacks_labels,
        "too weak": task.is_too_hard,
        "no agreement": pd.isna(disputed.value),
        "disputed": as_printed(disputed.value) >= MUCH_DISPUTED,
        "few agreed": task.basis.agreed < LEAST_AGREED * task.basis.labels,
        "too wide": as_printed(disputed.high) >= FAR_TOO_DISPUTED,
    }
    return next((grade for grade, fits in rules.items() if fits), "probably")
