"""The utterances that still separate systems, and whether they separate other systems too."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np
import pandas as pd

from slotgauge._measures.words.clusters import clusters_of, members_of
from slotgauge._scoring.scores import CORRECT, PREDICTED, REFERENCE
from slotgauge._stats.resampling import Counts, f1_share
from slotgauge._stats.units import Numbers, units_by_utterance

_RANDOM_SUBSETS = 200
_COLUMNS = "model other utterances gap random_gap separation random_separation beats_random"


class _Contrast(NamedTuple):
    gap: float  # in F1
    separation: float  # the difference in span errors, in standard errors of chance


def hard_utterances(words: pd.DataFrame, members: Sequence[str]) -> Numbers:
    return np.unique(words["utterance"][clusters_of(words, members) == "NC"])


def check_on_members_left_out(
    words: pd.DataFrame, counts: Mapping[str, Counts], rng: np.random.Generator
) -> pd.DataFrame:
    """Choose the subset without two members, and see how well it tells those two apart."""
    members = sorted(members_of(words), key=lambda member: -f1_share(counts[member]).value)
    units, rows = units_by_utterance(words), []
    if len(members) < 4:
        return pd.DataFrame(columns=_COLUMNS.split())
    for better, worse in combinations(members, 2):
        hard = hard_utterances(words, [m for m in members if m not in (better, worse)])
        random = [rng.choice(len(units), len(hard), replace=False) for _ in range(_RANDOM_SUBSETS)]
        on_hard, *on_random = (
            _contrast(counts[better][subset], counts[worse][subset], units[subset])
            for subset in (hard, *random)
        )
        random_gaps, random_separations = np.transpose(on_random)
        rows.append(
            {
                "model": better,
                "other": worse,
                "utterances": len(hard),
                "gap": on_hard.gap,
                "random_gap": random_gaps.mean(),
                "separation": on_hard.separation,
                "random_separation": random_separations.mean(),
                "beats_random": 100 * np.mean(on_hard.separation > random_separations + 1e-9),
            }
        )
    return pd.DataFrame(rows, columns=_COLUMNS.split())


def _contrast(better: Counts, worse: Counts, units: Numbers) -> _Contrast:
    extra_errors = np.bincount(units, _span_errors(worse) - _span_errors(better))
    standard_error = max(np.sqrt(np.square(extra_errors).sum()), 1)
    gap = f1_share(better).value - f1_share(worse).value
    return _Contrast(gap, extra_errors.sum() / standard_error)


def _span_errors(counts: Counts) -> Counts:
    false = counts[:, PREDICTED] - counts[:, CORRECT]
    missed = counts[:, REFERENCE] - counts[:, CORRECT]
    return false + missed
