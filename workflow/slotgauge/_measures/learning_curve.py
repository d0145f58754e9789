"""Each member's score as its training data doubles."""

from collections.abc import Mapping, Sequence

import pandas as pd

from slotgauge._model.corpus import Utterance
from slotgauge._model.outputs import SystemOutput
from slotgauge._scoring.scores import counts_by_utterance
from slotgauge._stats.resampling import difference, f1_share, share_columns
from slotgauge._stats.units import Units


def learning_curve(
    test: Sequence[Utterance],
    outputs: Mapping[str, Mapping[int, SystemOutput]],
    measure: str,
    units: Units,
) -> pd.DataFrame:
    """`outputs` are by member, and then by the number of training utterances."""
    rows = []
    for member, by_size in outputs.items():
        smaller = None
        for size in sorted(by_size):
            share = f1_share(counts_by_utterance(test, by_size[size], measure))
            row = {"model": member, "measure": measure, "train_size": size}
            row |= share_columns("score", share, units)
            row |= dict.fromkeys(["gain", "gain_low", "gain_high"], float("nan"))
            if smaller is not None:
                row |= difference(share, smaller, units).interval().columns("gain")
            rows.append(row)
            smaller = share
    return pd.DataFrame(rows)
