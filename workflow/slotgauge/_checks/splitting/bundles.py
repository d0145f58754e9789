"""Bundles of utterances that should go to one split: groups, and what would leak between them."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from slotgauge._checks.leaks import linked_sets, sets_sharing_a_key
from slotgauge._model.corpus import Utterance
from slotgauge._model.tasks import has_groups
from slotgauge._scoring.values import value_of

SlotValue = tuple[str, str]  # a slot, and its words

# A slot with fewer different values is a closed list, of which a system may fairly know all.
_FEWEST_VALUES_OF_AN_OPEN_SLOT = 10


class Bundles(NamedTuple):
    """`numbers` gives each utterance its bundle. One `is_exposed` if it is linked outside that."""

    numbers: NDArray[np.int64]
    is_exposed: NDArray[np.bool_]


def bundles_of(utterances: Sequence[Utterance], links: Sequence[list[int]], most: int) -> Bundles:
    """Groups stay whole. Linked utterances are joined too, unless that makes over `most` of them.

    Without the limit, a stock phrase such as `thank you` would chain all dialogues into one bundle.
    """
    parents, sizes = list(range(len(utterances))), [1] * len(utterances)

    def root(number: int) -> int:
        while parents[number] != number:
            parents[number] = parents[parents[number]]
            number = parents[number]
        return number

    def join(members: Sequence[int], limit: int) -> None:
        first, *others = sorted(set(map(root, members)))
        if others and (size := sum(sizes[one] for one in (first, *others))) <= limit:
            sizes[first] = size
            for other in others:
                parents[other] = first

    if has_groups(utterances):
        for members in sets_sharing_a_key([utterance.group] for utterance in utterances):
            join(members, len(utterances))
    for members in links:
        join(members, most)
    roots = np.array(list(map(root, range(len(utterances)))))
    is_exposed = np.zeros(len(utterances), bool)
    for members in links:
        is_exposed[members] |= len(set(roots[members])) > 1
    return Bundles(np.unique(roots, return_inverse=True)[1], is_exposed)


def links_of(
    utterances: Sequence[Utterance], with_patterns: bool, held_out_slots: Collection[str]
) -> Iterator[list[int]]:
    """Yield sets of utterances that give each other away, the closest first."""
    yield from linked_sets(utterances, with_patterns)
    yield from sorted(sets_sharing_a_key(values_in(u, held_out_slots) for u in utterances), key=len)


def open_slots(utterances: Sequence[Utterance]) -> list[str]:
    values = {value_of(utterance, span) for utterance in utterances for span in utterance.spans}
    counts = Counter(slot for slot, _ in values)
    return sorted(slot for slot in counts if counts[slot] >= _FEWEST_VALUES_OF_AN_OPEN_SLOT)


def values_in(utterance: Utterance, slots: Collection[str]) -> list[SlotValue]:
    return [value_of(utterance, span) for span in utterance.spans if span.slot in slots]
