"""Sorting words by whether the committee agrees and whether anyone is right, and indicator I1.

A word has one tag, so everything in this package takes the flat view of the spans.
"""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from slotgauge._model.corpus import Utterance
from slotgauge._model.spans import OUTSIDE
from slotgauge._scoring.scores import percent

CLUSTERS = {
    "AC": "solved",
    "AE": "suspected annotation problem",
    "NC": "separates systems",
    "NE": "open problem",
}
SOLVED = "AC"
_TAG = "tag_"


def cluster_words(
    utterances: Sequence[Utterance], predictions: Mapping[str, Sequence[str]]
) -> pd.DataFrame:
    """Return a row a word. Each system's tags are valid IOB2, and are laid end to end."""
    lengths = [len(utterance.words) for utterance in utterances]
    words = pd.DataFrame(
        {
            "utterance": np.repeat(np.arange(len(lengths)), lengths),
            "position": [position for length in lengths for position in range(length)],
            "word": [word for utterance in utterances for word in utterance.words],
            "reference": [tag for utterance in utterances for tag in utterance.tags],
            **{_TAG + name: tags for name, tags in predictions.items()},
        }
    )
    return words.assign(cluster=clusters_of(words, list(predictions)))


def clusters_of(words: pd.DataFrame, members: Sequence[str]) -> NDArray[np.str_]:
    votes = [tags_by(words, member) for member in members]
    agree = np.all([vote == votes[0] for vote in votes], axis=0)
    correct = np.any([vote == words["reference"] for vote in votes], axis=0)
    return np.select([agree & correct, agree, correct], ["AC", "AE", "NC"], "NE")


def members_of(words: pd.DataFrame) -> list[str]:
    return [column.removeprefix(_TAG) for column in words.columns if column.startswith(_TAG)]


def tags_by(words: pd.DataFrame, member: str) -> "pd.Series[str]":
    return words[_TAG + member]


def in_slot(words: pd.DataFrame) -> NDArray[np.bool_]:
    return (words["reference"] != OUTSIDE).to_numpy()


def slots_of(words: pd.DataFrame) -> "pd.Series[str]":
    return words["reference"].str.replace(r"^[BI]-", "", regex=True)


def i1(words: pd.DataFrame) -> float:
    """The percentage of slot words that are not solved."""
    clusters = words.loc[in_slot(words), "cluster"]
    return percent(int((clusters != SOLVED).sum()), len(clusters))
