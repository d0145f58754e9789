"""Compare corpora: join their tables, rank them, and write the summary and the run's manifest."""

from pathlib import Path
from typing import Any

import pandas as pd

from slotgauge._errors import SlotgaugeError
from slotgauge._files import read_json, write_text
from slotgauge._measures.words import ranking
from slotgauge._report.markup import latex, markdown
from slotgauge._report.summary import summary
from slotgauge._report.verdict import verdict_text
from slotgauge._results import layout
from slotgauge._results.manifest import write_run_manifest
from slotgauge._results.tables import CORPUS_TABLES, TABLES, of_absent_kinds


def run(
    corpora: list[str], not_fetched: list[str], settings: dict[str, Any], manifest: Path
) -> None:
    """`corpora` are those of `settings` that finished. `not_fetched` says what others lack."""
    if not corpora:
        raise SlotgaugeError("\n".join(not_fetched))
    folder = manifest.parent
    folders = {corpus: folder / layout.corpus_folder(corpus) for corpus in corpora}
    parts = [read_json(own / layout.MANIFEST) for own in folders.values()]
    for corpus, part in zip(corpora, parts, strict=True):
        if part["settings"] != settings | {"corpora": {corpus: settings["corpora"][corpus]}}:
            raise SlotgaugeError(f"{folders[corpus]} was made with other settings. Remove it.")
    tables = {name: table.joined(list(folders.values())) for name, table in CORPUS_TABLES.items()}
    tables["ranking"] = _ranking(folders, tables["indicators"])
    tables["indicators"] = ranking.with_ranks(tables["indicators"], tables["ranking"])
    _write(tables, folder)
    left_out = [corpus for corpus in settings["corpora"] if corpus not in corpora]
    write_text(folder / layout.SUMMARY, summary(tables))
    write_text(folder / layout.VERDICT, verdict_text(tables, left_out))
    write_run_manifest(folder, settings, parts)


def _write(tables: dict[str, pd.DataFrame], folder: Path) -> None:
    absent = of_absent_kinds(tables)
    for name, table in TABLES.items():
        as_markdown, as_latex = (folder / f"tables/{name}.{suffix}" for suffix in ("md", "tex"))
        if name in absent:
            for path in (folder / table.file, as_markdown, as_latex):
                path.unlink(missing_ok=True)  # an earlier run may have had this kind
        else:
            table.write(tables[name], folder)
            write_text(as_markdown, markdown(tables[name], table.caption))
            write_text(as_latex, latex(tables[name], table.caption))


def _ranking(folders: dict[str, Path], indicators: pd.DataFrame) -> pd.DataFrame:
    committees = dict(zip(indicators["corpus"], indicators["members"], strict=True))
    errors = {
        corpus: ranking.errors_of(pd.read_parquet(folder / layout.WORDS))
        for corpus, folder in folders.items()
        if corpus in committees and len(committees) > 1
    }
    return ranking.compare_corpora(errors, committees)
