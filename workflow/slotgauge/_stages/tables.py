"""Join the corpora's rows into the final tables, and write the summary and the manifest."""

import platform
from importlib.metadata import distributions
from pathlib import Path
from typing import Any

import pandas as pd

from slotgauge import __version__
from slotgauge._files import read_json, write_json, write_text
from slotgauge._report.summary import summary
from slotgauge._report.tsv import write_table
from slotgauge._results import FORMAT_VERSION

_GRAMMAR_COLUMNS = (
    "corpus variant form train_size topic_error joint_error f1 nonterminals rules warnings"
)
_PACKAGES = "keras numba numpy pandas python-crfsuite scikit-learn scipy snakemake tensorflow"


def run(
    measures: list[Path],
    plans: list[Path],
    trials: list[Path],
    config: dict[str, Any],
    manifest: Path,
) -> None:
    corpora = list(config["corpora"])
    tables = _joined(dict(zip(corpora, map(read_json, measures), strict=True)))
    tables |= _grammar_tables(trials)
    ranks = tables["indicators"]["i2"].rank(method="min", ascending=False).astype(int)
    tables["indicators"] = tables["indicators"].assign(rank=ranks, preset=config["preset"])
    for name, table in tables.items():
        write_table(table, manifest.with_name(f"{name}.tsv"))
    write_text(manifest.with_name("summary.txt"), summary(tables))
    contents = {
        "format_version": FORMAT_VERSION,
        "settings": config,
        "seeds": config["seeds"],
        "packages": _versions(),
        "checksums": {c: read_json(plan)["sha256"] for c, plan in zip(corpora, plans, strict=True)},
    }
    write_json(manifest, contents)


def _joined(by_corpus: dict[str, dict[str, Any]]) -> dict[str, pd.DataFrame]:
    return {
        name: pd.concat(
            [pd.DataFrame({"corpus": corpus, **rows[name]}) for corpus, rows in by_corpus.items()],
            ignore_index=True,
        )
        for name in next(iter(by_corpus.values()))
    }


def _grammar_tables(trials: list[Path]) -> dict[str, pd.DataFrame]:
    rows = [
        {"corpus": result["corpus"], "variant": result["variant"], **row}
        for result in map(read_json, trials)
        for row in result["rows"]
    ]
    table = pd.DataFrame(rows, columns=_GRAMMAR_COLUMNS.split())
    is_standard = table["variant"] == "standard"
    standard = table[is_standard].drop(columns=["variant", "warnings"])
    return {"grammar": standard, "grammar_coverage": table[~is_standard]}


def _versions() -> dict[str, str]:
    found = {p: d.version for p in _PACKAGES.split() for d in distributions(name=p)}
    return {"slotgauge": __version__, "python": platform.python_version(), **found}
