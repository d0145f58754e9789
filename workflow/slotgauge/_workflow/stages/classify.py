"""Predict the clusters of the words of some folds."""

from pathlib import Path

import numpy as np
import pandas as pd

from slotgauge._files import write_json
from slotgauge._measures.words.predictability import draw_folds, features, predict_clusters
from slotgauge._results.layout import WORDS


def run(
    committee: Path, by: list[str], share: str, folds: int, rounds: int, seed: int, out: Path
) -> None:
    """`by` lists what the folds are drawn of, as `draw_folds` names it.

    `share` is this job's share of the folds: one, as in `3`, or a run, as in `1-10`.
    """
    words = pd.read_parquet(committee / WORDS)
    matrix, predicted = features(words), {}
    first, _, last = share.partition("-")
    for kind in by:
        fold_of, rows, clusters = draw_folds(words, kind, folds, seed), [], []
        for fold in range(int(first) - 1, int(last or first)):
            rows += np.flatnonzero(fold_of == fold).tolist()
            clusters += predict_clusters(matrix, words["cluster"], fold_of == fold, rounds).tolist()
        predicted[kind] = {"rows": rows, "clusters": clusters}
    write_json(out, predicted, indent=None)
