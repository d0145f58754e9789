"""Long utterances that have most of their words in common, in order. None is missed.

Each lacks at most a fifth of the other's words, so they must share two of the rarest words of each.
Only utterances that do are compared. Words that many have, such as a stock opening, therefore hide
nothing and cost little.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, count

import numpy as np
from numpy.typing import NDArray

from slotgauge._checks.word_hashes import Numbers
from slotgauge._model.corpus import Words

_FEWEST_WORDS = 12
_PAIRS_AT_A_TIME = 200_000
_BITS_FOR_A_WORD = 4

# A column for each utterance, in which each of its words sets one bit.
_Sketches = NDArray[np.uint64]


def mostly_alike(later: Sequence[Words], earlier: Sequence[Words]) -> list[tuple[int, int]]:
    """Pair each later utterance with an earlier one that is mostly alike, if there is one."""
    ours, theirs = _long(later), _long(earlier)
    search = _Search([*ours, *theirs])
    pairs = search.pairs(np.arange(len(ours)), len(ours) + np.arange(len(theirs)), most=1)
    numbers = [*ours.values(), *theirs.values()]
    return [(n, numbers[other][0]) for one, other in pairs for n in numbers[one]]


def mostly_alike_among(utterances: Sequence[Words], most: int) -> list[tuple[int, int]]:
    """Pair each utterance with up to `most` others. Of several with equal words, take the first."""
    long = _long(utterances)
    everyone, firsts = np.arange(len(long)), [numbers[0] for numbers in long.values()]
    pairs = _Search(list(long)).pairs(everyone, everyone, most)
    return sorted({(firsts[min(pair)], firsts[max(pair)]) for pair in pairs})


def words_in_common(one: Words, other: Words) -> int:
    """Return the length of the longest common subsequence, found with a bit for each word."""
    places: dict[str, int] = defaultdict(int)
    for place, word in enumerate(one):
        places[word] |= 1 << place
    unmatched = every_place = (1 << len(one)) - 1
    for word in other:
        matches = unmatched & places[word]
        unmatched = ((unmatched + matches) | (unmatched - matches)) & every_place
    return len(one) - unmatched.bit_count()


def _long(utterances: Sequence[Words]) -> dict[Words, list[int]]:
    numbers = defaultdict(list)
    for number, words in enumerate(utterances):
        if len(words) >= _FEWEST_WORDS:
            numbers[words].append(number)
    return numbers


class _Search:
    """A word's second use in an utterance counts as another word, so an utterance is a set."""

    def __init__(self, utterances: Sequence[Words]) -> None:
        self._utterances = utterances
        self._lengths = np.fromiter(map(len, utterances), np.int64)
        self._spare = self._lengths // 5  # how many of its words the other utterance may lack
        self._owners = np.repeat(np.arange(len(utterances)), self._lengths)
        number_of: dict[str, int] = defaultdict(count().__next__)
        words = np.fromiter(map(number_of.__getitem__, chain.from_iterable(utterances)), np.int64)
        words = _sorted_within(self._owners, words)
        uses = _places_among_equals(self._owners * len(number_of) + words)
        _, kinds, counts = np.unique(
            uses * len(number_of) + words, return_inverse=True, return_counts=True
        )
        rarest_first = np.argsort(np.argsort(counts, kind="stable"))
        self._ranks = _sorted_within(self._owners, rarest_first[kinds])
        self._places = _places_among_equals(self._owners)

    def pairs(self, ours: Numbers, theirs: Numbers, most: int) -> Iterator[tuple[int, int]]:
        """Utterances of like length are taken together, since longer ones need longer sketches."""
        shortest, lengths = _FEWEST_WORDS, self._lengths
        while shortest <= lengths[ours].max(initial=0):
            band = ours[(shortest <= lengths[ours]) & (lengths[ours] < 2 * shortest)]
            may_fit = (4 * shortest <= 5 * lengths[theirs]) & (2 * lengths[theirs] < 5 * shortest)
            if len(band) and may_fit.any():
                yield from self._pairs_in_band(band, theirs[may_fit], shortest, most)
            shortest *= 2

    def _pairs_in_band(
        self, ours: Numbers, theirs: Numbers, shortest: int, most: int
    ) -> Iterator[tuple[int, int]]:
        """Each round tries more partners, but only for utterances that still lack theirs."""
        (keys, owners), (known, partners) = (
            _by_key(*self._rare_pairs(side, shortest // _FEWEST_WORDS)) for side in (ours, theirs)
        )
        starts, ends = np.searchsorted(known, keys), np.searchsorted(known, keys, "right")
        sketches = self._sketches(np.append(ours, theirs), 2 * shortest)
        lacking, tried, width = np.full(len(self._lengths), most), set[tuple[int, int]](), 2
        while (is_open := (starts < ends) & (lacking[owners] > 0)).any():
            owners, starts, ends = owners[is_open], starts[is_open], ends[is_open]
            step = max(1, _PAIRS_AT_A_TIME // width)
            for part in (slice(first, first + step) for first in range(0, len(owners), step)):
                counts = np.minimum(ends[part] - starts[part], width)
                shifts = np.repeat(starts[part] - (np.cumsum(counts) - counts), counts)
                others = partners[np.arange(len(shifts)) + shifts]
                for pair in self._plausible(np.repeat(owners[part], counts), others, sketches):
                    if lacking[pair[0]] and pair not in tried:
                        tried.add(pair)
                        if self._are_alike(*pair):
                            lacking[pair[0]] -= 1
                            yield pair
            starts, width = starts + width, 2 * width

    def _rare_pairs(self, utterances: Numbers, classes: int) -> tuple[Numbers, Numbers]:
        """Return pairs of rare words, each as one number, and the utterances that have them.

        Words are paired only within a class, to keep the pairs few. Two utterances that are alike
        share `classes + 1` of these words, of which two must be of one class.
        """
        is_rare = self._places <= self._spare[self._owners] + classes
        is_kept = is_rare & np.isin(self._owners, utterances)
        ranks = self._ranks[is_kept]
        groups = self._owners[is_kept] * classes + ranks % classes
        order = np.argsort(groups, kind="stable")
        ranks, groups = ranks[order], groups[order]
        places, keys, owners = _places_among_equals(groups), [], []
        for distance in range(1, places.max() + 1):
            seconds = np.flatnonzero(places >= distance)
            keys.append(ranks[seconds - distance] << 32 | ranks[seconds])
            owners.append(groups[seconds] // classes)
        return np.concatenate(keys), np.concatenate(owners)

    def _sketches(self, utterances: Numbers, longest: int) -> _Sketches:
        is_kept = np.isin(self._owners, utterances)
        blocks = -(-_BITS_FOR_A_WORD * longest // 64)
        bits = self._ranks[is_kept] % (64 * blocks)
        sketches = np.zeros((blocks, len(self._lengths)), np.uint64)
        ones = np.uint64(1) << (bits % 64).astype(np.uint64)
        np.bitwise_or.at(sketches, (bits // 64, self._owners[is_kept]), ones)
        return sketches

    def _plausible(
        self, ours: Numbers, theirs: Numbers, sketches: _Sketches
    ) -> Iterator[tuple[int, int]]:
        """Each bit in which two sketches differ stands for a word that only one utterance has."""
        longer_by = np.abs(self._lengths[ours] - self._lengths[theirs])
        spare = np.maximum(self._spare[ours], self._spare[theirs])
        slack = 2 * spare - longer_by
        for block in sketches:
            slack -= np.bitwise_count(block[ours] ^ block[theirs])
        kept = np.flatnonzero((slack >= 0) & (longer_by <= spare) & (ours != theirs))
        return zip(ours[kept].tolist(), theirs[kept].tolist(), strict=True)

    def _are_alike(self, ours: int, theirs: int) -> bool:
        one, other = self._utterances[ours], self._utterances[theirs]
        return 5 * words_in_common(one, other) >= 4 * max(len(one), len(other))


def _by_key(keys: Numbers, owners: Numbers) -> tuple[Numbers, Numbers]:
    order = np.argsort(keys, kind="stable")
    return keys[order], owners[order]


def _sorted_within(owners: Numbers, values: Numbers) -> Numbers:
    """`owners` are in order. One sort of a joint key is far quicker than `np.lexsort`."""
    limit = values.max(initial=0) + 1
    return np.sort(owners * limit + values) % limit


def _places_among_equals(in_order: Numbers) -> Numbers:
    index = np.arange(len(in_order))
    return index - np.maximum.accumulate(index * (np.diff(in_order, prepend=-1) != 0))
