"""The units that are resampled: utterances that stand or fall together."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from slotgauge._errors import SlotgaugeError
from slotgauge._model.copies import copy_key
from slotgauge._model.corpus import Utterance
from slotgauge._model.tasks import has_groups, require_groups

Numbers = NDArray[np.int64]

GROUP, UTTERANCE = "group", "utterance"
_MOST_SHARE_JOINED = 0.1
_FEW_SHARED = 0.05  # of the utterances; so few copies hardly tie groups together
_NEARLY_THE_SAME = 0.8  # the share of each group's texts that the other also has
_MOST_GROUPS_COMPARED = 50  # a text in more groups than this is a stock phrase


class Units(NamedTuple):
    """`numbers` gives each utterance its unit, and `copies` counts those that have its text."""

    kind: str
    numbers: Numbers
    copies: Numbers

    @property
    def size(self) -> int:
        return len(np.unique(self.numbers))

    def of_rows(self, utterances: ArrayLike) -> "Units":
        """Return the units of words or other rows, given the number of each one's utterance."""
        rows = np.asarray(utterances, dtype=np.int64)
        return Units(self.kind, pd.factorize(self.numbers[rows])[0], self.copies[rows])

    def totals(self, counts: ArrayLike) -> NDArray[np.float64]:
        """Add up the counts of each unit's utterances."""
        return np.bincount(self.numbers, np.asarray(counts, float)).astype(float)

    def total_without_copies(self, counts: ArrayLike) -> float:
        return float(np.divide(counts, self.copies).sum())


def units_of(utterances: Sequence[Utterance], kind: str | None = None) -> Units:
    """By default, the kind is `group` if there are groups. Copies of a text share a unit."""
    texts = _numbered([copy_key(utterance) for utterance in utterances])
    copies = np.bincount(texts)[texts]
    if kind not in (None, GROUP, UTTERANCE):
        raise SlotgaugeError(f"The unit is {GROUP} or {UTTERANCE}, not {kind!r}.")
    if kind == GROUP:
        require_groups(utterances)
    if kind != UTTERANCE and has_groups(utterances):
        return Units(GROUP, _group_numbers(utterances, texts), copies)
    return Units(UTTERANCE, texts, copies)


def _group_numbers(utterances: Sequence[Utterance], texts: Numbers) -> Numbers:
    """A unit is a group, joined with any other that holds a copy of one of its utterances.

    Greetings and stock phrases would chain most dialogues into one unit. Where that happens, only
    groups that are nearly the same are joined. Other copies leave their groups, if they are many.
    """
    group_or_own_number = [u.group or number for number, u in enumerate(utterances)]
    groups = _with_near_copies_joined(_numbered(group_or_own_number), texts)
    joined = _joined(groups, texts)
    largest_allowed = max(np.bincount(groups).max(), _MOST_SHARE_JOINED * len(utterances))
    if np.bincount(joined).max() <= largest_allowed:
        return joined
    is_shared = pd.Series(groups).groupby(texts).transform("nunique") > 1
    if is_shared.mean() <= _FEW_SHARED:
        return groups
    keys = [
        ("text", text) if shared else ("group", group)
        for shared, text, group in zip(is_shared, texts, groups, strict=True)
    ]
    return _numbered(keys)


def _with_near_copies_joined(groups: Numbers, texts: Numbers) -> Numbers:
    from scipy import sparse  # slow to import, and only groups need it

    has_text = sparse.csc_array(sparse.coo_array((np.ones(len(groups)), (groups, texts))) > 0)
    has_rare_text = has_text[:, has_text.sum(axis=0) <= _MOST_GROUPS_COMPARED].astype(int)
    shared = sparse.coo_array(has_rare_text @ has_rare_text.T)
    sizes = shared.diagonal()
    larger_size = np.maximum(sizes[shared.row], sizes[shared.col])
    shared.data = shared.data >= _NEARLY_THE_SAME * larger_size
    shared.eliminate_zeros()
    _, part_of_group = sparse.csgraph.connected_components(shared, directed=False)
    return _numbered(part_of_group[groups].tolist())


def _joined(groups: Numbers, texts: Numbers) -> Numbers:
    """Number the connected parts of a graph in which each utterance links a group and a text."""
    from scipy import sparse

    text_nodes = texts + groups.max() + 1
    size = text_nodes.max() + 1
    links = sparse.coo_array((np.ones(len(groups)), (groups, text_nodes)), shape=(size, size))
    _, part_of_node = sparse.csgraph.connected_components(links, directed=False)
    return _numbered(part_of_node[groups].tolist())


def _numbered(keys: Sequence[object]) -> Numbers:
    numbers: dict[object, int] = {}
    return np.array([numbers.setdefault(key, len(numbers)) for key in keys], dtype=np.int64)
