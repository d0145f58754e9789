"""Sharing out bundles of any size among folds of about one size."""

from collections.abc import Sequence


def even_folds(sizes: Sequence[int], drawn: Sequence[int], count: int, slack: float) -> list[int]:
    """Return each bundle's fold. It keeps the one that was `drawn` for it, unless that is full.

    A full fold has `slack` times its share. Few bundles move, so a small change moves few others.
    """
    room, loads, folds = slack * _fair_share(sizes, count), [0] * count, list(drawn)
    for bundle in sorted(range(len(sizes)), key=lambda bundle: -sizes[bundle]):
        in_turn = [(drawn[bundle] + step) % count for step in range(count)]
        fitting = (f for f in in_turn if not loads[f] or loads[f] + sizes[bundle] <= room)
        folds[bundle] = next(fitting, min(in_turn, key=loads.__getitem__))
        loads[folds[bundle]] += sizes[bundle]
    return folds


def _fair_share(sizes: Sequence[int], count: int) -> float:
    """A bundle that fills a fold alone leaves the rest to the other folds."""
    total = sum(sizes)
    for size in sorted(sizes, reverse=True):
        if count == 1 or size * count < total:
            break
        total, count = total - size, count - 1
    return total / count
