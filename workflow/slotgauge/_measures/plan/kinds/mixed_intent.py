"""An intent whose examples fall into two groups, each more like another intent than its fellow."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from statistics import median
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from slotgauge._measures.plan.case import Case
from slotgauge._measures.plan.mistakes import Mistakes
from slotgauge._measures.plan.step import LEAST_POINTS, Example, Step
from slotgauge._model.copies import folded
from slotgauge._model.corpus import Utterance
from slotgauge._model.spans import OUTSIDE
from slotgauge._scoring.scores import percent

KIND = "mixed intent"
FEWEST_TEXTS, FEWEST_OF_ANOTHER = 15, 5
MOST_ALIKE = 0.3
MOST_OF_ANOTHER = 0.8  # of each group's likeness to the nearest other intent
# "Bye" and "see you" share no word, and nor do bare values, yet each kind is one intent.
FEWEST_WORDS = 4
_ROUNDS, _TELLING_WORDS = 10, 3


class _Group(NamedTuple):
    """`centre` has about unit length, however many texts there are, or 0 if they share nothing."""

    centre: NDArray[np.float64]

    @classmethod
    def of(cls, vectors: Any) -> Self:
        total, size = np.asarray(vectors.sum(axis=0)).ravel(), vectors.shape[0]
        among_them = (total @ total - size) / (size * (size - 1))  # no text is paired with itself
        return cls(total / size / np.sqrt(among_them) if among_them > 1e-9 else 0 * total)

    def likeness(self, other: "_Group") -> float:
        return float(self.centre @ other.centre)


def steps(case: Case) -> Iterator[Step]:
    if not (task := case.on_intents):
        return
    texts, trained = case.intent_texts, set(map(id, case.train))
    vectors = {i: texts.vectors(s) for i, s in texts.samples.items() if len(s) >= FEWEST_OF_ANOTHER}
    intents = {intent: _Group.of(its) for intent, its in vectors.items()}
    for intent, its in vectors.items():
        if its.shape[0] < 2 * FEWEST_TEXTS or len(intents) < 2:
            continue
        is_first = _cut_in_two(its)
        sides = [np.flatnonzero(is_first), np.flatnonzero(~is_first)]
        if not _can_be_intents(
            [[texts.samples[intent][row] for row in side] for side in sides], trained
        ):
            continue
        one, other = (_Group.of(its[side]) for side in sides)
        nearest = min(
            max(group.likeness(intents[name]) for name in intents.keys() - {intent})
            for group in (one, other)
        )
        if one.likeness(other) < min(MOST_ALIKE, MOST_OF_ANOTHER * nearest):
            step = _step(case, task, intent, one, other)
            if (step.points or 0) >= LEAST_POINTS:
                yield step


def _cut_in_two(vectors: Any) -> NDArray[np.bool_]:
    """Start from the spectral cut, and then move each text to the side that it is more like."""
    alike = (vectors @ vectors.T).toarray()
    np.fill_diagonal(alike, 0)
    # Without the added part, the cut would take off a few texts that are like no others.
    scale = np.sqrt(alike.sum(axis=1) + 0.3 * alike.sum(axis=1).mean() + 1e-9)
    is_first = np.linalg.eigh(alike / np.outer(scale, scale)).eigenvectors[:, -2] > 0
    for _ in range(_ROUNDS):
        first, second = (
            alike[:, side].sum(axis=1) / np.sqrt(alike[np.ix_(side, side)].sum() + 1e-9)
            for side in (is_first, ~is_first)
        )
        is_first = first > second
    return is_first


def _can_be_intents(groups: Sequence[Sequence[Utterance]], trained: set[int]) -> bool:
    """Training must have each group, or the cut may only part written examples from real ones."""
    if any(sum(id(u) in trained for u in group) < FEWEST_TEXTS for group in groups):
        return False
    return any(median(u.tags.count(OUTSIDE) for u in group) >= FEWEST_WORDS for group in groups)


def _step(case: Case, task: Mistakes, intent: str, one: _Group, other: _Group) -> Step:
    """At stake is the smaller group's share of the test set, which is right only by its name."""
    utterances = case.intent_texts.utterances[intent]
    leaning = case.intent_texts.vectors(utterances) @ (one.centre - other.centre)
    leaning *= 1 if 2 * np.sum(leaning > 0) < len(leaning) else -1
    moved = [utterances[row] for row in np.argsort(-leaning, kind="stable") if leaning[row] > 0]
    kept = [utterances[row] for row in np.flatnonzero(leaning <= 0)]
    tested = {id(case.test[row]) for row in task.part.rows}.intersection(map(id, moved))
    return Step(
        KIND,
        f"Split {intent} in two",
        f"Its examples form two groups, and each is more like another intent than like its fellow: "
        f"{len(kept):,} with words such as {_telling_words(kept, moved)}, and {len(moved):,} with "
        f"{_telling_words(moved, kept)}. A system is not marked wrong for confusing them.",
        "If they call for different answers, give the second group an intent of its own.",
        [Example(u, replace(u, intent=f"{u.intent}_other")) for u in moved],
        [intent],
        task.measure,
        percent(len(tested), task.tested.total()),
    )


def _telling_words(group: Sequence[Utterance], others: Sequence[Utterance]) -> str:
    ours, theirs = (
        Counter(word for u in part for word in sorted(set(map(folded, u.words))) if word.isalpha())
        for part in (group, others)
    )
    ranked = sorted(ours, key=lambda word: theirs[word] * len(group) - ours[word] * len(others))
    return ", ".join(f'"{word}"' for word in ranked[:_TELLING_WORDS])
