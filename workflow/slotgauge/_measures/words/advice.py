"""Which slots and intents to work on, by the rules that docs/method.md gives."""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from slotgauge._measures.table_rows import Tables, best_of
from slotgauge._measures.words.causes import EXAMPLES, FEW_EXAMPLES, LABELS, remedy_of_each
from slotgauge._measures.words.clusters import in_slot, slots_of
from slotgauge._model.corpus import Utterance
from slotgauge._model.outputs import SystemOutput
from slotgauge._model.spans import flat_view
from slotgauge._scoring.comparison import Comparison

ABSENT, TELL_APART = "training examples", "examples that tell it apart"
BEYOND_FLAT = "a system that is not limited to the flat view"
_COLUMNS = "kind name model train_examples test_examples at_stake remedy confused_with"


def slot_advice(tables: Tables, words: pd.DataFrame, taggers: Comparison) -> pd.DataFrame:
    """A slot's remedy is usually the commonest among its words that no system gets right."""
    best = best_of(tables["tagging"], "f1")["model"]
    rows = tables["slots"].query("model == @best", local_dict={"best": best})
    unsolved = words[in_slot(words) & words["cluster"].isin(["AE", "NE"])]
    commonest = remedy_of_each(unsolved).groupby(slots_of(unsolved)).agg(lambda r: r.mode().iloc[0])
    remedy = rows["slot"].map(lambda slot: commonest.get(slot, EXAMPLES))
    out_of_reach = _lost_to_flat_view(taggers.reference, taggers.votes[best])
    remedy = remedy.mask(rows["slot"].isin(out_of_reach), BEYOND_FLAT)
    cells = tables["confusion"].query("kind in ['wrong_slot', 'wrong_both']")
    return _arranged(
        rows.assign(
            kind="slot",
            name=rows["slot"],
            train_examples=rows["train_spans"],
            test_examples=rows["test_spans"],
            remedy=remedy.mask(rows["train_spans"] == 0, ABSENT),
            confused_with=rows["slot"].map(_likeliest(cells, best, "slot", "spans")),
        )
    )


def intent_advice(tables: Tables, unanimous_errors: Mapping[str, int]) -> pd.DataFrame:
    """`unanimous_errors` counts, by intent, the utterances in AE. Accuracy is what is at stake."""
    best = best_of(tables["intents"], "accuracy")["model"]
    rows = tables["intent_scores"].query("model == @best", local_dict={"best": best})
    errors = (rows["test_utterances"] * (1 - rows["recall"].fillna(0) / 100)).round()
    is_unanimous = 2 * rows["intent"].map(unanimous_errors).fillna(0) > errors
    conditions = [
        rows["train_utterances"] == 0,
        rows["train_utterances"] < FEW_EXAMPLES,
        is_unanimous & (len(tables["intents"]) > 1),
    ]
    likeliest = _likeliest(tables["intent_confusion"], best, "intent", "utterances")
    return _arranged(
        rows.assign(
            kind="intent",
            name=rows["intent"],
            train_examples=rows["train_utterances"],
            test_examples=rows["test_utterances"],
            at_stake=100 * errors / rows["test_utterances"].sum(),
            remedy=np.select(conditions, [ABSENT, EXAMPLES, LABELS], TELL_APART),
            confused_with=rows["intent"].map(likeliest),
        )
    )


def _lost_to_flat_view(reference: Sequence[Utterance], output: SystemOutput) -> list[str]:
    """If the output is flat, return the slots most of whose errors a perfect flat one has too."""
    errors, unavoidable = Counter[str](), Counter[str]()
    for utterance, found in zip(reference, output.spans or [()] * len(reference), strict=True):
        if set(found) != set(flat_view(found)):
            return []
        labelled = set(utterance.spans)
        wrong, wrong_at_best = labelled ^ set(found), labelled ^ set(flat_view(utterance.spans))
        errors.update(span.slot for span in wrong)
        unavoidable.update(span.slot for span in wrong & wrong_at_best)
    return [slot for slot, count in unavoidable.items() if 2 * count > errors[slot]]


def _likeliest(cells: pd.DataFrame, model: str, label: str, count: str) -> dict[str, str]:
    """Return what each label is most often taken for."""
    if cells.empty:
        return {}
    totals = cells[cells["model"] == model].groupby([label, "predicted"])[count].sum()
    return dict(totals.sort_values(kind="stable").index.tolist())


def _arranged(rows: pd.DataFrame) -> pd.DataFrame:
    is_needy = (rows["at_stake"] > 0) | (rows["train_examples"] < FEW_EXAMPLES)
    is_labelled = rows["train_examples"] + rows["test_examples"] > 0
    kept = rows[is_needy & is_labelled].sort_values("at_stake", ascending=False, kind="stable")
    return kept[_COLUMNS.split()]
