"""Each system's span errors, by slot and by kind."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from slotgauge._measures.paper_tables import splits_of
from slotgauge._model.corpus import Corpus
from slotgauge._model.outputs import SystemOutput
from slotgauge._model.spans import Span
from slotgauge._model.tasks import audit_tasks, tested
from slotgauge._scoring.span_errors import SpanErrors
from slotgauge._scoring.values import spans_by_slot, unseen_spans


def span_tables(corpus: Corpus, votes: Mapping[str, SystemOutput]) -> dict[str, pd.DataFrame]:
    test, unseen = tested(corpus), _unseen_spans(corpus)
    errors = {system: SpanErrors(test, output) for system, output in votes.items()}
    return {
        "slots": _by_slot(corpus, errors),
        "errors": pd.DataFrame(
            {"model": system, "macro_f1": one.macro_f1, "correct": one.overall.correct}
            | one.counts()
            | one.recall_by_familiarity(unseen)
            | one.inner_recall()
            for system, one in errors.items()
        ),
        "matching": pd.DataFrame(
            {"model": system, "scheme": scheme, **scores}
            for system, one in errors.items()
            for scheme, scores in one.matching().items()
        ),
        "confusion": pd.DataFrame(
            {"model": system, **cell} for system, one in errors.items() for cell in one.confusion()
        ),
    }


def _unseen_spans(corpus: Corpus) -> list[set[Span]]:
    """Under cross-validation, each fold has its own training data."""
    by_index: dict[int, set[Span]] = {}
    for task in audit_tasks(corpus).values():
        train, _, test = task.utterances(corpus)
        by_index.update(zip(task.test, unseen_spans(train, test), strict=True))
    return [by_index[index] for index in sorted(by_index)]


def _by_slot(corpus: Corpus, errors: Mapping[str, SpanErrors]) -> pd.DataFrame:
    sizes = {f"{split}_spans": spans_by_slot(its) for split, its in splits_of(corpus).items()}
    rows = []
    for system, one in errors.items():
        at_stake = one.at_stake()
        for slot in sorted(set(one.by_slot).union(*sizes.values())):
            scores = one.by_slot.get(slot)
            rows.append(
                {"model": system, "slot": slot, "at_stake": at_stake.get(slot, 0.0)}
                | {name: getattr(scores, name, np.nan) for name in ("precision", "recall", "f1")}
                | {name: getattr(scores, name, 0) for name in ("correct", "predicted")}
                | {column: counts[slot] for column, counts in sizes.items()}
            )
    return pd.DataFrame(rows)
