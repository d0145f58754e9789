"""Each member's score as its training data doubles."""

from collections.abc import Mapping

import pandas as pd

from slotgauge._stats.resampling import (
    Counts,
    difference,
    difference_interval,
    estimate,
    f1_share,
    share_interval,
)
from slotgauge._stats.units import Numbers, sum_by_unit


def learning_curve(
    measure: str, counts: Mapping[str, Mapping[int, Counts]], units: Numbers
) -> pd.DataFrame:
    """`counts` are by member, then by the number of training utterances, then by utterance."""
    rows = []
    for member, by_size in counts.items():
        smaller = None
        for size in sorted(by_size):
            share = f1_share(sum_by_unit(by_size[size], units))
            low, high = share_interval(estimate(share))
            row = {"model": member, "measure": measure, "train_size": size, "score": share.value}
            row |= {"score_low": low, "score_high": high}
            row |= dict.fromkeys(["gain", "gain_low", "gain_high"], float("nan"))
            if smaller is not None:
                gain = difference(share, smaller)
                row["gain"] = gain.value
                row["gain_low"], row["gain_high"] = difference_interval(gain)
            rows.append(row)
            smaller = share
    return pd.DataFrame(rows)
