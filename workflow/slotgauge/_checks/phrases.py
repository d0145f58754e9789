"""The phrases that a corpus labels, and where they stand with no label."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence

from slotgauge._model.corpus import Utterance, Words


def labelled_phrases(utterances: Sequence[Utterance]) -> Counter[Words]:
    return Counter(u.words[s.start : s.end] for u in utterances for s in u.spans if not s.gaps)


def unlabelled_mentions(
    utterances: Sequence[Utterance], phrases: Collection[Words]
) -> Iterator[tuple[int, Words]]:
    """Yield each mention that touches no span, after the number of its utterance."""
    lengths = defaultdict(set)
    for phrase in phrases:
        lengths[phrase[0]].add(len(phrase))
    for number, utterance in enumerate(utterances):
        words = list(utterance.words)
        for span in utterance.spans:
            words[span.start : span.end] = [""] * (span.end - span.start)
        if lengths.keys().isdisjoint(words):
            continue
        for start, word in enumerate(words):
            for length in lengths.get(word, ()):
                phrase = tuple(words[start : start + length])
                if len(phrase) == length and phrase in phrases:
                    yield number, phrase
