"""Passages: the runs of sentences that a pretrained model reads together."""

from collections import Counter
from collections.abc import Iterable
from itertools import chain

from slotgauge._model.corpus import Corpus, Words
from slotgauge._model.tasks import has_documents, has_own_splits

Passage = tuple[Words, ...]

_MOST_WORDS = 128


def passages_of(corpus: Corpus) -> list[Passage]:
    """Put each sentence that a member trains on or tags into exactly one passage.

    Neighbours share a passage if they have the same group and split. A sentence that occurs twice
    stands alone, since it has one set of vectors for both places.
    """
    counts = Counter(utterance.words for utterance in corpus.utterances)
    in_context = has_documents(corpus.utterances)
    uses_dev = bool(corpus.folds) or not has_own_splits(corpus)
    alone, passages, last_place = set[Passage](), list[Passage](), None
    for utterance in corpus.utterances:
        words, place = utterance.words, (utterance.split, utterance.group)
        if utterance.split == "dev" and not uses_dev:
            continue
        if not (in_context and utterance.group) or counts[words] > 1:
            alone.add((words,))
            continue
        if place != last_place or sum(map(len, passages[-1])) + len(words) > _MOST_WORDS:
            passages.append(())
        passages[-1] += (words,)
        last_place = place
    return sorted(alone.union(passages))


def sentences_in(passages: Iterable[Passage]) -> list[Words]:
    return list(chain.from_iterable(passages))
