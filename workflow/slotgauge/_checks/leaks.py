"""Utterances of one split that another gives away. No search compares all pairs."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import cache, cached_property
from itertools import chain
from typing import NamedTuple

import numpy as np

from slotgauge._checks.fragments import are_fragments, says_nothing
from slotgauge._checks.group_names import reused_names
from slotgauge._checks.mostly_alike import mostly_alike, mostly_alike_among
from slotgauge._checks.word_hashes import OwnedHashes, WordHashes
from slotgauge._checks.wording import wording
from slotgauge._model.copies import copy_key, folded
from slotgauge._model.corpus import SPLITS, Corpus, Utterance, Words
from slotgauge._model.spans import are_flat, flat_view
from slotgauge._model.tasks import has_groups

EXACT, NEAR, PATTERN, GROUP = KINDS = ("exact", "near", "pattern", "group")
KINDS_OF_COPY = (EXACT, NEAR)
PAIRS = (("test", "train"), ("test", "dev"), ("dev", "train"))

# In shorter utterances, one word is often all that is said.
_FEWEST_WORDS_KEPT = 4  # if a word is added or dropped
_FEWEST_WORDS_TO_CHANGE_ONE = 8
# In a corpus of templates, linking each long utterance to all that are alike would link all pairs.
_MOST_LINKS = 8


class Leak(NamedTuple):
    """`number` counts through the later split, and `source` is from the earlier one."""

    kind: str
    number: int
    source: Utterance


class _Split:
    """Utterances, and the keys by which they are compared. A split is in up to two pairs."""

    def __init__(self, utterances: Sequence[Utterance]) -> None:
        self.utterances = utterances
        self.texts = ["" if says_nothing(u) else copy_key(u) for u in utterances]
        self.letters = list(map(wording, self.texts))
        shared = cache(folded)  # copies of a word then share one string, and its hash
        self.words = [
            tuple(map(shared, utterance.words)) if text else ()
            for utterance, text in zip(utterances, self.texts, strict=True)
        ]
        hashes = WordHashes(self.words)
        self.around_gaps = hashes.around_holes(0, _FEWEST_WORDS_KEPT)
        self.around_words = hashes.around_holes(1, _FEWEST_WORDS_KEPT)
        self.may_change = hashes.lengths[self.around_words.owners] >= _FEWEST_WORDS_TO_CHANGE_ONE

    @cached_property
    def patterns(self) -> list[tuple[object, ...]]:
        return list(map(_pattern, self.utterances, self.words))


def leaks_by_pair(corpus: Corpus) -> dict[tuple[str, str], list[Leak]]:
    """Compare each two splits that the corpus has."""
    parts = {name: part for name in SPLITS if (part := corpus.split(name))}
    splits = {name: _Split(part) for name, part in parts.items() if len(parts) > 1}
    return {
        (later, earlier): without_fragments(_leaks(splits[later], splits[earlier]), parts[later])
        for later, earlier in PAIRS
        if later in splits and earlier in splits
    }


def find_leaks(later: Sequence[Utterance], earlier: Sequence[Utterance]) -> list[Leak]:
    return _leaks(_Split(later), _Split(earlier))


def without_fragments(leaks: Iterable[Leak], later: Sequence[Utterance]) -> list[Leak]:
    """A few words that were cut from a long text are no copy, though they may share its group."""
    is_a_fragment = are_fragments(later)
    return [leak for leak in leaks if leak.kind == GROUP or not is_a_fragment[leak.number]]


def _leaks(later: _Split, earlier: _Split) -> list[Leak]:
    """An utterance is an exact copy, or else near, or else a pattern. It may also share a group."""
    closest: dict[int, Leak] = {}

    def keep(kind: str, pairs: Iterable[tuple[int, int]]) -> None:
        for number, source in pairs:
            if number not in closest:
                closest[number] = Leak(kind, number, earlier.utterances[source])

    keep(EXACT, _sharing_a_key(later.texts, earlier.texts))
    keep(NEAR, _sharing_a_key(later.letters, earlier.letters))
    keep(NEAR, _one_word_apart(later, earlier))
    unmatched = [() if n in closest else words for n, words in enumerate(later.words)]
    keep(NEAR, mostly_alike(unmatched, earlier.words))
    keep(PATTERN, _sharing_a_key(later.patterns, earlier.patterns))
    leaks, sides = list(closest.values()), (later.utterances, earlier.utterances)
    if has_groups(chain(*sides)):
        reused = reused_names(*sides)
        ours = [None if u.group in reused else u.group for u in later.utterances]
        in_a_group = _sharing_a_key(ours, [u.group for u in earlier.utterances])
        leaks += [Leak(GROUP, number, earlier.utterances[source]) for number, source in in_a_group]
    return sorted(leaks, key=lambda leak: (KINDS.index(leak.kind), leak.number))


def linked_sets(utterances: Sequence[Utterance], with_patterns: bool) -> Iterator[list[int]]:
    """Yield sets of utterances that would leak into each other, the closest kinds first."""
    split = _Split(utterances)
    gaps, words = split.around_gaps, split.around_words
    # A short utterance is linked by one of its words only to an utterance that lacks the word.
    is_short = np.array([len(one) < _FEWEST_WORDS_TO_CHANGE_ONE for one in split.words], bool)
    words = words.where(
        split.may_change | np.isin(words.hashes, gaps.hashes[is_short[gaps.owners]])
    )
    holes = _shared_by_owner(len(utterances), gaps, words)
    for keys in (zip(split.texts), zip(split.letters), holes):
        yield from sorted(sets_sharing_a_key(keys), key=len)
    yield from map(list, mostly_alike_among(split.words, _MOST_LINKS))
    if with_patterns:
        yield from sorted(sets_sharing_a_key(zip(split.patterns)), key=len)


def sets_sharing_a_key(keys_of_each: Iterable[Iterable[Hashable]]) -> list[list[int]]:
    """Return the numbers of the items that have each key. An empty key links nothing."""
    owners = defaultdict(list)
    for number, keys in enumerate(keys_of_each):
        for key in filter(None, keys):
            owners[key].append(number)
    return [numbers for numbers in owners.values() if len(numbers) > 1]


def count_by_kind(leaks: Iterable[Leak]) -> dict[str, int]:
    counts = Counter(leak.kind for leak in leaks)
    return {kind: counts[kind] for kind in KINDS}


def described(kind: str, utterance: Utterance, source: Utterance) -> dict[str, object]:
    row: dict[str, object] = {"kind": kind}
    for prefix, one in (("", utterance), ("other_", source)):
        file = one.origin.file if one.origin else None
        row |= {f"{prefix}file": file, f"{prefix}line": one.line, f"{prefix}text": str(one)}
    return row


def _sharing_a_key(
    later: Sequence[Hashable], earlier: Sequence[Hashable]
) -> Iterator[tuple[int, int]]:
    """Pair each key with its first copy among the earlier ones. An empty key matches nothing."""
    first_with = dict(zip(reversed(earlier), reversed(range(len(earlier))), strict=True))
    return ((n, first_with[key]) for n, key in enumerate(later) if key and key in first_with)


def _one_word_apart(later: _Split, earlier: _Split) -> list[tuple[int, int]]:
    """Two utterances are one word apart if they are the same on both sides of some hole."""
    ways = (
        (later.around_gaps, earlier.around_words),  # a word was dropped
        (later.around_words, earlier.around_gaps),  # added
        (later.around_words.where(later.may_change), earlier.around_words),  # changed
    )
    first_sources = np.full(len(later.utterances), nobody := len(earlier.utterances))
    for ours, theirs in ways:
        sources = theirs.first_owners(ours.hashes)
        np.minimum.at(first_sources, ours.owners[sources >= 0], sources[sources >= 0])
    return [(n, source) for n, source in enumerate(first_sources.tolist()) if source != nobody]


def _shared_by_owner(utterances: int, *parts: OwnedHashes) -> list[list[int]]:
    """Return each utterance's hashes, but for the many that occur only once."""
    in_order = np.sort(np.concatenate([part.hashes for part in parts]))
    repeated = in_order[1:][in_order[1:] == in_order[:-1]]
    shared = OwnedHashes(repeated, np.zeros_like(repeated))
    lists: list[list[int]] = [[] for _ in range(utterances)]
    for keys in (part.where(shared.first_owners(part.hashes) >= 0) for part in parts):
        for key, owner in zip(keys.hashes.tolist(), keys.owners.tolist(), strict=True):
            lists[owner].append(key)
    return lists


def _pattern(utterance: Utterance, words: Words) -> tuple[object, ...]:
    """The words with each outermost value replaced by its slot. Bare values have no pattern."""
    spans, parts = utterance.spans, list[object](words)
    if not spans:
        return ()
    if not are_flat(spans):
        # A span that crosses a longer one is not in the flat view, but its words are a value too.
        for position in (position for span in spans for position in span.positions):
            parts[position] = None
        spans = flat_view(sorted(spans))
    for start, end, slot in reversed(spans):
        parts[start:end] = [(slot,)]
    for part in parts:
        if isinstance(part, str) and any(map(str.isalpha, part)):
            return tuple(filter(None, parts))
    return ()
