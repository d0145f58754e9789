"""Utterances of train and dev that have a suspect's phrase, or one that is used like it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from slotgauge._members.pretrained.vectors import Vectors
from slotgauge._model.corpus import Corpus
from slotgauge._model.tasks import has_own_splits
from slotgauge._suspects.table import Phrase

_SHOWN = 3
_MOST_LOOKED_AT = 500
_MOST_SPANS_COMPARED = 20_000


class Precedents:
    def __init__(self, corpus: Corpus, vectors: Vectors | None) -> None:
        self._utterances, self._vectors = corpus.utterances, vectors
        self._caseless = [[word.casefold() for word in u.words] for u in corpus.utterances]
        self._places: dict[str, list[tuple[int, int]]] = defaultdict(list)
        self._spans: list[Phrase] = []
        own_splits = has_own_splits(corpus)
        for index, words in enumerate(self._caseless):
            if not own_splits or corpus.utterances[index].split != "test":
                if vectors and corpus.utterances[index] in vectors:
                    self._spans += (Phrase(index, *s[:2]) for s in corpus.utterances[index].spans)
                for position, word in enumerate(words):
                    self._places[word].append((index, position))

    def similar(self, phrases: Sequence[Phrase]) -> list[list[Phrase]]:
        """Uses of the phrase come first, then spans with like vectors, then uses of its words."""
        found = []
        for (index, start, end), nearest in zip(phrases, self._nearest(phrases), strict=True):
            others = self._with(index, start, end) + nearest
            for position in range(start, end):
                others = others or self._with(index, position, position + 1)
            by_text: dict[str, Phrase] = {}
            for other in (other for other in others if other.utterance != index):
                by_text.setdefault(str(self._utterances[other.utterance]), other)
            found.append(list(by_text.values())[:_SHOWN])
        return found

    def _with(self, index: int, start: int, end: int) -> list[Phrase]:
        """Return other uses of the phrase, those in the most alike utterances first."""
        own = {*self._caseless[index], *pairwise(self._caseless[index])}

        def likeness(other: int) -> float:
            theirs = {*self._caseless[other], *pairwise(self._caseless[other])}
            return len(own & theirs) / len(own | theirs)

        others = self._occurrences(index, start, end)
        return sorted(others, key=lambda other: (-likeness(other.utterance), other))[:20]

    def _occurrences(self, index: int, start: int, end: int) -> Iterator[Phrase]:
        phrase = self._caseless[index][start:end]
        rarest = min(range(len(phrase)), key=lambda n: len(self._places[phrase[n]]))
        for other, position in self._places[phrase[rarest]][:_MOST_LOOKED_AT]:
            at = position - rarest
            has_it = at >= 0 and self._caseless[other][at : at + len(phrase)] == phrase
            if has_it and other != index:
                yield Phrase(other, at, at + len(phrase))

    def _nearest(self, phrases: Sequence[Phrase]) -> list[list[Phrase]]:
        """Return, for each phrase, the labelled spans nearest to it."""
        if not self._spans:
            return [[] for _ in phrases]
        spans = self._spans[:: len(self._spans) // _MOST_SPANS_COMPARED + 1]
        theirs, ours = self._means(spans), self._means(phrases)
        # An encoder has a few dimensions far larger than the rest.
        centre, scale = theirs.mean(axis=0), theirs.std(axis=0) + 1e-3
        theirs, ours = (theirs - centre) / scale, (ours - centre) / scale
        likeness = ours @ theirs.T / (np.linalg.norm(theirs, axis=1) + 1e-6)
        best = (np.argsort(-row, kind="stable")[: 3 * _SHOWN] for row in likeness)
        return [[spans[number] for number in numbers] for numbers in best]

    def _means(self, phrases: Sequence[Phrase]) -> NDArray[np.float32]:
        assert self._vectors is not None
        rows = (self._vectors.of([self._utterances[i]])[start:end] for i, start, end in phrases)
        return np.array([its_rows.mean(axis=0, dtype=np.float32) for its_rows in rows])
