"""The atlas: the figures of public corpora, among which an audit's own are placed."""

from functools import cache
from pathlib import Path
from typing import Any

from slotgauge._files import read_json

FILE = Path(__file__).with_name("atlas.json")
# A row has each committee's figures under these prefixes.
PREFIXES = {"standard": "", "fast": "fast_"}


@cache
def atlas() -> list[dict[str, Any]]:
    """benchmarks/atlas.py writes it."""
    return list(read_json(FILE)["corpora"])


def has_figures_by(committee_version: str) -> bool:
    """Whether that committee, with those very settings, made every row of the atlas."""
    column = PREFIXES[committee_version.partition("-")[0]] + "committee"
    return all(row[column] == committee_version for row in atlas())


def figures_of_others(column: str, corpus: str) -> list[float]:
    others = [row for row in atlas() if row["corpus"] != corpus and row[column] is not None]
    if column == "copied":  # folds keep exact copies together, so only real splits show them
        others = [row for row in others if not row["cross_validated"]]
    return [row[column] for row in others]
