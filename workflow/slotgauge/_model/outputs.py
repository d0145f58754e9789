"""What a system says of some utterances.

A member of the committee, a user's class and a file of predictions all give a `SystemOutput`.
"""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from slotgauge._model.corpus import Utterance
from slotgauge._model.spans import Span, spans_of, tags_of


class Probabilities(NamedTuple):
    """A table with a column for each of `labels`. Each row sums to 1."""

    labels: Sequence[str]
    table: NDArray[np.floating]

    @classmethod
    def certain(cls, chosen: Sequence[str]) -> Self:
        """Stand in for the probabilities of a system that gives none."""
        labels, numbers = np.unique(chosen, return_inverse=True)
        return cls(labels.tolist(), np.eye(len(labels), dtype=np.float16)[numbers])

    @classmethod
    def joined(cls, parts: Sequence["Probabilities"]) -> Self:
        """Lay tables end to end. Each has the labels of its own training data."""
        labels = sorted({label for part in parts for label in part.labels})
        starts = list(accumulate((len(part.table) for part in parts), initial=0))
        table = np.zeros((starts[-1], len(labels)), np.float16)
        for part, (start, end) in zip(parts, pairwise(starts), strict=True):
            table[start:end, np.searchsorted(labels, part.labels)] = part.table
        return cls(labels, table)


class SystemOutput(NamedTuple):
    """Each list has an item for each utterance. It is None if the system gives no such thing.

    `strays` are the slots of spans that do not fall on whole words of one utterance, and of values
    that the text lacks. A stray cannot be right, so it counts as a false span and tags no word.

    `tag_probabilities` are of the flat view's IOB2 tags, with a row for each word of the utterances
    laid end to end. `intent_probabilities` have a row for each utterance.
    """

    spans: Sequence[tuple[Span, ...]] | None = None
    intents: Sequence[str | None] | None = None
    strays: Sequence[tuple[str, ...]] | None = None
    tag_probabilities: Probabilities | None = None
    intent_probabilities: Probabilities | None = None

    @classmethod
    def of_tags(
        cls,
        utterances: Sequence[Utterance],
        tags: Sequence[str],
        probabilities: Probabilities | None = None,
    ) -> Self:
        """The tags are laid end to end, and need not form valid IOB2."""
        starts = accumulate((len(utterance.words) for utterance in utterances), initial=0)
        spans = [spans_of(tags[start:end]) for start, end in pairwise(starts)]
        return cls(spans, tag_probabilities=probabilities)

    @classmethod
    def joined(cls, parts: Sequence["SystemOutput"]) -> Self:
        """Lay the outputs of one member's folds end to end."""
        by_tag = [part.tag_probabilities for part in parts if part.tag_probabilities]
        by_intent = [part.intent_probabilities for part in parts if part.intent_probabilities]
        return cls(
            spans=[spans for part in parts for spans in part.spans or ()] or None,
            intents=[intent for part in parts for intent in part.intents or ()] or None,
            tag_probabilities=Probabilities.joined(by_tag) if by_tag else None,
            intent_probabilities=Probabilities.joined(by_intent) if by_intent else None,
        )

    def tags(self, utterances: Sequence[Utterance]) -> list[str]:
        """Return the flat view of the spans: a tag for each word, laid end to end."""
        pairs = zip(utterances, self.spans or [()] * len(utterances), strict=True)
        return [tag for utterance, spans in pairs for tag in tags_of(spans, len(utterance.words))]
