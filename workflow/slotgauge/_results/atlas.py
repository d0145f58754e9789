"""The atlas: the figures of public corpora, among which an audit's own are placed."""

from functools import cache
from pathlib import Path
from typing import Any

from slotgauge._files import read_json

FILE = Path(__file__).with_name("atlas.json")
# A row has each committee's figures under these prefixes.
PREFIXES = {"standard": "", "fast": "fast_"}
PRESETS = tuple(PREFIXES)


def key_of(preset: str, measure: str, figure: str) -> str:
    """Return a row's key for a column of headline.tsv, such as `open` or `best_low`."""
    if figure.startswith("best"):
        return PREFIXES[preset] + figure.replace("best", f"max_{measure}")
    return PREFIXES[preset] + ("intent_" if measure == "accuracy" else "") + figure


@cache
def atlas() -> list[dict[str, Any]]:
    """benchmarks/atlas.py writes it."""
    return list(read_json(FILE)["corpora"])


def has_figures_by(committee_version: str) -> bool:
    """Whether that committee, with those very settings, made every row of the atlas."""
    column = PREFIXES[committee_version.partition("-")[0]] + "committee"
    return all(row[column] == committee_version for row in atlas())


def figures_of_others(corpus: str) -> dict[tuple[str, str], list[float]]:
    """Return the other corpora's values, by committee and figure."""
    others = [row for row in atlas() if row["corpus"] != corpus]
    figures = {
        (preset, name): [row[prefix + name] for row in others if row[prefix + name] is not None]
        for preset, prefix in PREFIXES.items()
        for name in ("open", "margin", "disputed")
    }
    # Folds keep exact copies together, so only a corpus's own splits show them.
    figures["", "copied"] = [row["copied"] for row in others if not row["cross_validated"]]
    return figures
