"""Compare corpora: join their tables, rank them, and write the summary and the run's manifest."""

from pathlib import Path
from typing import Any

import pandas as pd

from slotgauge._errors import SlotgaugeError
from slotgauge._files import file_sha256, write_text
from slotgauge._measures.words import ranking
from slotgauge._report.markup import latex, markdown
from slotgauge._report.summary import summary
from slotgauge._report.verdict import verdict_text
from slotgauge._results import layout
from slotgauge._results.folder import Results
from slotgauge._results.manifest import write_run_manifest
from slotgauge._results.tables import CORPUS_TABLES, TABLES, that_apply


def run(
    corpora: list[str], not_fetched: list[str], settings: dict[str, Any], manifest: Path
) -> None:
    """`corpora` are those of `settings` that finished. `not_fetched` says what others lack."""
    if not corpora:
        raise SlotgaugeError("\n".join(not_fetched))
    folder = manifest.parent
    folders = {corpus: folder / layout.corpus_folder(corpus) for corpus in corpora}
    parts = list(map(Results, folders.values()))
    for corpus, part in zip(corpora, parts, strict=True):
        its_settings = settings | {"corpora": {corpus: settings["corpora"][corpus]}}
        if part.manifest["settings"] != its_settings:
            raise SlotgaugeError(f"{folders[corpus]} was made with other settings. Remove it.")
    tables = {name: _joined([part.table(name) for part in parts]) for name in CORPUS_TABLES}
    tables["ranking"] = _ranking(folders, tables["indicators"])
    tables["indicators"] = ranking.with_ranks(tables["indicators"], tables["ranking"])
    written = _write({name: tables[name] for name in that_apply(tables)}, folder)
    left_out = [corpus for corpus in settings["corpora"] if corpus not in corpora]
    write_text(folder / layout.SUMMARY, summary(tables))
    write_text(folder / layout.VERDICT, verdict_text(tables, left_out))
    write_run_manifest(folder, settings, [part.manifest for part in parts], written)


def _joined(parts: list[pd.DataFrame]) -> pd.DataFrame:
    return pd.concat([part for part in parts if len(part)] or parts[:1], ignore_index=True)


def _write(tables: dict[str, pd.DataFrame], folder: Path) -> dict[str, str]:
    """Write these tables and remove the others. Return the checksums of their TSV files."""
    for file in layout.table_files(TABLES.keys() - tables):
        (folder / file).unlink(missing_ok=True)
    place = folder / layout.TABLES_FOLDER
    for name, rows in tables.items():
        TABLES[name].write(rows, place)
        write_text(place / f"{name}.md", markdown(rows, TABLES[name].caption))
        write_text(place / f"{name}.tex", latex(rows, TABLES[name].caption))
    return {name: file_sha256(place / TABLES[name].file) for name in tables}


def _ranking(folders: dict[str, Path], indicators: pd.DataFrame) -> pd.DataFrame:
    committees = dict(zip(indicators["corpus"], indicators["members"], strict=True))
    errors = {
        corpus: ranking.errors_of(pd.read_parquet(folder / layout.WORDS))
        for corpus, folder in folders.items()
        if corpus in committees and len(committees) > 1
    }
    return ranking.compare_corpora(errors, committees)
