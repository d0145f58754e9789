"""How sure a corpus's indicators are: intervals, and the effect of seeds, members and repeats."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

from slotgauge._measures.words.clusters import SOLVED, clusters_of, i1, in_slot, members_of
from slotgauge._stats.resampling import Share, difference, effective_units, estimate, share_columns
from slotgauge._stats.units import Units

_LEAST_REPEATS = 5


def indicator_intervals(words: pd.DataFrame, units: Units) -> dict[str, Any]:
    """Return I1, I2 and the two figures that stand beside I2, each with its interval."""
    unsolved, every_word = words["cluster"] != SOLVED, np.ones(len(words))
    counts = {
        "i1": (unsolved & in_slot(words), in_slot(words)),
        "i2": (words["cluster"] != words["predicted_cluster"], every_word),
        "i2_grouped": (words["cluster"] != words["predicted_cluster_grouped"], every_word),
        "i2_always_ac": (unsolved, every_word),
    }
    shares = {name: Share(*map(np.asarray, pair)) for name, pair in counts.items()}
    of_words, row = units.of_rows(words["utterance"]), dict[str, Any]()
    for name, share in shares.items():
        row |= share_columns(name, share, of_words)
    gain = difference(shares["i2_always_ac"], shares["i2_grouped"], of_words)
    return row | {
        "i2_standard_error": estimate(shares["i2"], of_words).standard_error,
        "i2_beats_always_ac": gain.interval().low > 0,
        "units": of_words.size,
        "effective_units": effective_units(of_words.totals(in_slot(words))),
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
    if len(runs) < 2:
        return pd.DataFrame()
    values = dict(pd.DataFrame(indicators).items())
    clusters = [words.loc[in_slot(words), "cluster"] for words in runs]
    values["same_cluster"] = pd.Series([100 * a.eq(b).mean() for a, b in combinations(clusters, 2)])
    rows = [
        (name, len(runs), *one.agg(["mean", "std", "min", "max"])) for name, one in values.items()
    ]
    return pd.DataFrame(rows, columns=["measure", "seeds", "mean", "sd", "min", "max"])


def repeated_values(words: pd.DataFrame) -> dict[str, Any]:
    """Count the fewest repeated values that hold over half of the unsolved slot words.

    A value is repeated if it is unsolved in five units or more. The count is 0 if all such values
    together hold half or less. The intervals take each repeat as new evidence.
    """
    slot_words = words[in_slot(words)]
    span = slot_words["reference"].str.startswith("B-").cumsum()
    value = span.map(slot_words["word"].groupby(span).agg(" ".join).str.casefold())
    unsolved = slot_words.assign(value=value)[slot_words["cluster"] != SOLVED]
    by_value = unsolved.groupby("value")["unit"]
    repeated = by_value.size()[by_value.nunique() >= _LEAST_REPEATS]
    running_total = repeated.sort_values(ascending=False, kind="stable").cumsum()
    with_most = running_total[2 * running_total > len(unsolved)]
    if with_most.empty:
        return {"repeated_values": 0, "repeated_share": float("nan"), "worst_value": None}
    return {
        "repeated_values": len(running_total) - len(with_most) + 1,
        "repeated_share": 100 * with_most.iloc[0] / len(unsolved),
        "worst_value": running_total.index[0],
    }
