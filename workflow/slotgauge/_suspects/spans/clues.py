"""Each possible edit of the held-out utterances, with the clues by which it is judged."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import product
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from slotgauge._members.context import Integers
from slotgauge._model.corpus import Utterance
from slotgauge._model.outputs import SystemOutput
from slotgauge._model.spans import Span, flat_view, slot_of, tags_of
from slotgauge._suspects.calibration import Floats
from slotgauge._suspects.spans.beliefs import Beliefs
from slotgauge._suspects.spans.edits import MISSING, SPURIOUS, WRONG_SLOT, TagEdit, possible_edits
from slotgauge._suspects.spans.words import JudgedWords

_LEAST_LOG_PROBABILITY = -12.0
# Taggers and annotators err in different ways, so these count differently for each kind of edit.
_WEIGHED_BY_KIND = ("calibrated_old", "skilled_new", "skilled_old", "same_word_old", "unseen")


class EditsWithClues(NamedTuple):
    """`owners` has each edit's place among the judged utterances, and `clues` a row for each."""

    edits: list[TagEdit]
    owners: Integers
    clues: pd.DataFrame


def edits_with_clues(judged_words: JudgedWords, ignored: Collection[str] = ()) -> EditsWithClues:
    part, judged, witnesses, labels, evidence, rows, believed = judged_words
    found = list(_edits_of(judged, part.members, believed, labels, ignored))
    if not found:
        return EditsWithClues([], np.empty(0, int), pd.DataFrame())
    numbers, first_words, edits, backers = map(list, zip(*found, strict=True))
    views = {
        "calibrated": believed.calibrated,
        "committee": believed.committee,
        "skilled": believed.skilled,
        "same_word": np.log1p(evidence.same_word(rows, believed.candidates)),
        "in_document": np.log1p(evidence.same_word(rows, believed.candidates, in_document=True)),
    }
    words = _EditedWords(edits, np.array(first_words), believed.candidates, labels)
    clues: dict[str, Any] = {}
    for name, table in views.items():
        least = 0 if name in ("same_word", "in_document") else _LEAST_LOG_PROBABILITY
        clues[f"{name}_new"], clues[f"{name}_old"] = words.weakest(table, least)
    reasons = np.array([edit.reason for edit in edits])
    phrases = _phrase_counts(witnesses)
    clues |= {
        "backers": np.array(backers) / len(part.members),
        "phrase_new": np.log1p(
            [phrases[_labelled(judged[n], *e[:3])] for n, e in zip(numbers, edits, strict=True)]
        ),
        "unseen": np.maximum.reduceat(part.unseen[words.rows], words.starts),
        "further_slips": [edit.slips - 1 for edit in edits],
        "length": np.log([edit.end - edit.start for edit in edits]),
        "missing": reasons == MISSING,
        "spurious": reasons == SPURIOUS,
        "wrong_slot": reasons == WRONG_SLOT,
    }
    for kind, clue in product(("missing", "spurious", "wrong_slot"), _WEIGHED_BY_KIND):
        clues[f"{clue} if {kind}"] = clues[kind] * clues[clue]
    return EditsWithClues(edits, np.array(numbers), pd.DataFrame(clues, dtype=np.float32))


def _edits_of(
    judged: Sequence[Utterance],
    members: Sequence[SystemOutput],
    believed: Beliefs,
    labels: list[str],
    ignored: Collection[str],
) -> Iterator[tuple[int, int, TagEdit, int]]:
    """Yield its utterance's number and first word, each edit, and how many members make it."""
    first = 0
    for number, utterance in enumerate(judged):
        words = slice(first, first + len(utterance.words))
        rows = zip(
            believed.candidates[words].tolist(), believed.calibrated[words].tolist(), strict=True
        )
        odds = [dict(zip(map(labels.__getitem__, tags), row, strict=True)) for tags, row in rows]
        answers = [flat_view(member.spans[number]) for member in members if member.spans]
        tagged = [tuple(tags_of(spans, len(utterance.words))) for spans in answers]
        for edit in possible_edits(utterance, odds, {span for spans in answers for span in spans}):
            touched = (*edit.tags, *utterance.tags[edit.start : edit.end]) if ignored else ()
            if any(slot_of(tag) in ignored for tag in touched):
                continue
            backers = sum(tags[edit.start : edit.end] == edit.tags for tags in tagged)
            yield number, first, edit, backers
        first = words.stop


class _EditedWords:
    """The words of all the edits, laid end to end."""

    def __init__(
        self,
        edits: Sequence[TagEdit],
        first_words: Integers,
        candidates: Integers,
        labels: list[str],
    ) -> None:
        lengths = np.array([edit.end - edit.start for edit in edits])
        self.starts = np.cumsum(lengths) - lengths
        within = [position for edit in edits for position in range(edit.start, edit.end)]
        self.rows = np.repeat(first_words, lengths) + within
        number_of = {label: number for number, label in enumerate(labels)}
        tags = np.array([number_of.get(tag, -1) for edit in edits for tag in edit.tags])
        self._is_the_new_tag = candidates[self.rows] == tags[:, None]

    def weakest(self, table: Floats, least: float) -> tuple[Floats, Floats]:
        """Return the lowest value among each edit's words, for its new tags and the old ones."""
        rows = table[self.rows].clip(least)
        new, old = rows.max(axis=1, where=self._is_the_new_tag, initial=least), rows[:, 0]
        return np.minimum.reduceat(new, self.starts), np.minimum.reduceat(old, self.starts)


def _phrase_counts(utterances: Sequence[Utterance]) -> Counter[object]:
    return Counter(
        _labelled(u, start, end, tags_of([Span(0, end - start, slot)], end - start))
        for u in utterances
        for start, end, slot in flat_view(u.spans)
    )


def _labelled(utterance: Utterance, start: int, end: int, tags: Sequence[str]) -> object:
    return " ".join(utterance.words[start:end]).casefold(), tuple(tags)
