"""What a system says of some utterances.

A member of the committee, a user's class and a file of predictions all give a `SystemOutput`.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from slotgauge._model.corpus import Utterance
from slotgauge._model.intents import intents_of
from slotgauge._model.spans import Span, spans_of, tags_of

T = TypeVar("T")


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


class Value(NamedTuple):
    """A slot's words as a system gave them, with no place in the text."""

    slot: str
    text: str


class SystemOutput(NamedTuple):
    """Each list has an item for each utterance. It is None if the system gives no such thing.

    `strays` are the slots of spans that do not fall on whole words of one utterance, and of values
    that the text lacks. A stray cannot be right, so it counts as a false span and tags no word.

    A system that gives no offsets has `values`, which are all that it said. Its `spans` and
    `strays` are then those values as placed by the text alone. An utterance has `failed` if its
    answer is missing or cannot be parsed, and it then has no span, value or intent.

    `tag_probabilities` are of the flat view's IOB2 tags, with a row for each word of the utterances
    laid end to end. `intent_probabilities` have a row for each utterance.

    `before_fallback` has the intents that it would give with no threshold, where those are known.
    `confidences` are in those intents, from 0 to 1.
    """

    spans: Sequence[tuple[Span, ...]] | None = None
    intents: Sequence[str | None] | None = None
    strays: Sequence[tuple[str, ...]] | None = None
    tag_probabilities: Probabilities | None = None
    intent_probabilities: Probabilities | None = None
    values: Sequence[tuple[Value, ...]] | None = None
    failed: Sequence[bool] | None = None
    rows: Sequence[int] | None = None  # with `values`: utterances of one answer share a number
    lists_once: bool = False  # whether its answers have a shape that cannot repeat a value
    confidences: Sequence[float | None] | None = None
    before_fallback: Sequence[str | None] | None = None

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
    def of_labels(cls, utterances: Sequence[Utterance]) -> Self:
        """The output of a system that gives these utterances' own spans and intents."""
        return cls([utterance.spans for utterance in utterances], intents_of(utterances))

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
            confidences=_end_to_end([part.confidences for part in parts], parts),
            before_fallback=_end_to_end([part.before_fallback for part in parts], parts),
        )

    @property
    def has_intents_alone(self) -> bool:
        return self.intents is not None and not any(self.spans or ()) and not any(self.strays or ())

    def part(self, rows: Sequence[int]) -> "SystemOutput":
        """Return what it says of some of the utterances, without probabilities."""
        return SystemOutput(
            spans=self.spans and [self.spans[row] for row in rows],
            intents=self.intents and [self.intents[row] for row in rows],
            strays=self.strays and [self.strays[row] for row in rows],
            values=self.values and [self.values[row] for row in rows],
            lists_once=self.lists_once,
            rows=self.rows and [self.rows[row] for row in rows],
            failed=self.failed and [self.failed[row] for row in rows],
            confidences=self.confidences and [self.confidences[row] for row in rows],
            before_fallback=self.before_fallback and [self.before_fallback[row] for row in rows],
        )

    def has_spans_of(self, utterances: Sequence[Utterance]) -> list[bool]:
        """Say of each utterance whether the system gave exactly its spans, and no stray."""
        nothing = [()] * len(utterances)
        rows = zip(utterances, self.spans or nothing, self.strays or nothing, strict=True)
        return [not strays and set(u.spans) == set(spans) for u, spans, strays in rows]

    def tags(self, utterances: Sequence[Utterance]) -> list[str]:
        """Return the flat view of the spans: a tag for each word, laid end to end."""
        pairs = zip(utterances, self.spans or [()] * len(utterances), strict=True)
        return [tag for utterance, spans in pairs for tag in tags_of(spans, len(utterance.words))]


def _end_to_end(
    lists: Sequence[Sequence[T | None] | None], parts: Sequence[SystemOutput]
) -> list[T | None] | None:
    """A fold may lack a list that another has."""
    if not any(lists):
        return None
    pairs = zip(lists, parts, strict=True)
    return [item for its, part in pairs for item in its or [None] * len(part.intents or ())]


Systems = Mapping[str, Sequence[SystemOutput]]  # each system's runs, as with different seeds


def with_spans(systems: Systems) -> Systems:
    """Return the systems that vote on spans."""
    return {
        name: runs for name, runs in systems.items() if not all(r.has_intents_alone for r in runs)
    }


def with_intents(systems: Systems) -> Systems:
    """Return the intents alone of the systems whose every run has them."""
    kept = ("intents", "failed", "confidences", "before_fallback")
    return {
        name: [SystemOutput(**{field: getattr(run, field) for field in kept}) for run in runs]
        for name, runs in systems.items()
        if all(run.intents for run in runs)
    }


def voting_run(runs: Sequence[SystemOutput]) -> SystemOutput:
    """Return the first run whose spans agree most with the others'. With no spans, intents count.

    A majority of the runs would be an ensemble, which is better than the system ever was.
    """
    if len(runs) == 1:
        return runs[0]
    by_intents = all(run.has_intents_alone for run in runs)
    labels: list[set[object]] = [
        set(enumerate(run.intents or ()))
        if by_intents
        else {(number, span) for number, spans in enumerate(run.spans or ()) for span in spans}
        for run in runs
    ]
    finders = Counter(label for found in labels for label in found)
    # Each label of a run disagrees with the runs that lack it, and agrees with those that have it.
    disagreement = [sum(len(runs) - 2 * finders[label] for label in found) for found in labels]
    return runs[disagreement.index(min(disagreement))]
