"""Whether a group's name means the same document in two splits."""

import re
from collections.abc import Sequence
from itertools import pairwise

from slotgauge._model.corpus import Utterance

_SHORTEST_NAME_IN_AN_ID = 3


def are_numbered_anew(later: Sequence[Utterance], earlier: Sequence[Utterance]) -> bool:
    """Whether each split numbers its own groups, so that one name stands for different ones.

    Row numbers that restart in each file say nothing of that.
    """
    later, earlier = ([u for u in side if u.group] for side in (later, earlier))
    if not (later and earlier):
        return False
    if all(map(_has_its_group_in_its_id, later)):
        text_of = {u.id: u.words for u in earlier}
        return 10 * sum(text_of.get(u.id, u.words) != u.words for u in later) > len(later)
    return (
        _count_up_from_the_start(later)
        and _count_up_from_the_start(earlier)
        and not _rows_were_numbered_together(later, earlier)
        # A split by row leaves each group of the smaller split with only a few of its rows.
        and 2 * _mean_size(later) > _mean_size(earlier)
    )


def _has_its_group_in_its_id(utterance: Utterance) -> bool:
    group, id_ = str(utterance.group), (utterance.id or "").partition("~")[0]
    return _SHORTEST_NAME_IN_AN_ID <= len(group) < len(id_) and group in id_


def _count_up_from_the_start(utterances: Sequence[Utterance]) -> bool:
    """Names such as `doc-1`, `doc-2`, of which a few may have been left out."""
    names = {str(utterance.group) for utterance in utterances}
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
