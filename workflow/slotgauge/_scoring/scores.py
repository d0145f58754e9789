"""Precision, recall and F1, from a comparison of each utterance's sets of labels.

On flat spans they are conlleval's. An intent is counted as one label on each side, and the F1 of
such counts is the accuracy.
"""

from collections.abc import Collection, Hashable, Iterable, Sequence
from dataclasses import asdict, astuple, dataclass

import numpy as np
from numpy.typing import NDArray

from slotgauge._model.corpus import Utterance
from slotgauge._model.intents import intents_of
from slotgauge._model.outputs import SystemOutput
from slotgauge._model.spans import flat_view

F1, ACCURACY = "f1", "accuracy"  # the measures of spans, and of intents
NO_INTENT = "(none)"

Labels = Sequence[Collection[Hashable]]  # each utterance's spans, or its intent

# The columns of an array of counts.
CORRECT, PREDICTED, REFERENCE = range(3)


@dataclass(frozen=True)
class Scores:
    """Counts of spans, and the percentages that follow. A share of nothing is 0."""

    correct: int
    predicted: int
    reference: int

    def __add__(self, other: "Scores") -> "Scores":
        return Scores(
            *(ours + theirs for ours, theirs in zip(astuple(self), astuple(other), strict=True))
        )

    @property
    def precision(self) -> float:
        return percent(self.correct, self.predicted)

    @property
    def recall(self) -> float:
        return percent(self.correct, self.reference)

    @property
    def f1(self) -> float:
        return percent(2 * self.correct, self.predicted + self.reference)


def percent(part: float, whole: float) -> float:
    return 100 * part / whole if whole else 0.0


def figures_of(scores: Scores) -> dict[str, float]:
    shares = {"precision": scores.precision, "recall": scores.recall, "f1": scores.f1}
    return shares | asdict(scores)


def counted_labels(reference: Sequence[Utterance], output: SystemOutput, measure: str) -> Labels:
    """Return what a measure counts. Intents count only where the reference has one."""
    if measure == F1:
        return output.spans or [()] * len(reference)
    pairs = zip(intents_of(reference), output.intents or [None] * len(reference), strict=True)
    return [(said or NO_INTENT,) if right else () for right, said in pairs]


def span_counts(
    reference: Iterable[Collection[Hashable]], predicted: Iterable[Collection[Hashable]]
) -> NDArray[np.int64]:
    """Return a row of counts for each utterance."""
    rows = [
        (len(set(right).intersection(found)), len(found), len(right))
        for right, found in zip(reference, predicted, strict=True)
    ]
    return np.array(rows, dtype=np.int64).reshape(-1, 3)


def counts_by_utterance(
    reference: Sequence[Utterance], output: SystemOutput, measure: str = F1
) -> NDArray[np.int64]:
    """A stray counts as a false span."""
    right = counted_labels(reference, SystemOutput.of_labels(reference), measure)
    counts = span_counts(right, counted_labels(reference, output, measure))
    if measure == F1 and output.strays:
        counts[:, PREDICTED] += list(map(len, output.strays))
    return counts


def total(counts: NDArray[np.int64]) -> Scores:
    return Scores(*counts.sum(axis=0).tolist())


def score_output(reference: Sequence[Utterance], output: SystemOutput) -> Scores:
    return total(counts_by_utterance(reference, output))


def score_tags(utterances: Sequence[Utterance], tags: Sequence[str]) -> Scores:
    """Score tags that are laid end to end against the flat view, which is all they can hold."""
    found = SystemOutput.of_tags(utterances, tags).spans or ()
    return total(span_counts((flat_view(utterance.spans) for utterance in utterances), found))
