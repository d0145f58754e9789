"""Which charts an audit has."""

from collections.abc import Iterator

from slotgauge._measures.table_rows import Tables
from slotgauge._report import charts
from slotgauge._report.charts import Chart
from slotgauge._report.wording import MEASURES, nouns_for

NamedCharts = Iterator[
    tuple[str, Chart]
]  # `layout.FIGURES` and `layout.CORPUS_FIGURES` list the names


def of_all(tables: Tables) -> NamedCharts:
    indicators, words = tables["indicators"], f"% of {nouns_for(tables).slot} words"
    if indicators.empty:
        return
    shares = tables["clusters"].pivot_table("share", "corpus", "cluster", sort=False)
    yield "clusters", charts.stacked(shares, words)
    if len(indicators) == 1:  # the verdict gives a lone corpus's figures
        return
    for name, title in (("open", "% of spans"), ("i1", words), ("i2", "% of all words")):
        yield name, charts.intervals(indicators, "corpus", name, title, from_zero=True)


def of_corpus(rows: Tables) -> NamedCharts:
    if len(tagging := rows["tagging"]):
        yield "systems", charts.intervals(tagging, "model", "f1", "span F1")
    if len(intents := rows["intents"]):
        yield "intents", charts.intervals(intents, "model", "accuracy", "accuracy")
    if rows["rejection_curve"]["out_of_scope_recall"].notna().any():
        yield "rejection", charts.rejection_curves(rows["rejection_curve"], rows["rejection"])
    if rows["indicators"]["i1"].any():
        yield "slots", charts.unsolved_slots(rows["cluster_slots"])
    for measured, curve in rows["learning_curve"].groupby("measure", sort=False):
        title = MEASURES[str(measured)]
        yield f"learning-{measured}", charts.learning_curves(curve, "model", "score", title)
    yield from _of_grammar(rows)


def _of_grammar(rows: Tables) -> NamedCharts:
    coverage = rows["grammar_coverage"].query("form == 'weighted' and variant != 'whole-library'")
    for name, table, series, error in (
        ("grammar-topic", rows["grammar"], "form", "topic"),
        ("grammar-joint", rows["grammar"], "form", "joint"),
        ("grammar-coverage", coverage, "variant", "topic"),
    ):
        if len(table):
            title = f"{error} error (%)"
            yield name, charts.learning_curves(table, series, f"{error}_error", title)
