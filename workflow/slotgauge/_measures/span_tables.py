"""Each system's span errors, by slot and by kind."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from slotgauge._measures.paper_tables import splits_of
from slotgauge._model.corpus import Corpus, Utterance
from slotgauge._model.spans import Span
from slotgauge._model.tasks import audit_tasks, tested_indices
from slotgauge._scoring.comparison import Comparison
from slotgauge._scoring.naming import slots_of_reference
from slotgauge._scoring.scorecard import invented_types
from slotgauge._scoring.span_errors import SpanErrors
from slotgauge._scoring.values import spans_by_slot, unseen_spans


def span_tables(corpus: Corpus, taggers: Comparison) -> dict[str, pd.DataFrame]:
    test, known = taggers.reference, slots_of_reference(corpus.utterances)
    unseen = _unseen_spans(corpus, test)
    errors = {system: SpanErrors(test, output) for system, output in taggers.votes.items()}
    return {
        "slots": _by_slot(corpus, taggers, errors),
        "errors": pd.DataFrame(
            {"model": system, "macro_f1": one.macro_f1, "correct": one.overall.correct}
            | one.counts()
            | one.recall_by_familiarity(unseen)
            | one.inner_recall()
            | {"invented": sum(invented_types(one, known).values())}
            | {"not_in_text": taggers.typical[system].not_in_text}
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


def _unseen_spans(corpus: Corpus, scored: Sequence[Utterance]) -> list[set[Span]]:
    """Under cross-validation, each fold has its own training data."""
    by_index: dict[int, set[Span]] = {}
    scored_at = dict(zip(tested_indices(corpus), scored, strict=True))
    for task in audit_tasks(corpus).values():
        train, test = task.utterances(corpus).train, [scored_at[index] for index in task.test]
        by_index.update(zip(task.test, unseen_spans(train, test), strict=True))
    return [by_index[index] for index in sorted(by_index)]


def _by_slot(corpus: Corpus, taggers: Comparison, errors: Mapping[str, SpanErrors]) -> pd.DataFrame:
    sizes = {f"{split}_spans": spans_by_slot(its) for split, its in splits_of(corpus).items()}
    sizes["test_spans"] = spans_by_slot(taggers.reference)
    rows = []
    for system, one in errors.items():
        at_stake = one.at_stake()
        for slot in sorted(set(one.by_slot).union(*sizes.values()) - set(taggers.matcher.ignored)):
            scores = one.by_slot.get(slot)
            rows.append(
                {"model": system, "slot": slot, "at_stake": at_stake.get(slot, 0.0)}
                | {name: getattr(scores, name, np.nan) for name in ("precision", "recall", "f1")}
                | {name: getattr(scores, name, 0) for name in ("correct", "predicted")}
                | {column: counts[slot] for column, counts in sizes.items()}
            )
    return pd.DataFrame(rows)
