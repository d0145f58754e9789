"""Long utterances with most of their words in common, against a comparison of all pairs."""

import random
from functools import cache

import pytest

from slotgauge import Utterance
from slotgauge._checks.leaks import NEAR, find_leaks, linked_sets
from slotgauge._checks.mostly_alike import mostly_alike, mostly_alike_among, words_in_common

STOCK = tuple(f"stock{n}" for n in range(13))
SHAPES = {
    "opening": lambda own: STOCK + own,
    "ending": lambda own: own + STOCK,
    "middle": lambda own: own[:5] + STOCK + own[5:],
    "template": lambda own: sum(zip(STOCK, own, strict=False), ()),
    "nothing shared": lambda own: own,
}


@cache
def common_length(one, other):
    """The textbook's table."""
    row = [0] * (len(other) + 1)
    for word in one:
        above, row = row, [0]
        for n, theirs in enumerate(other):
            row.append(above[n] + 1 if word == theirs else max(above[n + 1], row[n]))
    return row[-1]


def are_alike(one, other):
    shorter, longer = sorted([len(one), len(other)])
    return shorter >= max(12, longer * 4 / 5) and common_length(one, other) >= longer * 4 / 5


def edited(words, edits, vocabulary, rng):
    words = list(words)
    for _ in range(edits):
        place = rng.randrange(len(words))
        words[place : place + rng.randrange(2)] = rng.choices(vocabulary, k=rng.randrange(2))
    return tuple(words)


@pytest.mark.parametrize("size", [3, 500])
@pytest.mark.parametrize("shape", SHAPES.values(), ids=SHAPES)
def test_the_pairs_are_those_that_enumeration_finds(shape, size):
    rng, vocabulary = random.Random(size), [f"w{n}" for n in range(size)]
    earlier = [shape(tuple(rng.choices(vocabulary, k=rng.randint(9, 40)))) for _ in range(20)]
    later = [edited(words, rng.randint(1, len(words) // 2), vocabulary, rng) for words in earlier]
    expected = {n for n, one in enumerate(later) if any(are_alike(one, e) for e in earlier)}
    found = mostly_alike(later, earlier)
    assert sorted(n for n, _ in found) == sorted(expected)
    assert all(are_alike(later[n], earlier[source]) for n, source in found)
    assert expected
    both = list(dict.fromkeys(later + earlier))
    pairs = [(a, b) for a in range(len(both)) for b in range(a + 1, len(both))]
    alike = [(a, b) for a, b in pairs if are_alike(both[a], both[b])]
    assert mostly_alike_among(both, most=len(both)) == alike
    for one, other in zip(later, earlier, strict=True):
        assert words_in_common(one, other) == common_length(one, other)


def test_copies_behind_a_common_opening_are_found_and_linked():
    earlier = [STOCK + tuple(f"{n}-{place}" for place in range(10)) for n in range(100)]
    later = [(*words[:15], "x", *words[16:20], "y", *words[21:]) for words in earlier]
    later, earlier = list(map(Utterance, later)), list(map(Utterance, earlier))
    assert find_leaks(later, earlier) == [(NEAR, n, source) for n, source in enumerate(earlier)]
    assert list(linked_sets(later + earlier, False)) == [[n, n + 100] for n in range(100)]


def test_a_long_opening_alone_makes_no_copy():
    opening = tuple(map(str, range(400)))
    assert mostly_alike([opening + ("a",) * 101], [opening + ("b",) * 101]) == []
    assert mostly_alike([opening + ("a",) * 100], [opening + ("b",) * 100]) == [(0, 0)]
