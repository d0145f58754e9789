"""Span precision, recall and F1, as conlleval computes them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import astuple, dataclass
from itertools import accumulate, pairwise

import numpy as np
from numpy.typing import NDArray

from slotgauge._model.answers import Answer
from slotgauge._model.corpus import Utterance
from slotgauge._model.spans import Span, spans_of

# The columns of an array of span counts.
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


def span_counts(
    reference: Iterable[Sequence[Span]],
    predicted: Iterable[Sequence[Span]],
    strays: Sequence[int] = (),
) -> NDArray[np.int64]:
    """Return a row of counts for each utterance, with `strays` added as false spans."""
    rows = [
        (len(set(right) & set(found)), len(found), len(right))
        for right, found in zip(reference, predicted, strict=True)
    ]
    counts = np.array(rows, dtype=np.int64).reshape(-1, 3)
    if len(strays):
        counts[:, PREDICTED] += strays
    return counts


def total(counts: NDArray[np.int64]) -> Scores:
    return Scores(*counts.sum(axis=0).tolist())


def spans_by_utterance(tags: Sequence[str], lengths: Iterable[int]) -> Iterator[tuple[Span, ...]]:
    """Read the spans in tags that are laid end to end."""
    return (spans_of(tags[start:end]) for start, end in pairwise([0, *accumulate(lengths)]))


def score_tags(utterances: Sequence[Utterance], tags: Sequence[str]) -> Scores:
    predicted = spans_by_utterance(tags, (len(utterance.words) for utterance in utterances))
    return total(span_counts((utterance.spans for utterance in utterances), predicted))


def answer_counts(reference: Sequence[Utterance], answers: Sequence[Answer]) -> NDArray[np.int64]:
    right, found = (u.spans for u in reference), (answer.spans for answer in answers)
    return span_counts(right, found, [len(answer.strays) for answer in answers])


def score_answers(reference: Sequence[Utterance], answers: Sequence[Answer]) -> Scores:
    return total(answer_counts(reference, answers))
