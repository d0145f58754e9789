"""The probability of any phrase under each of many placeholders at once."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

_EDGE = ""
_UNKNOWN_WORD = 1e-4
_DIGIT = re.compile(r"\d")


class PhraseModels:
    """Phrase counts, interpolated with a Witten-Bell bigram model.

    The n-grams are there to guess new phrases, so they count each different phrase once.
    """

    def __init__(self, placeholders: Sequence[Counter[str]]) -> None:
        self._size = len(placeholders)
        self._words: dict[str, Counter[int]] = defaultdict(Counter)
        self._pairs: dict[tuple[str, str], Counter[int]] = defaultdict(Counter)
        self._followers: dict[str, Counter[int]] = defaultdict(Counter)
        for row, phrases in enumerate(placeholders):
            for phrase in filter(None, phrases):
                for pair in pairwise([_EDGE, *_shape(phrase).split(), _EDGE]):
                    self._followers[pair[0]][row] += not self._pairs[pair][row]
                    self._pairs[pair][row] += 1
                    self._words[pair[1]][row] += 1
        self._totals, self._different = np.zeros(self._size), np.ones(self._size)
        for rows in self._words.values():
            self._totals[list(rows)] += list(rows.values())
            self._different[list(rows)] += 1

        empty = np.array([phrases[""] for phrases in placeholders])
        filled = np.array([phrases.total() for phrases in placeholders]) - empty
        # Good-Turing: phrases seen once tell how often a new one comes.
        new = 0.3 + np.array([sum(n == 1 for p, n in one.items() if p) for one in placeholders])
        self.empty: Floats = np.log((empty + 0.5) / (empty + filled + 1))
        per_count = np.log1p(-np.exp(self.empty)) - np.log(filled + new)
        self.new: Floats = per_count + np.log(new)
        self.listed: dict[str, list[tuple[int, float]]] = defaultdict(list)
        for row, phrases in enumerate(placeholders):
            for phrase, count in phrases.items():
                self.listed[phrase].append((row, per_count[row] + np.log(count)))
        self._bigram = lru_cache(maxsize=20_000)(self._uncached_bigram)
        self._of_word = lru_cache(maxsize=2_000)(self._uncached_of_word)

    def as_new_phrases(self, tokens: Sequence[str], longest: int) -> Floats:
        """Return the log probability of each [row, start, length] as a phrase never seen."""
        shapes = [_shape(token) for token in tokens]
        opening = np.array([self._bigram(_EDGE, shape) for shape in shapes]).T
        closing = np.array([self._bigram(shape, _EDGE) for shape in shapes]).T
        steps = [np.zeros(self._size), *(self._bigram(*pair) for pair in pairwise(shapes))]
        running = np.cumsum(steps, axis=0).T
        opening, closing = opening - running + self.new[:, None], closing + running
        table = np.full((self._size, len(tokens) + 1, longest + 1), -np.inf)
        for length in range(1, longest + 1):
            starts = len(tokens) - length + 1
            table[:, :starts, length] = opening[:, :starts] + closing[:, length - 1 :]
        return table

    def _uncached_bigram(self, previous: str, word: str) -> Floats:
        (seen, followers, _), (_, _, unigram) = self._of_word(previous), self._of_word(word)
        together = self._dense(self._pairs.get((previous, word)))
        return np.log((together + followers * unigram) / (seen + followers) / 10 ** word.count("0"))

    def _uncached_of_word(self, word: str) -> tuple[Floats, Floats, Floats]:
        """Return the word's count, how many different words follow it, and its probability."""
        counts, different = self._dense(self._words.get(word)), len(self._words) + 1
        anywhere = (counts.sum() + different * _UNKNOWN_WORD) / (self._totals.sum() + different)
        unigram = (counts + self._different * anywhere) / (self._totals + self._different)
        return counts, np.maximum(self._dense(self._followers.get(word)), 1), unigram

    def _dense(self, counts: Counter[int] | None) -> Floats:
        vector = np.zeros(self._size)
        for row, count in counts.items() if counts else ():
            vector[row] = count
        return vector


def _shape(text: str) -> str:
    """To the n-grams, all numbers of one length are alike."""
    return _DIGIT.sub("0", text)
