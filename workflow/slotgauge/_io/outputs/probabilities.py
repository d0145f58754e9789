"""Putting a system's probabilities on the words of the reference.

They only weigh a system's say on which labels are suspect. Any that cannot be used get a note.
"""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import accumulate
from pathlib import Path

from slotgauge._io.options import ReadOptions
from slotgauge._io.outputs.matching import match
from slotgauge._io.outputs.passages import about, read_output
from slotgauge._io.outputs.probability_fields import ProbabilityFields, Said, Unusable, summed
from slotgauge._model.answers import Answer, tags_answered
from slotgauge._model.corpus import Repair, Utterance, unspaced
from slotgauge._model.runs import Chances
from slotgauge._model.spans import OUTSIDE, slot_of, tags_of


def read_chances(
    path: Path,
    reference: Sequence[Utterance],
    answers: Sequence[Answer],
    options: ReadOptions,
    slots: frozenset[str],
) -> tuple[Chances | None, list[Repair]]:
    """`answers` are what the same file gave when it was read as a prediction."""
    passages = about(reference, read_output(path, replace(options, places={}), slots).passages)
    starts, _ = match(reference, passages, str(path))
    fields_of, words = cache(ProbabilityFields), _Words(reference, answers)
    for shift, passage in zip(starts, passages, strict=True):
        try:
            for said in (
                fields_of(passage.place.file).said_in(passage.place) if passage.place else ()
            ):
                words.add(shift, said)
        except Unusable as cause:
            kind = "probabilities that were not used"
            return None, [Repair(kind, passage.file, passage.entry.line, str(cause))]
    return (words.chances if any(one is not None for one in words.chances) else None), []


class _Words:
    """The reference's words laid end to end, with the system's tags and its chances so far."""

    def __init__(self, reference: Sequence[Utterance], answers: Sequence[Answer]) -> None:
        lengths = (len(unspaced(word)) for utterance in reference for word in utterance.words)
        self._starts = list(accumulate(lengths, initial=0))
        self._tags = tags_answered(reference, answers)
        self._slots_before = [
            slot_of(tag)
            for utterance, answer in zip(reference, answers, strict=True)
            for tag in [OUTSIDE, *tags_of(answer.spans, len(utterance.words))[:-1]]
        ]
        self.chances: Chances = [None] * len(self._tags)

    def add(self, shift: int, said: Said) -> None:
        first, end = (bisect_left(self._starts, shift + edge) for edge in (said.start, said.end))
        for word in range(first, end):
            if isinstance(said.chance, dict):
                opens_the_token = self._starts[word] == shift + said.start
                self.chances[word] = summed(
                    (self._as_it_would_be_read(tag, word, opens_the_token), probability)
                    for tag, probability in said.chance.items()
                )
            elif self._has_tag_of(word, said.slot):
                self.chances[word] = said.chance

    def _as_it_would_be_read(self, tag: str, word: int, opens_the_token: bool) -> str:
        """A token may be several words of the reference, and only its first can open a span.

        An `I-` that continues nothing opens one, as it does throughout a file in IOB1.
        """
        if tag == OUTSIDE:
            return tag
        continues = tag[0] == "I" and self._slots_before[word] == slot_of(tag)
        return f"{'I' if continues or not opens_the_token else 'B'}-{slot_of(tag)}"

    def _has_tag_of(self, word: int, slot: str | None) -> bool:
        """A span that was dropped, as the shorter of two that overlap is, leaves no score."""
        own = slot_of(self._tags[word])
        return slot is None or (own != OUTSIDE and slot in (own, f"B-{own}", f"I-{own}"))
