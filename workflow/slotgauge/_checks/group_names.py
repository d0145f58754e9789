"""Whether a group's name means the same document in two splits."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from slotgauge._model.corpus import Utterance, Words

_SHORTEST_NAME_IN_AN_ID = 3
_WORDS_IN_A_RUN = 5


def reused_names(later: Sequence[Utterance], earlier: Sequence[Utterance]) -> set[str]:
    """Return the names that stand for one group in the later split and another in the earlier."""
    later, earlier = ([u for u in side if u.group] for side in (later, earlier))
    names = _names(later) & _names(earlier)
    if not (names and _are_numbered_anew(later, earlier)):
        return set()
    return names - _sharing_their_text(names, later, earlier)


def _are_numbered_anew(later: Sequence[Utterance], earlier: Sequence[Utterance]) -> bool:
    """Row numbers that restart in each file say nothing of whether groups do."""
    if all(map(_has_its_group_in_its_id, later)):
        text_of = {u.id: u.words for u in earlier}
        return 10 * sum(text_of.get(u.id, u.words) != u.words for u in later) > len(later)
    return (
        _count_up_from_the_start(later)
        and _count_up_from_the_start(earlier)
        and not _rows_were_numbered_together(later, earlier)
        and not _were_split_by_row(later, earlier)
    )


def _were_split_by_row(later: Sequence[Utterance], earlier: Sequence[Utterance]) -> bool:
    """That leaves the smaller split with only a few rows of each group, or with most groups."""
    has_most_groups = 5 * len(_names(later)) > 4 * len(_names(earlier))
    are_often_of_one_size = earlier[0].split == "dev"
    has_few_rows = 2 * _mean_size(later) <= _mean_size(earlier)
    return has_few_rows or (has_most_groups and not are_often_of_one_size)


def _sharing_their_text(
    names: set[str], later: Sequence[Utterance], earlier: Sequence[Utterance]
) -> set[str]:
    """Return the groups of whose text over a tenth is in their namesake, and in no other group."""
    ours: dict[str, set[Words]] = defaultdict(set)
    for name, run in _runs(u for u in later if u.group in names):
        ours[name].add(run)
    shared: dict[str, set[Words]] = defaultdict(set)
    for name, run in _runs(u for u in earlier if u.group in names):
        if run in ours[name]:
            shared[name].add(run)
    owner = {run: name for name, runs in shared.items() for run in runs}
    stock = {run for name, run in _runs(earlier if owner else ()) if owner.get(run, name) != name}
    return {name for name, runs in shared.items() if 10 * len(runs - stock) > len(ours[name])}


def _runs(utterances: Iterable[Utterance]) -> Iterator[tuple[str, Words]]:
    for utterance in utterances:
        for start in range(len(utterance.words) - _WORDS_IN_A_RUN + 1):
            yield str(utterance.group), utterance.words[start : start + _WORDS_IN_A_RUN]


def _names(utterances: Sequence[Utterance]) -> set[str]:
    return {str(utterance.group) for utterance in utterances}


def _has_its_group_in_its_id(utterance: Utterance) -> bool:
    group, id_ = str(utterance.group), (utterance.id or "").partition("~")[0]
    return _SHORTEST_NAME_IN_AN_ID <= len(group) < len(id_) and group in id_


def _count_up_from_the_start(utterances: Sequence[Utterance]) -> bool:
    """Names such as `doc-1`, `doc-2`, of which a few may have been left out."""
    names = _names(utterances)
    numbers = sorted({tuple(map(int, re.findall(r"[0-9]{1,18}", name))) for name in names})
    if not numbers[0] or max(numbers[0]) > 1:
        return False
    gaps = sum(after[-1] > before[-1] + 1 for before, after in pairwise(numbers))
    return 5 * gaps < len(numbers)


def _rows_were_numbered_together(later: Sequence[Utterance], earlier: Sequence[Utterance]) -> bool:
    ours, theirs = ({(u.id or "").partition("~")[0] for u in side} for side in (later, earlier))
    return all(map(str.isdecimal, ours | theirs)) and ours.isdisjoint(theirs)


def _mean_size(utterances: Sequence[Utterance]) -> float:
    return len(utterances) / len({(u.origin and u.origin.file, u.group) for u in utterances})
