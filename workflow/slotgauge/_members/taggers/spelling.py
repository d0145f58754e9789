"""Views of a word that let a tagger say something about one it has never seen."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from slotgauge._model.corpus import Words

UNKNOWN = -1


def shape(word: str) -> str:
    """Return `Xx` for `Boston`, `X-d` for `DC-10`, and so on."""
    kinds = (
        "X" if c.isupper() else "x" if c.isalpha() else "d" if c.isdigit() else c for c in word
    )
    return re.sub(r"([^d])\1+|(d{4})d+", r"\1\2", "".join(kinds))[:8]


def views(word: str, spelling: bool) -> tuple[str, ...]:
    """Return the word alone or, with `spelling`, its folded form, shape, prefix and suffixes."""
    if not spelling:
        return (word,)
    folded = word.casefold()
    return (folded, shape(word), folded[:3], folded[-3:], folded[-2:])


class Vocabulary:
    """Numbers each view of the training words."""

    def __init__(self, sentences: Iterable[Words], spelling: bool) -> None:
        self._spelling = spelling
        seen = (views(word, spelling) for word in Counter(chain.from_iterable(sentences)))
        self._numbers = [
            {value: number for number, value in enumerate(sorted(set(view)))}
            for view in zip(*seen, strict=True)
        ]
        self.sizes = [len(numbers) for numbers in self._numbers]

    def ids(self, sentences: Sequence[Words]) -> NDArray[np.int64]:
        """Return a row for each word and a column for each view, `UNKNOWN` where it is new."""
        words = list(chain.from_iterable(sentences))
        rows = {word: self._row(word) for word in set(words)}
        return np.array([rows[word] for word in words], dtype=np.int64)

    def _row(self, word: str) -> list[int]:
        pairs = zip(self._numbers, views(word, self._spelling), strict=True)
        return [numbers.get(value, UNKNOWN) for numbers, value in pairs]
