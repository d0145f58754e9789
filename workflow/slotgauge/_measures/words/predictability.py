"""The classifier that predicts a word's cluster from the corpus alone. Its error rate is I2."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from slotgauge._measures.words.clusters import SOLVED, slots_of
from slotgauge._members.boosting.trees import boost
from slotgauge._members.context import Context, beside, common_columns, thresholds
from slotgauge._model.folds import even_folds

_SLACK = 1.25


def features(words: pd.DataFrame) -> Any:
    context = Context(words.groupby("utterance").size().tolist())
    blocks = []
    for column in (slots_of(words), words["word"]):
        ids, values = pd.factorize(column)
        blocks += [
            context.at(ids, len(values), range(-2, 3)),
            context.on_each_side(ids, len(values)),
        ]
    counts = (words["unseen_word"].to_numpy(int), words["train_slots"].to_numpy(), context.length)
    return beside(blocks + [thresholds(values) for values in counts])


def draw_folds(words: pd.DataFrame, by: str, folds: int, seed: int) -> NDArray[np.int64]:
    """Give each word a fold, at random. If `by` is "unit", a unit's words share one.

    Units move only from a fold that has far more than its share of the words.
    """
    numbers = words["unit"].to_numpy() if by == "unit" else np.arange(len(words))
    drawn = np.random.default_rng(seed).permutation(numbers.max() + 1) % folds
    if by == "unit":
        drawn = np.array(even_folds(np.bincount(numbers).tolist(), drawn.tolist(), folds, _SLACK))
    return drawn[numbers]


def predict_clusters(
    matrix: Any, clusters: "pd.Series[str]", held_out: NDArray[np.bool_], rounds: int
) -> Any:
    """Train on the other words' features, and return the predicted clusters of those held out."""
    if held_out.all() or not held_out.any():  # there may be fewer units than folds
        return np.full(held_out.sum(), SOLVED)
    known = matrix[~held_out]
    kept = common_columns(known, at_least=1)
    trees = boost(known[:, kept], clusters.to_numpy(str)[~held_out], rounds)
    return trees.predict(matrix[held_out][:, kept])
