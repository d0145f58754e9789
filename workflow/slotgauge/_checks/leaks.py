"""Utterances of one split that another gives away. The time is linear in the number of words."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import accumulate
from operator import attrgetter
from typing import NamedTuple

from slotgauge._model.copies import copy_key
from slotgauge._model.corpus import Corpus, Utterance, unspaced
from slotgauge._model.tasks import has_groups

EXACT, NEAR, PATTERN, GROUP = KINDS = ("exact", "near", "pattern", "group")
PAIRS = (("test", "train"), ("test", "dev"), ("dev", "train"))

# In shorter utterances, one word is often all that is said.
_FEWEST_WORDS_KEPT = 4  # if a word is added or dropped
_FEWEST_WORDS_TO_CHANGE_ONE = 8
# A long utterance may differ in several words, as a retweet does.
_LONG, _RUN, _LEAST_SHARE_IN_COMMON = 12, 5, 0.8
_MOST_WORDS_COMPARED = 300

_Ends = tuple[int, int]  # hashes of the words before a place, and of those after it


class Leak(NamedTuple):
    """`number` counts through the later split, and `source` is from the earlier one."""

    kind: str
    number: int
    source: Utterance


def leaks_by_pair(corpus: Corpus) -> dict[tuple[str, str], list[Leak]]:
    """Compare each two splits that the corpus has."""
    return {
        (later, earlier): find_leaks(corpus.split(later), corpus.split(earlier))
        for later, earlier in PAIRS
        if corpus.split(later) and corpus.split(earlier)
    }


def find_leaks(later: Sequence[Utterance], earlier: Sequence[Utterance]) -> list[Leak]:
    """An utterance is an exact copy, or else near, or else a pattern. It may also share a group."""
    left, leaks = dict(enumerate(later)), []
    searches = (
        (EXACT, _sharing_a_key(left, earlier, copy_key)),
        (NEAR, _sharing_a_key(left, earlier, _letters)),
        (NEAR, _one_word_apart(left, earlier)),
        (NEAR, _mostly_the_same(left, earlier)),
        (PATTERN, _sharing_a_key(left, earlier, _pattern)),
    )
    # Each search is a generator, so it starts on what those before it have left.
    for kind, search in searches:
        for index, source in list(search):
            leaks.append(Leak(kind, index, source))
            del left[index]
    if has_groups(earlier) and not are_numbered_anew(later, earlier):
        in_a_group = _sharing_a_key(dict(enumerate(later)), earlier, attrgetter("group"))
        leaks += [Leak(GROUP, index, source) for index, source in in_a_group]
    return sorted(leaks, key=lambda leak: (KINDS.index(leak.kind), leak.number))


def linked_sets(utterances: Sequence[Utterance], with_patterns: bool) -> Iterator[list[int]]:
    """Yield sets of utterances that would leak into each other, but for long ones mostly alike."""
    keys_of_each: list[Iterable[Iterable[Hashable]]] = [
        ([copy_key(u)] for u in utterances),
        ([_letters(u)] for u in utterances),
        _ends_shared(utterances),
        ([_pattern(u)] for u in utterances if with_patterns),
    ]
    for keys in keys_of_each:
        owners = defaultdict(list)
        for number, own in enumerate(keys):
            for key in filter(None, own):
                owners[key].append(number)
        yield from sorted((numbers for numbers in owners.values() if len(numbers) > 1), key=len)


def _ends_shared(utterances: Sequence[Utterance]) -> Iterator[list[_Ends]]:
    """A short utterance is linked by one of its words only to an utterance that lacks the word."""
    short = (u for u in utterances if len(u.words) < _FEWEST_WORDS_TO_CHANGE_ONE)
    gaps_of_short = {ends for utterance in short for ends in _places(utterance)[0]}
    for utterance in utterances:
        gaps, words = _places(utterance)
        is_long = len(utterance.words) >= _FEWEST_WORDS_TO_CHANGE_ONE
        yield gaps + [ends for ends in words if is_long or ends in gaps_of_short]


def count_by_kind(leaks: Iterable[Leak]) -> dict[str, int]:
    counts = Counter(leak.kind for leak in leaks)
    return {kind: counts[kind] for kind in KINDS}


def described(kind: str, utterance: Utterance, source: Utterance) -> dict[str, object]:
    row: dict[str, object] = {"kind": kind}
    for prefix, one in (("", utterance), ("other_", source)):
        file = one.origin.file if one.origin else None
        row |= {f"{prefix}file": file, f"{prefix}line": one.line, f"{prefix}text": str(one)}
    return row


def are_numbered_anew(later: Sequence[Utterance], earlier: Sequence[Utterance]) -> bool:
    """Where the splits give the same ids to other texts, a group's name means nothing either."""
    text_of = {(u.group, u.id): u.words for u in earlier}
    clashes = sum(text_of.get((u.group, u.id), u.words) != u.words for u in later)
    return 10 * clashes > len(later)


