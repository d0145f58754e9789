"""The paper's tables 2 to 6 as text for the terminal."""

import pandas as pd

from slotgauge._measures.table_rows import Tables
from slotgauge._measures.words.clusters import CLUSTERS

_SLOTS_SHOWN = 3
_OPENING = """\
These are tables 2 to 6 of Béchet and Raymond (2019), on the whole test set of each corpus.
verdict.txt and report.html explain the figures.
"""


def summary(tables: Tables) -> str:
    sections = {"Corpora": _by_corpus(tables["corpora"], "train test vocabulary slots mean_length")}
    if len(tables["indicators"]):
        sections |= _on_spans(tables)
    if len(tables["intents"]):
        sections["Intents (accuracy)"] = _across(tables["intents"], "model", "accuracy")
    titled = (f"\n{title}\n{'-' * len(title)}\n{text}\n" for title, text in sections.items())
    return _OPENING + "".join(titled)


def _on_spans(tables: Tables) -> dict[str, str]:
    rank = "rank" if len(tables["indicators"]) > 1 else ""
    return {
        "Tagging (span F1)": _across(tables["tagging"], "model", "f1"),
        "Clusters (% of slot words)": _across(tables["clusters"], "cluster", "share"),
        "Most frequent slots of each cluster": _frequent_slots(tables["cluster_slots"]),
        "Predicting the cluster (F1)": _across(tables["predictability"], "cluster", "f1"),
        "Indicators": _by_corpus(tables["indicators"], f"max_f1 open i1 i2 {rank}"),
    }


def _by_corpus(table: pd.DataFrame, columns: str) -> str:
    return _text(table.set_index("corpus")[columns.split()])


def _across(table: pd.DataFrame, column: str, value: str) -> str:
    return _text(table.pivot_table(value, "corpus", column, sort=False))


def _text(table: pd.DataFrame) -> str:
    bare = table.rename_axis(index=None, columns=None)
    return bare.to_string(float_format="{:.1f}".format, na_rep="-")


def _frequent_slots(table: pd.DataFrame) -> str:
    lines = []
    for corpus, rows in table.groupby("corpus", sort=False):
        lines.append(str(corpus))
        for cluster, meaning in CLUSTERS.items():
            top = rows[rows["cluster"] == cluster].head(_SLOTS_SHOWN)
            slots = ", ".join(f"{row.slot} {row.share:.0f}%" for row in top.itertuples())
            lines.append(f"  {cluster} ({meaning}): {slots or 'none'}")
    return "\n".join(lines)
