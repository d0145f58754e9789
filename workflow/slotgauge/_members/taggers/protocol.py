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
