"""Each system's span errors, by slot and by kind."""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from slotgauge._measures.words.clusters import members_of, spans_in, tags_by
from slotgauge._model.answers import Answer
from slotgauge._model.corpus import Corpus, Utterance
from slotgauge._model.runs import Run, voting_run
from slotgauge._model.tasks import has_own_splits, tested
from slotgauge._scoring.differences import differences
from slotgauge._scoring.span_errors import SpanErrors


def voted_answers(
    words: pd.DataFrame, outside: Mapping[str, Sequence[Run]]
) -> dict[str, list[Answer]]:
    """An outside system's are taken from its run, since words do not show its strays."""
    return {
        member: voting_run(outside[member]).answers
        if member in outside
        else list(map(Answer, spans_in(words, tags_by(words, member))))
        for member in members_of(words)
    }


def span_tables(
    corpus: Corpus, words: pd.DataFrame, answers: Mapping[str, Sequence[Answer]]
) -> dict[str, pd.DataFrame]:
    test = tested(corpus)
    errors = {system: SpanErrors(differences(test, said)) for system, said in answers.items()}
    first_words = words[words["reference"].str.startswith("B-")]
    is_unseen = dict(zip(first_words.index, first_words["unseen_value"].tolist(), strict=True))
    return {
        "slots": _by_slot(corpus, errors),
        "errors": pd.DataFrame(
            {"model": system, "macro_f1": one.macro_f1, "correct": one.overall.correct}
            | one.counts()
            | one.recall_by_familiarity(is_unseen)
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


def spans_by_slot(utterances: Sequence[Utterance]) -> Counter[str]:
    return Counter(span.slot for utterance in utterances for span in utterance.spans)


def _by_slot(corpus: Corpus, errors: Mapping[str, SpanErrors]) -> pd.DataFrame:
    """Under cross-validation, `train` and `test` both count the whole corpus."""
    own_splits, test = has_own_splits(corpus), tested(corpus)
    sizes = {
        "train_spans": spans_by_slot(corpus.split("train") if own_splits else test),
        "dev_spans": spans_by_slot(corpus.split("dev") if own_splits else []),
        "test_spans": spans_by_slot(test),
    }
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
