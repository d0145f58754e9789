"""The utterances that still separate systems, and whether they separate other systems too."""

from collections.abc import Mapping, Sequence
from itertools import combinations

import numpy as np
import pandas as pd

from slotgauge._measures.words.clusters import clusters_of, members_of
from slotgauge._stats.resampling import Counts, f1_share
from slotgauge._stats.units import Numbers

_RANDOM_SUBSETS = 200


def hard_utterances(words: pd.DataFrame, members: Sequence[str]) -> Numbers:
    return np.unique(words["utterance"][clusters_of(words, members) == "NC"])


def check_on_members_left_out(
    words: pd.DataFrame, counts: Mapping[str, Counts], rng: np.random.Generator
) -> pd.DataFrame:
    """Choose the subset without two members, and see how well it tells those two apart."""
    members = sorted(members_of(words), key=lambda member: -f1_share(counts[member]).value)
    units, rows = words.groupby("utterance")["unit"].first().to_numpy(), []
    if len(members) < 4:
        return pd.DataFrame()
    for better, worse in combinations(members, 2):
        hard = hard_utterances(words, [m for m in members if m not in (better, worse)])
        random = [rng.choice(len(units), len(hard), replace=False) for _ in range(_RANDOM_SUBSETS)]
        (gap, separation), *on_random = (
            _contrast(counts[better][subset], counts[worse][subset], units[subset])
            for subset in (hard, *random)
        )
        random_gaps, random_separations = np.transpose(on_random)
        rows.append(
            {
                "model": better,
                "other": worse,
                "utterances": len(hard),
                "gap": gap,
                "random_gap": random_gaps.mean(),
                "separation": separation,
                "random_separation": random_separations.mean(),
                "beats_random": 100 * np.mean(separation > random_separations + 1e-9),
            }
        )
    return pd.DataFrame(rows)


def _contrast(better: Counts, worse: Counts, units: Numbers) -> tuple[float, float]:
    """Return the gap in F1, and the difference in span errors, in standard errors of chance."""
    one, other = f1_share(better), f1_share(worse)
    extra_errors = 2 * np.bincount(units, (other.wholes - other.parts) - (one.wholes - one.parts))
    standard_error = max(np.sqrt(np.square(extra_errors).sum()), 1)
    return one.value - other.value, extra_errors.sum() / standard_error
