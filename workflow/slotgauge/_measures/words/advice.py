"""What each slot and intent costs the best system, with the plan's remedy if it has one."""

from collections import Counter
from collections.abc import Mapping, Sequence

import pandas as pd

from slotgauge._measures.table_rows import Tables, best_of
from slotgauge._measures.words.causes import FEW_EXAMPLES
from slotgauge._model.corpus import Utterance
from slotgauge._model.outputs import SystemOutput
from slotgauge._model.spans import flat_view
from slotgauge._scoring.comparison import Comparison

BEYOND_FLAT = "a system that is not limited to the flat view"
_COLUMNS = "kind name model train_examples test_examples at_stake remedy confused_with"


def slot_advice(tables: Tables, taggers: Comparison, remedies: Mapping[str, str]) -> pd.DataFrame:
    best = best_of(tables["tagging"], "f1")["model"]
    rows = tables["slots"].query("model == @best", local_dict={"best": best})
    out_of_reach = _lost_to_flat_view(taggers.reference, taggers.votes[best])
    cells = tables["confusion"].query("kind in ['wrong_slot', 'wrong_both']")
    return _arranged(
        rows.assign(
            kind="slot",
            name=rows["slot"],
            train_examples=rows["train_spans"],
            test_examples=rows["test_spans"],
            remedy=rows["slot"].map({**dict.fromkeys(out_of_reach, BEYOND_FLAT), **remedies}),
            confused_with=rows["slot"].map(_likeliest(cells, best, "slot", "spans")),
        )
    )


def intent_advice(tables: Tables, remedies: Mapping[str, str]) -> pd.DataFrame:
    best = best_of(tables["intents"], "accuracy")["model"]
    rows = tables["intent_scores"].query("model == @best", local_dict={"best": best})
    errors = (rows["test_utterances"] * (1 - rows["recall"].fillna(0) / 100)).round()
    likeliest = _likeliest(tables["intent_confusion"], best, "intent", "utterances")
    return _arranged(
        rows.assign(
            kind="intent",
            name=rows["intent"],
            train_examples=rows["train_utterances"],
            test_examples=rows["test_utterances"],
            at_stake=100 * errors / rows["test_utterances"].sum(),
            remedy=rows["intent"].map(dict(remedies)),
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
