"""Phrases that several parts of the verdict share."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import pandas as pd

from slotgauge._checks.kinds import NER

Tables = Mapping[str, pd.DataFrame]

MEASURES = {"f1": "F1", "accuracy": "intent accuracy"}
_NAMES_SHOWN = 5
_FEW_SPANS = 50


class Nouns(NamedTuple):
    utterance: str = "utterance"
    slot: str = "slot"  # as in "slot words"
    slot_name: str = "slot"  # a label such as `city`
    values: str = "slot values"


def rows_of(tables: Tables, corpus: str) -> dict[str, pd.DataFrame]:
    return {name: t[t["corpus"] == corpus].drop(columns="corpus") for name, t in tables.items()}


def nouns_for(rows: Tables) -> Nouns:
    """`rows` may hold several corpora. They are spoken of as NER only if all are."""
    if rows["corpora"]["kind"].eq(NER).all():
        return Nouns("sentence", "entity", "entity type", "entities")
    return Nouns()


def headlines(rows: Tables) -> "list[pd.Series[Any]]":
    """The one to judge by comes first. Spans lead unless they are few, as in many chatbots."""
    first, *others = (row for _, row in rows["headline"].iterrows())
    if others and first["labels"] < min(_FEW_SPANS, others[0]["labels"]):
        return [*others, first]
    return [first, *others]


def labels_in(rows: Tables) -> str:
    """Name what the verdict counts."""
    return nouns_for(rows).values if headlines(rows)[0]["measure"] == "f1" else "intents"


def systems_in(rows: Tables) -> pd.DataFrame:
    """Return the scores of the systems that the verdict judges by."""
    return rows["tagging" if headlines(rows)[0]["measure"] == "f1" else "intents"]


def percentage(row: Any, name: str) -> str:
    return f"{row[name]:.1f}% (95% interval {row[f'{name}_low']:.1f} to {row[f'{name}_high']:.1f})"


def within(row: Any, name: str) -> str:
    return f"{row[name]:.1f}, 95% interval {row[f'{name}_low']:.1f} to {row[f'{name}_high']:.1f}"


def counted(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'' if number == 1 else 's'}"


def listed(names: Sequence[str]) -> str:
    more = f" and {len(names) - _NAMES_SHOWN} more" if len(names) > _NAMES_SHOWN else ""
    return ", ".join(names[:_NAMES_SHOWN]) + more


def best_of(scores: pd.DataFrame, measure: str) -> Any:
    return scores.sort_values(measure, ascending=False, kind="stable").iloc[0]


def lead(best: str, comparisons: pd.DataFrame) -> str:
    """Say which systems the best one is not clearly ahead of. It starts with a space."""
    rivals, sentences = comparisons[comparisons["model"] == best], ""
    if len(level := rivals.loc[rivals["gap"] == 0, "other"]):
        sentences += f" It ties with {', '.join(level)}."
    if len(near := rivals.loc[~rivals["significant"].astype(bool) & rivals["gap"].ne(0), "other"]):
        sentences += f" Its lead over {', '.join(near)} could be chance."
    elif len(rivals) and level.empty:
        sentences += " Its lead over every other is more than chance."
    return sentences
