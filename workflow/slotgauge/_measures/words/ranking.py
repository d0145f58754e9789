"""Which corpora the data can order by I2."""

from collections.abc import Mapping
from itertools import combinations
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from slotgauge._stats.resampling import LEVEL, Estimate, Floats, Gap, Share, estimate, holm
from slotgauge._stats.units import GROUP, Numbers, Units

_COLUMNS = ["corpus", "other", "gap", "standard_error", "shared_utterances", "p_value"]


class I2Errors(NamedTuple):
    """A corpus's I2, and what each of its different test utterances adds to it."""

    i2: Estimate
    texts: NDArray[np.uint64]  # a hash of each
    units: Numbers
    residuals: Floats  # its errors, less the number expected from its length


def errors_of(words: pd.DataFrame) -> I2Errors:
    is_wrong = words["cluster"] != words["predicted_cluster"]
    utterances = words.assign(is_wrong=is_wrong).groupby("utterance")
    texts = utterances["word"].agg(" ".join).str.casefold().to_numpy(object)
    counts = Share(utterances["is_wrong"].sum().to_numpy(), np.bincount(words["utterance"]))
    return errors_by_utterance(
        pd.util.hash_array(texts), utterances["unit"].first().to_numpy(), counts
    )


def errors_by_utterance(texts: NDArray[np.uint64], units: Numbers, counts: Share) -> I2Errors:
    residuals = counts.parts - counts.wholes * counts.value / 100
    different, first_copy, text_numbers = np.unique(texts, return_index=True, return_inverse=True)
    copies = np.bincount(text_numbers)[text_numbers]
    return I2Errors(
        estimate(counts, Units(GROUP, units, copies)),
        different,
        units[first_copy],
        np.bincount(text_numbers, residuals).astype(float),
    )


def compare_corpora(errors: Mapping[str, I2Errors], committees: Mapping[str, str]) -> pd.DataFrame:
    """Test each two corpora that have the same committee, the higher I2 first.

    Holm's correction covers all the tests. Corpora that share test utterances are paired on them.
    """
    highest_first = sorted(errors, key=lambda corpus: -errors[corpus].i2.value)
    rows = [
        (higher, lower, *_compare(errors[higher], errors[lower]))
        for higher, lower in combinations(highest_first, 2)
        if committees[higher] == committees[lower]
    ]
    pairs = pd.DataFrame(rows, columns=_COLUMNS)
    adjusted = holm(pairs["p_value"].to_numpy(float))
    return pairs.assign(p_holm=adjusted, significant=adjusted < LEVEL)


def with_ranks(indicators: pd.DataFrame, pairs: pd.DataFrame) -> pd.DataFrame:
    """A corpus ranks below only those whose I2 is higher beyond chance."""
    corpora = indicators["corpus"].tolist()
    ordered, ties = pairs[pairs["significant"]], pairs[~pairs["significant"]]
    tied = {frozenset(pair) for pair in zip(ties["corpus"], ties["other"], strict=True)}
    return indicators.assign(
        rank=[1 + int(ordered["other"].eq(corpus).sum()) for corpus in corpora],
        tied_with=[
            ", ".join(other for other in corpora if frozenset((corpus, other)) in tied)
            for corpus in corpora
        ],
    )


def _compare(higher: I2Errors, lower: I2Errors) -> tuple[float, float, int, float]:
    _, in_higher, in_lower = np.intersect1d(
        higher.texts, lower.texts, assume_unique=True, return_indices=True
    )
    correlation = _correlation(higher, lower, in_higher, in_lower) if len(in_higher) else 0.0

    def error_of_gap(one: float, other: float) -> float:
        if np.isinf(one + other):
            return np.inf
        return float(np.sqrt(max(one**2 + other**2 - 2 * correlation * one * other, 0)))

    gap = Gap(
        higher.i2.value - lower.i2.value,
        error_of_gap(higher.i2.standard_error, lower.i2.standard_error),
        min(higher.i2.freedom, lower.i2.freedom),
        error_of_gap(higher.i2.least_error, lower.i2.least_error),
    )
    return gap.value, gap.standard_error, len(in_higher), gap.p_value


def _correlation(one: I2Errors, other: I2Errors, in_one: Numbers, in_other: Numbers) -> float:
    """Return the correlation of the two I2s. It comes only from the utterances they share."""
    own, others = np.bincount(one.units, one.residuals), np.bincount(other.units, other.residuals)
    shared = np.bincount(one.units[in_one], other.residuals[in_other], minlength=len(own))
    scale = np.linalg.norm(own) * np.linalg.norm(others)
    return float(np.clip(own @ shared / scale, -1, 1)) if scale else 0.0
