"""Test utterances that training gives away."""

from collections.abc import Iterator

import numpy as np

from slotgauge._measures.plan.case import Case
from slotgauge._measures.plan.step import Example, Step
from slotgauge._measures.verdict.figures import MUCH_COPIED
from slotgauge._model.tasks import has_own_splits

KIND = "copies"
_LEAST_FALL = 1  # in points; leaving out any few utterances moves a score a little


def steps(case: Case) -> Iterator[Step]:
    """At stake is what the best score loses without the copies: all of it, if nothing is left."""
    is_copied = case.leaks.is_copied()
    if not is_copied.any():
        return
    falls = []
    for systems in case.compared:
        scores = case.leaks.scores(systems)[["whole_test", "without_copies"]].fillna(0).max()
        before, after = map(float, scores)
        falls.append((before - after, systems.measure, before, after))
    points, measure, before, after = max(falls)
    if points < _LEAST_FALL and 100 * is_copied.mean() < MUCH_COPIED:
        return
    evidence = f"{is_copied.sum():,} of the {len(is_copied):,} test examples have a copy or a near "
    evidence += "copy among those that systems learn from, and tables/leaks.tsv says where."
    if after:
        evidence += f" The best score is {before:.1f} with them, and {after:.1f} without."
    examples = [Example(case.test[row]) for row in np.flatnonzero(is_copied)]
    if has_own_splits(case.corpus):
        title = "Remove the copies from the test set"
        command = case.command("split", "--out", "new-splits", by_split=False)
        action = "Delete them from the test set, or make new splits."
    else:
        title, command = "Collect more varied examples", None
        action = "Write new ones: so many are alike that no folds can keep them apart."
    yield Step(KIND, title, evidence, action, examples, (), measure, max(points, 0), command)
