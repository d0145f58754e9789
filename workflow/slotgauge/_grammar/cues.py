"""Cues: the weights of small linear classifiers, which the weighted form adds to its scores.

One classifier tells commands apart. Others tell apart slots of one type, such as two cities.
"""

from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from slotgauge._grammar.model import may_be_head

_ALWAYS = "(always)"
_REACH = 8


def sentence_cues(tokens: Sequence[str]) -> list[str]:
    """In a cue, `^` is the sentence's start, and `flight(s)` is that word or its plural."""
    first, *second = [token for token in tokens if may_be_head(token)][:2] or [""]
    return [
        _ALWAYS,
        *tokens,
        *map(_singular_or_plural, tokens),
        *map(" ".join, pairwise(["^", *tokens[:7]])),
        f"(head) {first}",
        *(f"^ .. {_singular_or_plural(token)}" for token in (first, *second)),
    ]


def _singular_or_plural(token: str) -> str:
    return f"{token.removesuffix('s')}(s)"


def cues_before(tokens: Sequence[str], start: int) -> list[str]:
    """In a cue, `_` stands for the value and `..` for a few words."""
    left = ["^", *tokens[max(start - _REACH, 0) : start]]
    near = [f"{' '.join(left[-length:])} _" for length in (1, 2)]
    return [_ALWAYS, *near, *(f"{token} .. _" for token in left[1:])]


def cues_after(tokens: Sequence[str], end: int) -> list[str]:
    right = [*tokens[end : end + 3], "$"]
    return [f"_ {right[0]}", *(f"_ .. {token}" for token in right[:-1])]


class CueWeights:
    """The cues of some labels, arranged for looking up."""

    def __init__(self, cues: Mapping[str, Mapping[str, float]], labels: Sequence[str]) -> None:
        names = dict.fromkeys(cue for weights in cues.values() for cue in weights)
        self._rows = {cue: row for row, cue in enumerate(names)}
        self._weights = np.zeros((len(names), len(labels)))
        for column, label in enumerate(labels):
            weights = cues.get(label, {})
            self._weights[[self._rows[cue] for cue in weights], column] = list(weights.values())

    def scores(self, present: Iterable[str]) -> NDArray[np.float64]:
        rows = sorted({self._rows[cue] for cue in present if cue in self._rows})
        return self._weights[rows].sum(axis=0)
