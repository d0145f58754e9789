"""Narrow LaTeX tables for a paper, and a summary for a data set's card."""

from collections.abc import Mapping

import pandas as pd

from slotgauge._measures.table_rows import Tables
from slotgauge._report.markup import latex, markdown, markdown_text
from slotgauge._report.terms import heading
from slotgauge._report.verdict import WordedVerdict
from slotgauge._report.wording import nouns_for
from slotgauge._version import __version__

_STATISTICS = "Examples in each split. Different words and labels are counted over train and test"
_BASELINES = "Scores on the test set, with 95% intervals. Those of several runs are means"
_SLOTS = "The best system's scores for each label. Of several runs, the most typical one is shown"


def files(tables: Tables, verdicts: Mapping[str, WordedVerdict]) -> dict[str, str]:
    """Return the text of each of `layout.PAPER_FILES`."""
    statistics, baselines = _statistics(tables), _baselines(tables)
    cards = (_card(name, one, statistics, baselines) for name, one in verdicts.items())
    return {
        "paper/statistics.tex": _tabular(statistics, _STATISTICS),
        "paper/baselines.tex": _tabular(baselines, _BASELINES),
        "paper/slots.tex": _tabular(_slots(tables), _SLOTS),
        "paper/card.md": "\n".join(cards),
    }


def _statistics(tables: Tables) -> pd.DataFrame:
    table = tables["corpora"].rename(columns={"slots": "labels"})
    if table["cross_validated"].all():
        sizes, table = ["size"], table.assign(size=table["test"])
    else:
        sizes = ["train", "dev", "test"]
        has_splits = ~table["cross_validated"].astype(bool)
        table = table.assign(dev=table["dev"].where(has_splits, 0), test=table["test"] * has_splits)
    intents = ["intents"] if table["intents"].any() else []
    return table[["corpus", *sizes, "vocabulary", "labels", *intents]]


def _baselines(tables: Tables) -> pd.DataFrame:
    def scores(table: str, measure: str) -> pd.DataFrame:
        rows = tables[table]
        figures = rows[[measure, f"{measure}_low", f"{measure}_high", "runs"]]
        cells = [
            f"{value:.1f} ({low:.1f} to {high:.1f})" + (f", {runs} runs" if runs > 1 else "")
            for value, low, high, runs in figures.itertuples(index=False)
        ]
        return pd.DataFrame({measure: cells}, pd.MultiIndex.from_frame(rows[["corpus", "model"]]))

    parts = [scores("tagging", "f1"), scores("intents", "accuracy")]
    joined = pd.concat([part for part in parts if len(part)], axis="columns").fillna("")
    table = joined.reset_index().rename(columns={"accuracy": "intent accuracy"})
    order = tables["corpora"]["corpus"].tolist().index
    return table.sort_values("corpus", key=lambda names: names.map(order), kind="stable")


def _slots(tables: Tables) -> pd.DataFrame:
    best = tables["headline"].query("measure == 'f1'")[["corpus", "model"]]
    rows = tables["slots"].merge(best).query("test_spans > 0")
    columns = {"slot": nouns_for(tables).slot_name, "test_spans": "spans"}
    return rows[["corpus", *columns, "precision", "recall", "f1"]].rename(columns=columns)


def _tabular(table: pd.DataFrame, caption: str) -> str:
    if table["corpus"].nunique() == 1:
        table = table.drop(columns="corpus")
    return latex(table.rename(columns=heading), caption)


def _card(name: str, verdict: WordedVerdict, *tables: pd.DataFrame) -> str:
    # The last answer is advice to the corpus's owner, and no fact about it.
    answers = [
        f"- **{one.question}** {one.short}. {markdown_text(one.reason)}\n"
        for one in verdict.answers[:-1]
    ]
    warnings = [f"- {markdown_text(warning)}\n" for warning in verdict.alerts + verdict.warnings]
    own_rows = (table[table["corpus"] == name].drop(columns="corpus") for table in tables)
    return "\n".join(
        [
            f"## Audit of {markdown_text(name)}\n",
            f"{markdown_text(verdict.opening)}\n",
            "".join(answers + warnings),
            *(markdown(rows.rename(columns=heading)) for rows in own_rows),
            f"Made by slotgauge {__version__}. {markdown_text(verdict.committee)}\n",
        ]
    )
