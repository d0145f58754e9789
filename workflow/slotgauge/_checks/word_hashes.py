"""Hashes by which utterances that are nearly the same are found, for all of them at once.

The hash of some words is a sum, with a term for each word and its position. So the hash of an
utterance with any one word left out follows from two running totals.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from slotgauge._model.corpus import Words

Numbers = NDArray[np.int64]


@dataclass
class OwnedHashes:
    """Hashes, each with the number of the utterance that it belongs to."""

    hashes: Numbers
    owners: Numbers

    def where(self, is_kept: NDArray[np.bool_]) -> "OwnedHashes":
        return OwnedHashes(self.hashes[is_kept], self.owners[is_kept])

    def first_owners(self, hashes: Numbers) -> Numbers:
        """Return the first utterance that has each hash, or -1."""
        if not len(self.hashes):
            return np.full(len(hashes), -1)
        known, owners = self._sorted
        places = np.searchsorted(known, hashes).clip(max=len(known) - 1)
        return np.where(known[places] == hashes, owners[places], -1)

    @cached_property
    def _sorted(self) -> tuple[Numbers, Numbers]:
        """Each hash once, with its first owner. This is far quicker than `np.unique`."""
        order = np.argsort(self.hashes)
        hashes = self.hashes[order]
        firsts = np.flatnonzero(np.append(True, hashes[1:] != hashes[:-1]))
        return hashes[firsts], np.minimum.reduceat(self.owners[order], firsts)


class WordHashes:
    def __init__(self, utterances: Sequence[Words]) -> None:
        self.lengths = np.fromiter(map(len, utterances), np.int64)
        self._words = np.fromiter(map(hash, chain.from_iterable(utterances)), np.int64)
        self._owners = np.repeat(np.arange(len(utterances)), self.lengths)
        self._ends = np.cumsum(self.lengths)

    def around_holes(self, width: int, fewest_words: int) -> OwnedHashes:
        """Hash what is left of each utterance around each hole of `width` words, which may be 0."""
        starts, index = self._ends - self.lengths, np.arange(len(self._words))
        before, after = (
            np.append(0, np.cumsum(_mixed(self._words, index - edges[self._owners])))
            for edges in (starts, self._ends)
        )
        holes, owners = self._stretches(width, fewest_words)
        hashes = before[holes] - before[starts[owners]]
        return OwnedHashes(hashes + after[self._ends[owners]] - after[holes + width], owners)

    def _stretches(self, width: int, fewest_words: int) -> tuple[Numbers, Numbers]:
        """Return the first word and the utterance of each stretch, if that is long enough."""
        counts = np.where(self.lengths >= fewest_words, self.lengths - width + 1, 0)
        owners = np.repeat(np.arange(len(counts)), counts)
        shifts = (self._ends - self.lengths) - (np.cumsum(counts) - counts)
        return np.arange(len(owners)) + shifts[owners], owners


def _mixed(words: Numbers, positions: Numbers) -> Numbers:
    """SplitMix64's finaliser. Its arithmetic is meant to overflow."""
    bits = words.view(np.uint64) + positions.view(np.uint64) * np.uint64(0x9E3779B97F4A7C15)
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        bits = (bits ^ (bits >> np.uint64(shift))) * np.uint64(factor)
    return (bits ^ (bits >> np.uint64(31))).view(np.int64)
