"""How sure the figures are: intervals, comparisons, ties, and the effect of seeds and members."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from statistics import NormalDist
from typing import Any

import numpy as np
import pandas as pd

from slotgauge._analysis.clusters import SOLVED, clusters_of, i1, in_slot, members_of
from slotgauge._analysis.measures import indicators, member_counts
from slotgauge._analysis.resampling import (
    Counts,
    f1,
    holm,
    interval,
    paired_p_value,
    ratio,
    resampled_totals,
)

LEVEL = 0.05
_Z = NormalDist().inv_cdf(1 - LEVEL / 2)
# A true gap of this many standard errors is found four times in five.
_DETECTABLE = _Z + NormalDist().inv_cdf(0.8)
# The test needs six differences that go one way, and a mean of eight gives that four times in five.
_FEWEST_SPANS = 8
_COMPARISON = ["model", "other", "gap", "gap_low", "gap_high", "p_value", "detectable_gap"]


def indicator_intervals(words: pd.DataFrame, rng: np.random.Generator) -> dict[str, Any]:
    """Return I1's and I2's intervals, and the two figures that stand beside the paper's I2."""
    unsolved, everywhere = words["cluster"] != SOLVED, np.ones(len(words), dtype=bool)
    parts_and_wholes = {
        "i1": (unsolved & in_slot(words), in_slot(words)),
        "i2": (words["cluster"] != words["predicted_cluster"], everywhere),
        "i2_grouped": (words["cluster"] != words["predicted_cluster_grouped"], everywhere),
        "i2_always_ac": (unsolved, everywhere),
    }
    columns = [column for pair in parts_and_wholes.values() for column in pair]
    counts = np.array([np.bincount(words["utterance"], column) for column in columns], int).T
    totals = resampled_totals(counts, rng).reshape(-1, len(parts_and_wholes), 2)
    samples = dict(zip(parts_and_wholes, ratio(totals).T, strict=True))
    row: dict[str, Any] = {}
    for name, value in zip(samples, ratio(counts.sum(axis=0).reshape(-1, 2)), strict=True):
        row[name], (row[f"{name}_low"], row[f"{name}_high"]) = value, interval(samples[name])
    gain, _ = interval(samples["i2_always_ac"] - samples["i2_grouped"])
    return row | {"i2_standard_error": samples["i2"].std(), "i2_beats_always_ac": gain > 0}


def compare_systems(
    counts: Mapping[str, Counts], rng: np.random.Generator
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Return each member's F1 interval, and a paired test for each two, the better one first."""
    totals = resampled_totals(np.hstack(list(counts.values())), rng)
    samples = dict(zip(counts, f1(totals.reshape(-1, len(counts), 3)).T, strict=True))
    scores = {member: float(f1(rows.sum(axis=0))) for member, rows in counts.items()}
    rows = []
    for one, other in combinations(sorted(counts, key=lambda member: -scores[member]), 2):
        gaps = samples[one] - samples[other]
        p_value = paired_p_value(counts[one], counts[other], rng)
        detectable = max(_DETECTABLE * gaps.std(), 100 * _FEWEST_SPANS / counts[one][:, 2].sum())
        rows.append((one, other, scores[one] - scores[other], *interval(gaps), p_value, detectable))
    pairs = pd.DataFrame(rows, columns=_COMPARISON)
    adjusted = holm(pairs["p_value"].to_numpy(float))
    intervals = pd.DataFrame(map(interval, samples.values()), columns=["f1_low", "f1_high"])
    return intervals, pairs.assign(p_holm=adjusted, significant=adjusted < LEVEL)


def ranks(table: pd.DataFrame) -> pd.DataFrame:
    """A corpus ranks below only those with its members whose I2 is higher beyond chance."""
    i2, error = (table[column].to_numpy(float) for column in ("i2", "i2_standard_error"))
    committee = pd.factorize(table["members"])[0]
    comparable = np.equal.outer(committee, committee) & ~np.eye(len(table), dtype=bool)
    above = comparable & (i2[None, :] - i2[:, None] > _Z * np.hypot.outer(error, error))
    tied = comparable & ~(above | above.T)
    return table.assign(
        rank=1 + above.sum(axis=1), tied_with=[", ".join(table["corpus"][row]) for row in tied]
    )


def without_each_member(words: pd.DataFrame) -> pd.DataFrame:
    members, rows = members_of(words), []
    for member in members if len(members) > 1 else ():
        others = [other for other in members if other != member]
        clusters = clusters_of(words, others)
        value, missed = i1(words.assign(cluster=clusters)), np.isin(clusters, ["AE", "NE"])
        rescues = 100 * words.loc[missed & in_slot(words), "cluster"].eq("NC").mean()
        rows.append((member, value, value - i1(words), rescues))
    return pd.DataFrame(rows, columns=["left_out", "i1", "change", "rescues"])


def spread(runs: Sequence[pd.DataFrame]) -> pd.DataFrame:
    """Sum up the indicators over seeds, and how often a slot word has one cluster under two."""
    columns = ["measure", "seeds", "mean", "sd", "min", "max"]
    if len(runs) < 2:
        return pd.DataFrame(columns=columns)
    values = dict(pd.DataFrame(indicators(words, member_counts(words)) for words in runs).items())
    clusters = [words.loc[in_slot(words), "cluster"] for words in runs]
    values["same_cluster"] = pd.Series([100 * a.eq(b).mean() for a, b in combinations(clusters, 2)])
    rows = [
        (name, len(runs), *one.agg(["mean", "std", "min", "max"])) for name, one in values.items()
    ]
    return pd.DataFrame(rows, columns=columns)
