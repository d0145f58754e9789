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
    lengths = defaultdict(set)  # by a phrase's first two words, or its only one
    for phrase in phrases:
        lengths[phrase[:2]].add(len(phrase))
    firsts = {opening[0] for opening in lengths}
    for number, utterance in enumerate(utterances):
        words = utterance.words
        for span in utterance.spans:
            words = words[: span.start] + ("",) * (span.end - span.start) + words[span.end :]
        for start in [start for start, word in enumerate(words) if word in firsts]:
            if (word := words[start : start + 1]) in lengths:
                yield number, word
            for length in lengths.get(words[start : start + 2], ()):
                phrase = words[start : start + length]
                if len(phrase) == length > 1 and phrase in phrases:
                    yield number, phrase
