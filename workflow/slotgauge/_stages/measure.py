"""Write a corpus's table of words, and its rows of every table."""

from itertools import islice
from pathlib import Path

import pandas as pd

from slotgauge._analysis import measures
from slotgauge._corpus import store
from slotgauge._files import read_json, whole, write_json


def run(corpus: Path, committees: list[Path], folds: list[Path], words: Path, out: Path) -> None:
    """`folds` holds the same number of files for each of `committees`, which are one a seed."""
    files = iter(folds)
    runs = [
        pd.read_parquet(path).assign(
            predicted_cluster=_predicted(list(islice(files, len(folds) // len(committees))))
        )
        for path in committees
    ]
    first = runs[0]
    counts = measures.member_counts(first)
    tables = {
        "corpora": measures.characteristics(store.load(corpus)),
        "tagging": measures.tagging(counts),
        "clusters": measures.cluster_sizes(first),
        "cluster_slots": measures.cluster_slots(first),
        "predictability": measures.predictability(first),
        "indicators": pd.DataFrame([measures.indicators(first, counts)]),
    }
    with whole(words) as scratch:
        first.to_parquet(scratch)
    write_json(out, {name: table.to_dict("list") for name, table in tables.items()}, indent=None)


def _predicted(folds: list[Path]) -> "pd.Series[str]":
    parts = map(read_json, folds)
    return pd.concat(pd.Series(part["clusters"], part["rows"]) for part in parts)
