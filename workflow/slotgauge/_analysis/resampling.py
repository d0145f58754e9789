"""Intervals and tests from counts kept by utterance. Nothing is trained again."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Counts = NDArray[np.int64]

RESAMPLES = 2000
SHUFFLES = 10_000
_CELLS_AT_ONCE = 4_000_000


def resampled_totals(counts: Counts, rng: np.random.Generator) -> Floats:
    """Draw the utterances (rows) with replacement many times, and total each column."""
    size, totals = len(counts), []
    for draws in _batches(RESAMPLES, size):
        chosen = rng.integers(size, size=(draws, size)) + size * np.arange(draws)[:, None]
        times = np.bincount(chosen.ravel(), minlength=draws * size).reshape(draws, size)
        totals.append(times.astype(float) @ counts.astype(float))
    return np.vstack(totals)


def interval(samples: Floats) -> tuple[float, float]:
    low, high = np.nanpercentile(samples, [2.5, 97.5])
    return float(low), float(high)


def ratio(totals: Floats) -> Floats:
    """The percentage that (part, whole) columns give. It is undefined for a whole of nothing."""
    return 100 * totals[..., 0] / np.where(totals[..., 1] > 0, totals[..., 1], np.nan)


def f1(totals: Floats | Counts) -> Floats:
    """The F1 that (correct, predicted, reference) columns give."""
    return 200 * totals[..., 0] / (totals[..., 1] + totals[..., 2]).clip(1)


def paired_p_value(first: Counts, second: Counts, rng: np.random.Generator) -> float:
    """Two-sided approximate randomisation: swap the two systems' answers in random utterances."""
    differences = (second - first)[(first != second).any(axis=1)].astype(float)
    one, other = first.sum(axis=0), second.sum(axis=0)
    observed, as_large = abs(f1(one) - f1(other)), 0
    for draws in _batches(SHUFFLES, len(differences)):
        moved = rng.integers(2, size=(draws, len(differences)), dtype=bool) @ differences
        as_large += int((abs(f1(one + moved) - f1(other - moved)) >= observed - 1e-9).sum())
    return (as_large + 1) / (SHUFFLES + 1)


def holm(p_values: Floats) -> Floats:
    """Adjust p-values so that 5% bounds the chance of any false finding among them."""
    order = np.argsort(p_values)
    adjusted = np.maximum.accumulate(p_values[order] * np.arange(len(order), 0, -1))
    return adjusted.clip(max=1)[np.argsort(order)]


def _batches(total: int, width: int) -> Iterator[int]:
    size = max(_CELLS_AT_ONCE // max(width, 1), 1)
    return (min(size, total - start) for start in range(0, total, size))
