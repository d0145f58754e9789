"""The plan as rows of tables, with the figures of the verdict that rest on the same case."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

import pandas as pd

from slotgauge._checks.findings import KINDS, findings
from slotgauge._measures.basis import Part
from slotgauge._measures.headline import basis_row
from slotgauge._measures.plan.case import Case
from slotgauge._measures.plan.kinds.unseen_label import may_be_out_of_scope, unseen_labels
from slotgauge._measures.plan.mistakes import Mistakes
from slotgauge._measures.plan.planning import KINDS_THAT_DOUBT_LABELS, MOST_STEPS
from slotgauge._measures.plan.step import Example, Step
from slotgauge._model.written_text import with_brackets
from slotgauge._scoring.comparison import Comparison
from slotgauge._scoring.scores import percent

_WORDS_AROUND = 6


def plan_tables(case: Case, steps: Sequence[Step]) -> dict[str, pd.DataFrame]:
    plan = list(enumerate(steps[:MOST_STEPS], start=1))
    return {
        "plan": pd.DataFrame(_step_row(number, step) for number, step in plan),
        "plan_examples": pd.DataFrame(
            {"step": number} | _example_row(example, step)
            for number, step in plan
            for example in step.examples
        ),
        "basis": pd.DataFrame(_basis_rows(case)),
        "findings": pd.DataFrame(_finding_rows(case)),
    }


def remedies_by_measure(steps: Sequence[Step]) -> dict[str | None, dict[str, str]]:
    """Return the kind of the first step that is about each label."""
    remedies = defaultdict[str | None, dict[str, str]](dict)
    for step in reversed(steps):
        remedies[step.measure] |= dict.fromkeys(step.labels, step.kind)
    return remedies


def _step_row(number: int, step: Step) -> dict[str, Any]:
    return step._asdict() | {
        "step": number,
        "label": next(iter(step.labels), None),
        "examples": len(step.examples),
        "doubts_labels": step.kind in KINDS_THAT_DOUBT_LABELS,
    }


def _example_row(example: Example, step: Step) -> dict[str, Any]:
    utterance, proposed, _ = example
    has_new_spans = proposed and proposed.spans != utterance.spans
    return {
        "split": utterance.split,
        "file": utterance.origin.file if utterance.origin else None,
        "line": utterance.line,
        "text": with_brackets(utterance),
        "intent": utterance.intent,
        "proposed": with_brackets(proposed) if proposed and has_new_spans else None,
        "proposed_intent": proposed.intent if proposed and not has_new_spans else None,
        "excerpt": _excerpt(example, step),
    }


def _excerpt(example: Example, step: Step) -> str:
    """Return the words around the first span that the step is about, labelled as is proposed."""
    shown = example.proposed or example.utterance
    changed = sorted({*example.utterance.spans} ^ {*shown.spans})
    named = [span for span in shown.spans if span.slot in step.labels]
    start, end, _ = example.focus or next(iter(changed + named), (0, _WORDS_AROUND, ""))
    end = min(end + _WORDS_AROUND, len(shown.words))
    start = max(min(start, end) - _WORDS_AROUND, 0)
    return "… " * (start > 0) + with_brackets(shown, start, end) + " …" * (end < len(shown.words))


def _basis_rows(case: Case) -> Iterator[dict[str, Any]]:
    """A task of which nothing is left has a row with no labels."""
    tasks = {task.measure: task for task in case.tasks}
    for systems in case.compared:
        if not (task := tasks.get(systems.measure)):
            columns = _basis_row(case, systems, Mistakes(Part.of(systems)))
            yield dict.fromkeys(columns) | {"measure": systems.measure, "labels": 0}
        else:
            yield _basis_row(case, systems, task)


def _basis_row(case: Case, systems: Comparison, task: Mistakes) -> dict[str, Any]:
    unseen, doubtful = unseen_labels(case, task), may_be_out_of_scope(case, task)
    return basis_row(task.part) | {
        "is_in_scope": bool(systems.scope.labels),
        "unseen": percent(unseen.total(), task.tested.total()),
        "unseen_label": doubtful or max(unseen, key=unseen.__getitem__, default=None),
        "may_be_out_of_scope": bool(doubtful),
    }


def _finding_rows(case: Case) -> Iterator[dict[str, Any]]:
    """Leaks have a table of their own. A text with conflicting labels counts once."""
    found = findings(case.checked, [kind for kind in KINDS if kind not in ("leaks", "patterns")])
    counts = dict(Counter(one.kind for one in found)) | {"conflicts": len(case.checked.conflicts)}
    for kind in KINDS:
        if first := next((one for one in found if one.kind == kind), None):
            yield first._asdict() | {"findings": counts[kind]}
