"""The public protocol for a user's own tagger."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from slotgauge._model.corpus import Utterance


class Prediction(NamedTuple):
    """A tag for each word, utterances end to end, and a row of probabilities over `labels`.

    Tags are `O`, `B-slot` or `I-slot`, but need not form valid IOB2.
    """

    tags: Sequence[str]
    labels: Sequence[str]
    probabilities: NDArray[np.floating]


class Tagger(Protocol):
    """A member of the committee. It is built with `seed` and its settings as keyword arguments.

    An utterance comes with its words and group and, in `fit`, with its intent and the flat
    view of its spans.
    """

    def fit(self, train: Sequence[Utterance], dev: Sequence[Utterance]) -> None:
        """Learn from `train`. `dev` may be empty."""

    def predict(self, utterances: Sequence[Utterance]) -> Prediction | Sequence[Sequence[str]]:
        """Return a `Prediction`, or else a list of tags for each utterance."""


# Shims, until no stage imports them.
def certain(tags: Sequence[str]) -> Prediction:
    """The prediction of a system that gives no probabilities."""
    labels, numbers = np.unique(tags, return_inverse=True)
    return Prediction(tags, labels.tolist(), np.eye(len(labels), dtype=np.float16)[numbers])


def joined(parts: Sequence[Prediction]) -> Prediction:
    """Lay predictions end to end. Each has the labels of its own training data."""
    labels = sorted({label for part in parts for label in part.labels})
    tags = [tag for part in parts for tag in part.tags]
    probabilities = np.zeros((len(tags), len(labels)), np.float16)
    start = 0
    for part in parts:
        rows = slice(start, start + len(part.tags))
        probabilities[rows, np.searchsorted(labels, part.labels)] = part.probabilities
        start = rows.stop
    return Prediction(tags, labels, probabilities)
