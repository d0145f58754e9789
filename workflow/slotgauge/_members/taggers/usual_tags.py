"""A word's usual tags: how the training data tags words that resemble it in some way.

They tell a network what this corpus's annotators do, which a pretrained model cannot know.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from slotgauge._members.taggers.spelling import UNKNOWN, Vocabulary
from slotgauge._model.corpus import Utterance

Integers = NDArray[np.int64]

RESEMBLANCES = 7
_PARTS = 5
_LONGEST_RUN = 20


class UsualTags(NamedTuple):
    """Both arrays have a row for each word, and a column for each resemblance."""

    tags: Integers  # the commonest tag of the words that resemble it
    shares: NDArray[np.float32]  # that tag's count, over their number plus one; 0 if there are none


class TrainingTags:
    """`numbers` has each training word's tag, by its place in `tags`."""

    def __init__(self, train: Sequence[Utterance], tags: Sequence[str]) -> None:
        self._vocabulary = Vocabulary([utterance.words for utterance in train], spelling=True)
        self._lengths = [len(utterance.words) for utterance in train]
        self._keys = self._keys_of(train)
        self.numbers = np.searchsorted(tags, [tag for utterance in train for tag in utterance.tags])
        self._commonest = _CommonestTags(self._keys, self.numbers)

    def usual_for(self, utterances: Sequence[Utterance]) -> UsualTags:
        return self._commonest.of(self._keys_of(utterances))

    def usual_in_training(self) -> UsualTags:
        """Return the training words' usual tags, each from the other parts of the training data.

        So a network learns how far they hold for new text. Neighbouring utterances stay in one
        part, since a document repeats its names.
        """
        utterances = len(self._lengths)
        run = min(_LONGEST_RUN, math.ceil(utterances / _PARTS**2))
        parts = np.repeat(np.arange(utterances) // run % _PARTS, self._lengths)
        tags, shares = np.zeros_like(self._keys), np.zeros(self._keys.shape, np.float32)
        for part in range(_PARTS):
            is_inside = parts == part
            others = _CommonestTags(self._keys[~is_inside], self.numbers[~is_inside])
            tags[is_inside], shares[is_inside] = others.of(self._keys[is_inside])
        return UsualTags(tags, shares)

    def _keys_of(self, utterances: Sequence[Utterance]) -> Integers:
        """Two words have the same key in a column if they resemble each other in that way."""
        sentences = [utterance.words for utterance in utterances]
        word, _, prefix, suffix, _ = (self._vocabulary.ids(sentences) - UNKNOWN).T
        edge = self._vocabulary.sizes[0] + 1
        ends = np.cumsum(list(map(len, sentences)))
        before, after = np.roll(word, 1), np.roll(word, -1)
        before[ends % len(word)] = after[ends - 1] = edge
        pairs = before * (edge + 1) + word, after * (edge + 1) + word
        keys = np.column_stack([word, prefix, suffix, before, after, *pairs])
        return keys * RESEMBLANCES + np.arange(RESEMBLANCES)


class _CommonestTags:
    def __init__(self, keys: Integers, tags: Integers) -> None:
        base = tags.max(initial=0) + 1
        pairs, counts = np.unique(keys * base + tags[:, None], return_counts=True)
        its_keys, its_tags = np.divmod(pairs, base)
        distinct, firsts = np.unique(its_keys, return_index=True)
        commonest = np.lexsort((-counts, its_keys))[firsts]
        shares = counts[commonest] / (np.add.reduceat(counts, firsts) + 1)
        # The last row is for keys that are not there.
        self._keys = np.append(distinct, np.iinfo(np.int64).max)
        self._tags = np.append(its_tags[commonest], 0)
        self._shares = np.append(shares, 0).astype(np.float32)

    def of(self, keys: Integers) -> UsualTags:
        rows = np.searchsorted(self._keys, keys)
        rows[self._keys[rows] != keys] = -1
        return UsualTags(self._tags[rows], self._shares[rows])