def _sharing_a_key(
    later: dict[int, Utterance],
    earlier: Sequence[Utterance],
    key_of: Callable[[Utterance], Hashable],
) -> Iterator[tuple[int, Utterance]]:
    """An empty key matches nothing."""
    first_with = {key_of(source): source for source in reversed(earlier)}
    for index, utterance in later.items():
        if (key := key_of(utterance)) and key in first_with:
            yield index, first_with[key]


def _one_word_apart(
    later: dict[int, Utterance], earlier: Sequence[Utterance]
) -> Iterator[tuple[int, Utterance]]:
    """Two utterances are one word apart if they are the same on both sides of some place."""
    by_gap, by_word = defaultdict[_Ends, list[int]](list), defaultdict[_Ends, list[int]](list)
    for index, utterance in later.items():
        for waiting, places in zip((by_gap, by_word), _places(utterance), strict=True):
            for ends in places:
                waiting[ends].append(index)
    found: dict[int, Utterance] = {}
    for source in earlier:
        gaps, words = _places(source)
        may_change_a_word = len(source.words) >= _FEWEST_WORDS_TO_CHANGE_ONE
        matches = [by_gap.pop(ends) for ends in by_gap.keys() & words]
        for ends in by_word.keys() & (gaps + words if may_change_a_word else gaps):
            matches.append(by_word.pop(ends))
        for indices in matches:
            found |= {index: source for index in indices if index not in found}
    yield from found.items()


def _places(utterance: Utterance) -> tuple[list[_Ends], list[_Ends]]:
    """Return the ends around each gap between words, and around each word."""
    if len(utterance.words) < _FEWEST_WORDS_KEPT:
        return [], []
    words = _folded(utterance)
    before, after = (
        list(accumulate(order, lambda so_far, word: hash((so_far, word)), initial=0))
        for order in (words, words[::-1])
    )
    after.reverse()
    return list(zip(before, after, strict=True)), list(zip(before, after[1:], strict=False))


def _mostly_the_same(
    later: dict[int, Utterance], earlier: Sequence[Utterance]
) -> Iterator[tuple[int, Utterance]]:
    """Compare a long utterance with the one that is the first to have most of its runs of words."""
    runs = {index: _runs(utterance) for index, utterance in later.items()}
    unseen, first_with = set[int]().union(*runs.values()), {}
    for number, source in enumerate(earlier if unseen else ()):
        for run in unseen.intersection(_runs(source)):
            first_with[run] = number
            unseen.remove(run)
    for index, its_runs in runs.items():
        sources = Counter(first_with[run] for run in its_runs if run in first_with)
        for number, _ in sources.most_common(1):
            if _share_in_common(later[index], earlier[number]) >= _LEAST_SHARE_IN_COMMON:
                yield index, earlier[number]


def _share_in_common(one: Utterance, other: Utterance) -> float:
    lengths = len(one.words), len(other.words)
    if min(lengths) < _LEAST_SHARE_IN_COMMON * max(lengths):
        return 0.0
    ours, theirs = (_folded(u)[:_MOST_WORDS_COMPARED] for u in (one, other))
    blocks = SequenceMatcher(None, ours, theirs, autojunk=False).get_matching_blocks()
    return sum(block.size for block in blocks) / max(len(ours), len(theirs))


def _folded(utterance: Utterance) -> list[str]:
    return [word.casefold() for word in utterance.words]


def _letters(utterance: Utterance) -> str:
    """What is left without spaces and punctuation. A number keeps its sign and its point."""
    marks = r"""[.,;:!?'"‘’“”()\-–—…。、，！？](?!\d)"""
    return re.sub(marks, "", unspaced(copy_key(utterance)))


def _runs(utterance: Utterance) -> list[int]:
    words = tuple(_folded(utterance)) if len(utterance.words) >= _LONG else ()
    return [hash(words[start : start + _RUN]) for start in range(len(words) - _RUN + 1)]


def _pattern(utterance: Utterance) -> tuple[object, ...]:
    """The words with each value replaced by its slot. Bare values have no pattern."""
    pattern: list[object] = list(_folded(utterance))
    for start, end, slot in reversed(utterance.spans):
        pattern[start:end] = [(slot,)]
    has_own_words = any(isinstance(part, str) and any(map(str.isalpha, part)) for part in pattern)
    return tuple(pattern) if utterance.spans and has_own_words else ()
