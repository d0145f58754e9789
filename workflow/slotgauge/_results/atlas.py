"""The atlas: the figures of public corpora, among which an audit's own are placed."""

from collections import defaultdict
from functools import cache
from itertools import product
from pathlib import Path
from typing import Any

from slotgauge._files import read_json

FILE = Path(__file__).with_name("atlas.json")
# A row has each committee's figures under these prefixes.
_PREFIXES = {"standard": "", "fast": "fast_"}
PRESETS = tuple(_PREFIXES)


@cache
def atlas() -> list[dict[str, Any]]:
    """benchmarks/atlas.py writes it."""
    return list(read_json(FILE)["corpora"])


def key_of(preset: str, measure: str, figure: str) -> str:
    """Return a row's key for a column of headline.tsv, such as `open` or `best_low`."""
    if figure.startswith("best"):
        return _PREFIXES[preset] + figure.replace("best", f"max_{measure}")
    return _PREFIXES[preset] + ("intent_" if measure == "accuracy" else "") + figure


def figures_of_others(corpus: str | None) -> dict[tuple[str, str], list[float]]:
    """Return the other corpora's values, by their committee's version and the figure."""
    others = [row for row in atlas() if row["corpus"] != corpus]
    figures = defaultdict[tuple[str, str], list[float]](list)
    for row, preset, measure in product(others, PRESETS, ("f1", "accuracy")):
        for figure in ("open", "margin", "disputed"):
            if (value := row.get(key_of(preset, measure, figure))) is not None:
                figures[row[key_of(preset, measure, "committee")], figure].append(value)
    # Folds keep exact copies together, so only a corpus's own splits show them.
    figures["", "copied"] = [row["copied"] for row in others if not row["cross_validated"]]
    return dict(figures)
