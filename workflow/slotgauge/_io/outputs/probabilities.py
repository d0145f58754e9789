"""Putting a system's probabilities on the words of the reference.

They only weigh a system's say on which labels are suspect. Any that cannot be used get a note.
"""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cache
from itertools import accumulate

import numpy as np

from slotgauge._io.outputs.choosing import PredictionFile
from slotgauge._io.outputs.probability_fields import (
    ProbabilityFields,
    StatedChance,
    Unusable,
    summed,
)
from slotgauge._model.corpus import Repair, Utterance, unspaced
from slotgauge._model.outputs import Probabilities, SystemOutput
from slotgauge._model.spans import OUTSIDE, slot_of

# For each word of the reference, what the system said of its tag: a probability for each of some
# tags, only its confidence in the tag that it chose, or nothing.
Chances = list[dict[str, float] | float | None]


def read_chances(found: PredictionFile) -> tuple[Chances | None, list[Repair]]:
    if found.matched is None:
        return None, []
    fields_of, words = cache(ProbabilityFields), _WordChances(found.reference, found.output)
    for shift, passage in zip(found.matched.starts, found.matched.passages, strict=True):
        scored = [StatedChance(*span[:2], score, span.slot) for span, score in passage.scores]
        try:
            if passage.has_scored_values:
                raise Unusable("a value has a score but no offsets")
            if not all(0 <= score <= 1 for _, score in passage.scores):
                raise Unusable("a score is not from 0 to 1")
            source, entry = passage.source, passage.as_read
            labels = fields_of(source).chances_in(entry) if source and entry else scored
            # The flat view keeps the longer of two spans, so its confidence is written last.
            for stated in sorted(labels, key=lambda stated: stated.end - stated.start):
                words.add(shift, stated)
        except Unusable as cause:
            kind = "probabilities that were not used"
            return None, [Repair(kind, passage.file, passage.entry.line, str(cause))]
    return (words.chances if any(one is not None for one in words.chances) else None), []


def with_probabilities(
    reference: Sequence[Utterance], runs: Sequence[SystemOutput], chances: Sequence[Chances | None]
) -> list[SystemOutput]:
    """If any run of a system has chances, give all its runs tables with the same columns."""
    if not any(chances):
        return list(runs)
    tags = [run.tags(reference) for run in runs]
    named = {tag for its in chances for one in its or () if isinstance(one, dict) for tag in one}
    labels = sorted(named.union([OUTSIDE], *tags))
    return [
        run._replace(tag_probabilities=_table(its_tags, its_chances, labels))
        for run, its_tags, its_chances in zip(runs, tags, chances, strict=True)
    ]


def _table(tags: list[str], chances: Chances | None, labels: list[str]) -> Probabilities:
    """What a system leaves unsaid of a word is spread evenly over the tags that it did not name."""
    column_of = {label: column for column, label in enumerate(labels)}
    table = np.full((len(tags), len(labels)), np.nan, np.float32)
    for row, tag, chance in zip(table, tags, chances or [None] * len(tags), strict=True):
        given = chance if isinstance(chance, dict) else {tag: 1 if chance is None else chance}
        row[[column_of[name] for name in given]] = list(given.values())
    is_unstated = np.isnan(table)
    rest = (1 - np.nansum(table, axis=1)).clip(0) / is_unstated.sum(axis=1).clip(1)
    return Probabilities(labels, np.where(is_unstated, rest[:, None], table))


class _WordChances:
    """The reference's words laid end to end, with the system's tags and its chances so far."""

    def __init__(self, reference: Sequence[Utterance], output: SystemOutput) -> None:
        lengths = (len(unspaced(word)) for utterance in reference for word in utterance.words)
        self._starts = list(accumulate(lengths, initial=0))
        self._tags = output.tags(reference)
        self._slots_before = list(map(slot_of, [OUTSIDE, *self._tags]))
        for first_word in accumulate(len(utterance.words) for utterance in reference):
            self._slots_before[first_word] = OUTSIDE
        self.chances: Chances = [None] * len(self._tags)

    def add(self, shift: int, stated: StatedChance) -> None:
        first, end = (
            bisect_left(self._starts, shift + edge) for edge in (stated.start, stated.end)
        )
        for word in range(first, end):
            if isinstance(stated.chance, dict):
                opens_the_token = self._starts[word] == shift + stated.start
                self.chances[word] = summed(
                    (self._as_it_would_be_read(tag, word, opens_the_token), probability)
                    for tag, probability in stated.chance.items()
                )
            elif self._has_tag_of(word, stated.slot):
                self.chances[word] = stated.chance

    def _as_it_would_be_read(self, tag: str, word: int, opens_the_token: bool) -> str:
        """A token may be several words of the reference, and only its first can open a span.

        An `I-` that continues nothing opens one, as it does throughout a file in IOB1.
        """
        if tag == OUTSIDE:
            return tag
        continues = tag[0] == "I" and self._slots_before[word] == slot_of(tag)
        return f"{'I' if continues or not opens_the_token else 'B'}-{slot_of(tag)}"

    def _has_tag_of(self, word: int, slot: str | None) -> bool:
        """A span that the flat view leaves out has no say in the tags' chances."""
        own = slot_of(self._tags[word])
        return slot is None or (own != OUTSIDE and slot in (own, f"B-{own}", f"I-{own}"))
