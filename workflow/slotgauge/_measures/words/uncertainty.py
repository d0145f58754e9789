"""How sure a corpus's indicators are: intervals, and the effect of seeds and members."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from slotgauge._measures.words.clusters import SOLVED, clusters_of, i1, in_slot, members_of
from slotgauge._stats.resampling import (
    Share,
    difference,
    difference_interval,
    estimate,
    share_interval,
)


def indicator_intervals(words: pd.DataFrame) -> dict[str, Any]:
    """Return I1, I2 and the two figures that stand beside I2, each with its interval."""

    def share(part: ArrayLike, whole: ArrayLike) -> Share:
        parts, wholes = (np.bincount(words["unit"], counted) for counted in (part, whole))
        return Share(parts.astype(np.int64), wholes.astype(np.int64))

    unsolved, every_word = words["cluster"] != SOLVED, np.ones(len(words))
    shares = {
        "i1": share(unsolved & in_slot(words), in_slot(words)),
        "i2": share(words["cluster"] != words["predicted_cluster"], every_word),
        "i2_grouped": share(words["cluster"] != words["predicted_cluster_grouped"], every_word),
        "i2_always_ac": share(unsolved, every_word),
    }
    estimates = {name: estimate(one) for name, one in shares.items()}
    row: dict[str, Any] = {}
    for name, estimated in estimates.items():
        low, high = share_interval(estimated)
        row |= {name: estimated.value, f"{name}_low": low, f"{name}_high": high}
    least_gain, _ = difference_interval(difference(shares["i2_always_ac"], shares["i2_grouped"]))
    return row | {
        "i2_standard_error": estimates["i2"].standard_error,
        "i2_beats_always_ac": least_gain > 0,
        "units": words["unit"].nunique(),
        "effective_units": estimates["i1"].effective_units,
    }


def without_each_member(words: pd.DataFrame) -> pd.DataFrame:
    members, rows = members_of(words), []
    for member in members:
        others = [other for other in members if other != member]
        if not others:
            break
        clusters = clusters_of(words, others)
        i1_without = i1(words.assign(cluster=clusters))
        missed_by_the_others = np.isin(clusters, ["AE", "NE"]) & in_slot(words)
        rescues = 100 * words.loc[missed_by_the_others, "cluster"].eq("NC").mean()
        rows.append((member, i1_without, i1_without - i1(words), rescues))
    return pd.DataFrame(rows, columns=["left_out", "i1", "change", "rescues"])


def spread(runs: Sequence[pd.DataFrame], indicators: Sequence[Mapping[str, float]]) -> pd.DataFrame:
    """Sum up each seed's indicators, and how often a slot word has one cluster under two seeds."""
    columns = ["measure", "seeds", "mean", "sd", "min", "max"]
    if len(runs) < 2:
        return pd.DataFrame(columns=columns)
    values = dict(pd.DataFrame(indicators).items())
    clusters = [words.loc[in_slot(words), "cluster"] for words in runs]
    values["same_cluster"] = pd.Series([100 * a.eq(b).mean() for a, b in combinations(clusters, 2)])
    rows = [
        (name, len(runs), *one.agg(["mean", "std", "min", "max"])) for name, one in values.items()
    ]
    return pd.DataFrame(rows, columns=columns)
