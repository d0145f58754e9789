"""How well each system rejects what is out of scope, and comparisons that rejection cannot tilt."""

import pandas as pd

from slotgauge._scoring.comparison import Comparison
from slotgauge._scoring.rejection import IN_SCOPE, Outcomes, at_threshold, threshold_curve
from slotgauge._scoring.scores import ACCURACY, percent

BEFORE_REJECTION = "accuracy_before_rejection"


def rejection_tables(classifiers: Comparison) -> dict[str, pd.DataFrame]:
    """There are none unless a test utterance is out of scope, or a system says so of one."""
    if not classifiers.involves_rejection:
        return {}
    reference, scope = classifiers.reference, classifiers.scope
    unthresholded = _with_no_threshold(classifiers)
    equal, equal_tests = classifiers.at_equal_rejection()
    tests = {"in scope": unthresholded.in_scope_tests(), "at equal rejection": equal_tests}
    return {
        "rejection": _scores(classifiers, unthresholded),
        "rejection_curve": pd.DataFrame(
            {"model": system} | row
            for system, output in classifiers.votes.items()
            for row in threshold_curve(reference, output, scope)
        ),
        "equal_rejection": pd.DataFrame(equal),
        "rejection_comparisons": pd.DataFrame(
            {"compared": compared} | row for compared, rows in tests.items() for row in rows
        ),
    }


def _with_no_threshold(classifiers: Comparison) -> Comparison:
    """A system that does not say what it would have answered keeps its rejections."""
    scope = classifiers.scope
    systems = {
        name: [at_threshold(run, 0, scope) for run in runs]
        for name, runs in classifiers.systems.items()
    }
    return Comparison(classifiers.reference, systems, ACCURACY, classifiers.units, scope=scope)


def _scores(classifiers: Comparison, unthresholded: Comparison) -> pd.DataFrame:
    any_output = next(iter(classifiers.votes.values()))
    outcomes = Outcomes.of(classifiers.reference, any_output, classifiers.scope)
    inside, outside = round(outcomes.in_scope.sum()), round(outcomes.out_of_scope.sum())
    rows = []
    for row, before in zip(classifiers.scores(), unthresholded.scores(), strict=True):
        # With nothing out of scope and nothing rejected, all accuracy is in scope.
        measure = IN_SCOPE if IN_SCOPE in before else ACCURACY
        row |= {BEFORE_REJECTION + end: before[measure + end] for end in ("", "_low", "_high")}
        row["never_reject"] = (row[BEFORE_REJECTION] or 0) * inside / (inside + outside)
        rows.append(row)
    return pd.DataFrame(rows).assign(
        always_reject=percent(outside, inside + outside), in_scope_utterances=inside
    )
