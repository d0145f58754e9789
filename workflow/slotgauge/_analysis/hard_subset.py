"""The utterances that still separate systems, and whether they separate other systems too."""

from collections.abc import Mapping, Sequence
from itertools import combinations

import numpy as np
import pandas as pd

from slotgauge._analysis.clusters import clusters_of, members_of
from slotgauge._analysis.resampling import Counts, f1

_RANDOM_SUBSETS = 200
_COLUMNS = "model other utterances gap random_gap separation random_separation beats_random"


def hard_utterances(words: pd.DataFrame, members: Sequence[str]) -> Counts:
    return np.unique(words["utterance"][clusters_of(words, members) == "NC"])


def check_on_members_left_out(
    words: pd.DataFrame, counts: Mapping[str, Counts], rng: np.random.Generator
) -> pd.DataFrame:
    """Choose the subset without two members, and see how well it tells those two apart."""
    members = sorted(members_of(words), key=lambda member: -f1(counts[member].sum(axis=0)))
    rows = []
    for pair in combinations(members, 2) if len(members) >= 4 else ():
        chosen = hard_utterances(words, [member for member in members if member not in pair])
        better, worse = (counts[member] for member in pair)
        random = (
            rng.choice(len(better), len(chosen), replace=False) for _ in range(_RANDOM_SUBSETS)
        )
        gaps, separations = np.array([_apart(better[s], worse[s]) for s in (chosen, *random)]).T
        beaten = 100 * np.mean(separations[0] > separations[1:] + 1e-9)
        figures = (gaps[0], gaps[1:].mean(), separations[0], separations[1:].mean(), beaten)
        rows.append((*pair, len(chosen), *figures))
    return pd.DataFrame(rows, columns=_COLUMNS.split())


def _apart(better: Counts, worse: Counts) -> tuple[float, float]:
    """Return the gap in F1, and the difference in span errors in standard errors of chance."""
    extra_errors = (worse - better) @ [-2, 1, 1]
    gap = f1(better.sum(axis=0)) - f1(worse.sum(axis=0))
    return float(gap), extra_errors.sum() / max(np.sqrt(np.square(extra_errors).sum()), 1)
