"""Sharing bundles out among splits, so that each split has its share of every label."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Numbers = NDArray[np.int64]
Mask = NDArray[np.bool_]

_ROUNDS, _TRIED_AT_ONCE = 3000, 128
# Leaving out one utterance costs 1. A label's imbalance costs this many times its chi-square.
_COST_OF_IMBALANCE = 20
# Leaving utterances out changes how dense spans are, so the mix of slots has a cost of its own.
_COST_OF_ANOTHER_MIX = 1000
# Rarer slots cannot be mixed exactly, and trying would starve a split of spans.
_FEWEST_SPANS_DUE = 20


def balanced(
    in_training: Floats, held_out: Floats, is_slot: Mask, shares: Floats, rng: np.random.Generator
) -> Numbers:
    """Return each bundle's split. Split 0 is training.

    The tables count each bundle's labels as it would be in training, and in another split, where
    some of its utterances would be left out. Their first column counts utterances.
    """
    is_mixed = is_slot & (in_training.sum(axis=0) * shares.min() >= _FEWEST_SPANS_DUE)
    weights = np.ones(in_training.shape[1])
    # Large bundles cannot be balanced, and the search would rather leave a split nearly empty.
    are_large = (
        np.average(sizes := in_training[:, 0], weights=sizes) > shares.min() * sizes.sum() / 4
    )
    weights[0] = len(weights) ** (1.5 if are_large else 0.5)
    tables = np.stack([in_training, *[held_out] * (len(shares) - 1)])
    splits = _at_random(in_training[:, 0], held_out[:, 0], shares, rng)
    counts = np.array([table[splits == split].sum(axis=0) for split, table in enumerate(tables)])
    cost, tries = _cost(counts[None], weights, is_mixed, shares)[0], np.arange(_TRIED_AT_ONCE)
    for _ in range(_ROUNDS):
        # Each try moves a held-out bundle to the split of any other, or that one here, or both.
        small = np.flatnonzero(splits)
        ones = rng.choice(small if len(small) else len(splits), _TRIED_AT_ONCE)
        others = rng.integers(len(splits), size=_TRIED_AT_ONCE)
        way = rng.integers(3, size=_TRIED_AT_ONCE)
        moves = (
            (ones, np.where(way == 0, splits[ones], splits[others])),
            (others, np.where(way == 1, splits[others], splits[ones])),
        )
        tried = np.repeat(counts[None], _TRIED_AT_ONCE, axis=0)
        for bundles, targets in moves:
            tried[tries, splits[bundles]] -= tables[splits[bundles], bundles]
            tried[tries, targets] += tables[targets, bundles]
        costs = _cost(tried, weights, is_mixed, shares)
        for bundles, targets in moves:  # or the search would even the shares by losing data
            costs[(targets > 0) & (held_out[bundles, 0] == 0)] = np.inf
        if costs[best := costs.argmin()] < cost - 1e-9:
            cost, counts = costs[best], tried[best]
            for bundles, targets in moves:
                splits[bundles[best]] = targets[best]
    return splits


def _at_random(sizes: Floats, kept: Floats, shares: Floats, rng: np.random.Generator) -> Numbers:
    """Fill the held-out splits in turn, starting with the bundles that lose nothing there."""
    order = rng.permutation(len(sizes))
    order = order[np.argsort(kept[order] < sizes[order], kind="stable")]
    splits, room = np.zeros(len(sizes), np.int64), shares * sizes.sum()
    for bundle in order[kept[order] > 0]:
        split = 1 + int(np.argmax(room[1:] / shares[1:]))
        if kept[bundle] <= room[split] or split not in splits:
            splits[bundle] = split
            room[split] -= kept[bundle]
    return splits


def _cost(counts: Floats, weights: Floats, is_mixed: Mask, shares: Floats) -> Floats:
    """`counts` is by try, split and label."""
    due = counts.sum(axis=1, keepdims=True) * shares[:, None]
    chi_squares = ((counts - due) ** 2 / (due + 0.5)).sum(axis=1)
    imbalance = (chi_squares * weights).sum(axis=1)
    is_empty = (counts[:, :, 0] == 0).any(axis=1)
    cost = _COST_OF_IMBALANCE * imbalance + _COST_OF_ANOTHER_MIX * unlike(counts[:, :, is_mixed])
    return cost - counts[:, :, 0].sum(axis=1) + 1e12 * is_empty


def unlike(counts: Floats) -> Floats:
    """Return each try's chi-square for the splits having one mix of labels, whatever their size."""
    by_label = counts.sum(axis=1, keepdims=True)
    mix = by_label / np.maximum(by_label.sum(axis=2, keepdims=True), 1)
    due = counts.sum(axis=2, keepdims=True) * mix
    return ((counts - due) ** 2 / (due + 0.5)).sum(axis=(1, 2))
