"""Each member's score as its training data doubles."""

from collections.abc import Mapping, Sequence

import pandas as pd

from slotgauge._model.corpus import Utterance
from slotgauge._model.outputs import SystemOutput
from slotgauge._scoring.scores import counts_by_utterance
from slotgauge._stats.resampling import difference, difference_interval, f1_share, share_columns
from slotgauge._stats.units import sum_by_unit, units_of


def learning_curve(
    test: Sequence[Utterance], outputs: Mapping[str, Mapping[int, SystemOutput]], measure: str
) -> pd.DataFrame:
    """`outputs` are by member, and then by the number of training utterances."""
    units, rows = units_of(test).numbers, []
    for member, by_size in outputs.items():
        smaller = None
        for size in sorted(by_size):
            share = f1_share(sum_by_unit(counts_by_utterance(test, by_size[size], measure), units))
            row = {"model": member, "measure": measure, "train_size": size}
            row |= share_columns("score", share)
            row |= dict.fromkeys(["gain", "gain_low", "gain_high"], float("nan"))
            if smaller is not None:
                gain = difference(share, smaller)
                row["gain"] = gain.value
                row["gain_low"], row["gain_high"] = difference_interval(gain)
            rows.append(row)
            smaller = share
    return pd.DataFrame(rows)
