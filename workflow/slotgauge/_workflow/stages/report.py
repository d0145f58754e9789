"""Write report.html, the review pages, the charts and the files for a paper, from the results."""

from collections.abc import Mapping
from pathlib import Path

from slotgauge._files import write_text, written_atomically
from slotgauge._measures.verdict.figures import tables_of
from slotgauge._report import chart_choice
from slotgauge._report.charts import Chart
from slotgauge._report.page.document import page
from slotgauge._report.paper.files import paper_files
from slotgauge._report.verdict import in_words
from slotgauge._results import layout
from slotgauge._results.folder import Results
from slotgauge._results.tables import TABLES
from slotgauge._review.page.offline import offline_page
from slotgauge._workflow.stages.scoring_rules import rules_of_audit


def run(manifest: Path, out: Path) -> None:
    results = Results(manifest.parent)
    tables = {name: results.table(name) for name in TABLES}
    comparison, verdicts = in_words(tables, results.manifest["left_out"])
    for corpus in verdicts:
        rows = tables_of(tables, corpus)
        its_charts = dict(chart_choice.of_corpus(rows))
        _save(its_charts, results.folder, corpus)
        write_text(results.folder / layout.review_page(corpus), offline_page(results, corpus))
    charts = dict(chart_choice.of_all(tables))
    _save(charts, results.folder, None)
    (results.folder / layout.PAPER_SLOTS).unlink(missing_ok=True)  # this audit may have no spans
    for file, text in paper_files(results, tables, verdicts).items():
        write_text(results.folder / file, text)
    write_text(out, page(results, tables, comparison, verdicts, rules_of_audit))


def _save(charts: Mapping[str, Chart], folder: Path, corpus: str | None) -> None:
    """A chart that an earlier run drew, and this one has not, is removed."""
    for path in (folder / file for file in layout.figure_files(corpus)):
        if chart := charts.get(path.stem):
            with written_atomically(path) as scratch:
                scratch.write_bytes(chart.pdf if path.suffix == ".pdf" else chart.svg.encode())
        else:
            path.unlink(missing_ok=True)
