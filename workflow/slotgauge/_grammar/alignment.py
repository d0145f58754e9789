"""Sharing out the words between annotated values among the placeholders that may take them."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from slotgauge._grammar.model import Placeholder

_ROUNDS = 3
# The cost of giving a word to `after`, or to the middle placeholder.
# Without these, the "to" of "from X to Y" is learned as what follows X.
_AFTER_COST, _MIDDLE_COST = 1.5, 0.7
_LONGEST_FIRST, _LONGEST_LAST = 8, 4


class Unlabelled(NamedTuple):
    """A run of words outside the values, which three placeholders share in order.

    The middle one must take the word at `head`.
    """

    words: tuple[str, ...]
    placeholders: tuple[Placeholder, Placeholder, Placeholder]
    head: int | None


def align(runs: Counter[Unlabelled]) -> Iterator[tuple[Placeholder, str, int]]:
    """Run EM with a unigram model for each placeholder, and yield the best splits' phrases."""
    lengths = np.array([len(run.words) for run in runs])
    ends = np.cumsum(lengths)
    owner, first_cut, second_cut = _splits(runs, lengths)
    bounds = (ends - lengths)[owner] + np.array(
        [np.zeros_like(owner), first_cut, second_cut, lengths[owner]]
    )
    parameters, model_of = _parameters(runs)
    firsts, repeats = np.searchsorted(owner, np.arange(len(runs))), np.array(list(runs.values()))

    is_after = np.array([run.placeholders[0].kind == "after" for run in runs])[owner]
    prior = -_AFTER_COST * is_after * first_cut - _MIDDLE_COST * (second_cut - first_cut)
    likelihood = np.exp(prior - np.maximum.reduceat(prior, firsts)[owner])
    for _ in range(_ROUNDS):
        weight = likelihood * (repeats / np.add.reduceat(likelihood, firsts))[owner]
        steps = np.array([np.bincount(bound, weight, ends[-1] + 1) for bound in bounds])
        shares = np.cumsum(steps[:-1] - steps[1:], axis=1)[:, :-1].clip(0)
        counts = np.bincount(parameters.ravel(), shares.ravel(), len(model_of)) + 1e-6
        log_p = np.log(counts / (np.bincount(model_of, counts)[model_of] + 1))
        running = np.pad(np.cumsum(log_p[parameters], axis=1), ((0, 0), (1, 0)))
        scores = prior + sum(running[p, bounds[p + 1]] - running[p, bounds[p]] for p in range(3))
        likelihood = np.exp(scores - np.maximum.reduceat(scores, firsts)[owner])

    best = np.lexsort((-likelihood.round(6), owner))[firsts]
    for (run, count), i, j in zip(runs.items(), first_cut[best], second_cut[best], strict=True):
        parts = run.words[:i], run.words[i:j], run.words[j:]
        for placeholder, words in zip(run.placeholders, parts, strict=True):
            yield placeholder, " ".join(words), count


def _splits(runs: Counter[Unlabelled], lengths: NDArray[np.int64]) -> tuple[NDArray[np.int64], ...]:
    """Return, for every allowed split, its run and the two places where it cuts."""
    first = np.arange(_LONGEST_FIRST + 1)[None, :, None]
    second = lengths[:, None, None] - np.arange(_LONGEST_LAST, -1, -1)[None, None, :]
    head = np.array([-1 if run.head is None else run.head for run in runs])[:, None, None]
    allowed = (first <= second) & ((head < 0) | ((first <= head) & (head < second)))
    for index, run in enumerate(runs):
        # No cut may fall at the apostrophe in "i ' d", or within the "' s" after a value.
        for place in (p for p, word in enumerate(run.words[:-1]) if word == "'"):
            for cut in (first[0], second[index]):
                allowed[index] &= ((cut != place) | (place == 0)) & (cut != place + 1)
    owner, first_cut, column = np.nonzero(allowed)
    return owner, first_cut, second[owner, 0, column]


def _parameters(runs: Counter[Unlabelled]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Number each (placeholder, word). Return each word's three numbers, and each one's model."""
    numbers: dict[tuple[Placeholder, str], int] = {}
    of_words = [
        [numbers.setdefault((r.placeholders[part], w), len(numbers)) for r in runs for w in r.words]
        for part in range(3)
    ]
    models: dict[Placeholder, int] = {}
    model_of = [models.setdefault(placeholder, len(models)) for placeholder, _ in numbers]
    return np.array(of_words, dtype=np.int64), np.array(model_of, dtype=np.int64)
