"""Long stretches with no label in a corpus that is otherwise dense, as when labelling stopped."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby
from math import log
from pathlib import PurePath
from typing import Literal, NamedTuple

from slotgauge._checks.phrases import labelled_phrases, unlabelled_mentions
from slotgauge._model.corpus import Corpus, Utterance

SHORTEST = 20
DENSE = 0.5  # the share of like utterances that have a label, elsewhere
# In a sparser corpus, this share of the labels that a stretch lacks must be plain to see.
_LEAST_SHARE_FAMILIAR = 0.1
# Labels come in bursts, so a stretch must be far less likely than a test would usually ask.
_MOST_CHANCE = 1e-9


class Stretch(NamedTuple):
    """So many `utterances` in a row lack a span or an intent, though `expected` would have one."""

    lacks: Literal["span", "intent"]
    split: str | None
    utterances: int
    expected: int
    file: str
    line: int
    last_file: str
    last_line: int

    def __str__(self) -> str:
        end = "line " if self.last_file == self.file else f"{PurePath(self.last_file).name}:"
        return (
            f"{self.utterances:,} utterances in a row, up to {end}{self.last_line}, have no "
            f"{self.lacks}; at the rate of the others, {self.expected:,} would have one"
        )


def unlabelled_stretches(corpus: Corpus) -> list[Stretch]:
    """The longest come first. Some intents take no slot, so each has its own rate of spans."""
    utterances = corpus.utterances
    intents = [utterance.intent for utterance in utterances]
    has_spans = [bool(utterance.spans or utterance.values) for utterance in utterances]
    found = [
        *_stretches("span", utterances, has_spans, intents),
        *_stretches("intent", utterances, list(map(bool, intents)), [None] * len(intents)),
    ]
    return sorted(found, key=lambda stretch: -stretch.utterances)


def _stretches(
    lacks: Literal["span", "intent"],
    utterances: Sequence[Utterance],
    is_labelled: Sequence[bool],
    kinds: Sequence[str | None],
) -> Iterator[Stretch]:
    """The rates leave out all long gaps, which would otherwise hide each other."""
    runs = groupby(range(len(utterances)), lambda row: is_labelled[row])
    gaps = [rows for has, run in runs if not has and len(rows := list(run)) >= SHORTEST]
    labelled = Counter(kind for kind, has in zip(kinds, is_labelled, strict=True) if has)
    rest = Counter(kinds) - Counter(kinds[row] for rows in gaps for row in rows)
    familiar = cache(lambda: _rows_with_familiar_phrases(utterances))
    for rows in gaps:
        own = Counter(kinds[row] for row in rows)
        rates = {kind: labelled[kind] / (rest[kind] + 1) for kind in own}
        expected = sum(count * rates[kind] for kind, count in own.items())
        log_chance = sum(count * log(1 - rates[kind]) for kind, count in own.items())
        if log_chance + log(len(utterances)) > log(_MOST_CHANCE):
            continue
        if expected >= DENSE * len(rows) or (
            lacks == "span" and len(familiar() & {*rows}) >= _LEAST_SHARE_FAMILIAR * expected
        ):
            first, last = utterances[rows[0]], utterances[rows[-1]]
            yield Stretch(
                lacks, first.split, len(rows), round(expected), *_place(first), *_place(last)
            )


def _rows_with_familiar_phrases(utterances: Sequence[Utterance]) -> set[int]:
    """Return the utterances that leave a phrase unlabelled, though it is mostly labelled."""
    labelled = labelled_phrases(utterances)
    mentions = list(unlabelled_mentions(utterances, labelled))
    unlabelled = Counter(phrase for _, phrase in mentions)
    return {row for row, phrase in mentions if labelled[phrase] >= unlabelled[phrase]}


def _place(utterance: Utterance) -> tuple[str, int]:
    return utterance.origin.file if utterance.origin else "", utterance.line
