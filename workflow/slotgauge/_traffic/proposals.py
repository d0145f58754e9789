"""The intent and the spans that the corpus would give a message, by two of the quick members.

An audit keeps its members' answers and no model, so these two are trained again here.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Self

import numpy as np
import pandas as pd

from slotgauge._io.decoding.text import LONG_TEXT, tokenise
from slotgauge._members.intents.classifier import Classifier
from slotgauge._members.intents.linear import LinearClassifier
from slotgauge._members.intents.sbert import SbertClassifier
from slotgauge._members.pretrained.vectors import SentenceVectors
from slotgauge._members.registry import SENTENCE_MEMBER, entries
from slotgauge._members.taggers.crf import CrfTagger
from slotgauge._model.corpus import Utterance, Words, offsets_in
from slotgauge._model.spans import Extent, Span, flat_view, spans_of
from slotgauge._traffic.plain_words import is_punctuation, plain_words

_USUAL_SHARE = 0.2  # of the texts
_MESSAGES_AT_ONCE = 5000


class Spelling(NamedTuple):
    """What the tagger may go by: only what both the corpus and the traffic have."""

    has_capitals: bool
    has_punctuation: bool

    @classmethod
    def shared_by(cls, *sides: Sequence[str]) -> Self:
        capitals = [np.mean([text != text.lower() for text in side]) for side in sides]
        endings = [np.mean([is_punctuation(text.rstrip()[-1:]) for text in side]) for side in sides]
        return cls(bool(min(capitals) >= _USUAL_SHARE), bool(min(endings) >= _USUAL_SHARE))

    def words_of(self, text: str) -> tuple[Words, list[Extent]]:
        """Return the words, and where each stands in the text."""
        words = tokenise(text)[:LONG_TEXT]
        pairs = zip(words, offsets_in(text, words), strict=True)
        kept = [pair for pair in pairs if self.has_punctuation or not is_punctuation(pair[0])]
        cased = (word if self.has_capitals else word.lower() for word, _ in kept)
        return tuple(cased), [extent for _, extent in kept]

    def respelled(self, utterance: Utterance) -> Utterance:
        words, extents = self.words_of(utterance.text)
        starts, offsets, spans = [start for start, _ in extents], utterance.offsets, []
        for start, end, slot in flat_view(utterance.spans):
            first, last = np.searchsorted(starts, [offsets[start][0], offsets[end - 1][1]]).tolist()
            spans += [Span(first, last, slot)] * (first < last)
        return Utterance(words, tuple(spans))


class Proposer:
    def __init__(
        self, train: Sequence[Utterance], spelling: Spelling, pretrained: SentenceVectors | None
    ) -> None:
        self._spelling, self._classifier, self._tagger = spelling, None, None
        if with_intent := [Utterance(plain_words(u.text), (), u.intent) for u in train if u.intent]:
            self._classifier = _classifier(pretrained)
            self._classifier.fit(with_intent, [])
        respelled = [spelling.respelled(u) for u in train] if any(u.spans for u in train) else []
        if any(utterance.spans for utterance in respelled):
            self._tagger = _Tagger(**entries("taggers")["crf"].settings("fast"), seed=0)
            self._tagger.fit([utterance for utterance in respelled if utterance.words], [])

    def proposals(self, texts: pd.DataFrame) -> pd.DataFrame:
        """`texts` has the columns `text` and `words`. The spans are counted in characters."""
        tagged = [self._spans(text) for text in texts["text"]]
        table = pd.DataFrame(tagged, texts.index, ["spans", "confidence"]).assign(intent=None)
        if self._classifier and len(texts):
            intents = list(_intents(self._classifier, texts["words"].tolist()))
            table[["intent", "confidence"]] = pd.DataFrame(intents, texts.index)
        return table

    def _spans(self, text: str) -> tuple[list[Span], float]:
        if not self._tagger:
            return [], np.nan
        words, extents = self._spelling.words_of(text)
        spans, confidence = self._tagger.best(words) if words else ((), 1.0)
        return [Span(extents[a][0], extents[b - 1][1], slot) for a, b, slot in spans], confidence


class _Tagger(CrfTagger):
    def best(self, words: Words) -> tuple[Sequence[Span], float]:
        """Return the likeliest spans and their probability. `predict` is far slower."""
        numbers = self._crf.tagger_.tag(self._features(words))
        tags = [self._labels[int(number)] for number in numbers]
        return spans_of(tags), self._crf.tagger_.probability(numbers)


def _classifier(pretrained: SentenceVectors | None) -> Classifier:
    if pretrained is None:
        return LinearClassifier(**entries("classifiers")["linear"].settings("fast"), seed=0)
    settings = entries("classifiers")[SENTENCE_MEMBER].settings("standard")
    return SbertClassifier(**settings, vectors=pretrained, seed=0)


def _intents(classifier: Classifier, sentences: Sequence[Words]) -> Iterator[tuple[str, float]]:
    for start in range(0, len(sentences), _MESSAGES_AT_ONCE):
        batch = [Utterance(words) for words in sentences[start : start + _MESSAGES_AT_ONCE]]
        probabilities = classifier.predict(batch).intent_probabilities
        assert probabilities is not None
        labels, table = probabilities
        yield from ((labels[row.argmax()], float(row.max())) for row in table)
