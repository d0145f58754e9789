"""Shares of the traffic and of the test set.

A table of messages has a row for each different one. Its repeats count in a share, but are no
further evidence, so they narrow no interval.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from slotgauge._model.intents import parts_of
from slotgauge._stats.resampling import (
    LEVEL,
    Estimate,
    Gap,
    Share,
    effective_units,
    holm,
    jackknife,
)
from slotgauge._stats.units import UTTERANCE, Units


def share_of(messages: pd.DataFrame, is_counted: ArrayLike) -> Estimate:
    """`messages` has the columns `count` and `unit`. Of no messages, nothing is known."""
    if messages.empty:
        return Estimate(np.nan, np.inf, 1, 0)
    counts = messages["count"].to_numpy()
    units = Units(UTTERANCE, pd.factorize(messages["unit"])[0], counts)
    share = Share(counts * np.asarray(is_counted, bool), counts)
    spread = jackknife(share.without_each_unit(units), units.totals(counts))
    return Estimate(share.value, *spread, effective_units(counts))


def label_shares(test: pd.DataFrame, traffic: pd.DataFrame) -> pd.DataFrame:
    """Test whether each label is as common in both, by the labels that one model gives to both.

    The test set's own labels would differ from the traffic's by that model's errors alone.
    """
    rows = pd.DataFrame(_label_rows(test, traffic) if len(test) and len(traffic) else [])
    if rows.empty:
        return rows
    rows["p_holm"] = holm(rows["p_value"].to_numpy())
    rows["significant"] = rows["p_holm"] < LEVEL
    return rows.sort_values("gap", key=abs, ascending=False, kind="stable")


def _label_rows(test: pd.DataFrame, traffic: pd.DataFrame) -> Iterator[dict[str, Any]]:
    in_test, in_traffic = _rows_by_label(test), _rows_by_label(traffic)
    for kind, label in sorted(in_test.keys() | in_traffic.keys()):
        tested, used = (
            share_of(side, np.isin(np.arange(len(side)), rows.get((kind, label), [])))
            for side, rows in ((test, in_test), (traffic, in_traffic))
        )
        gap = _gap(tested, used)
        yield {"kind": kind, "label": label, "gap": gap.value, "p_value": gap.p_value} | (
            tested.interval.columns("test_share") | used.interval.columns("traffic_share")
        )


def _rows_by_label(messages: pd.DataFrame) -> dict[tuple[str, str], list[int]]:
    rows: dict[tuple[str, str], list[int]] = {}
    for row, (intent, spans) in enumerate(zip(messages["intent"], messages["spans"], strict=True)):
        intents = parts_of(intent) if isinstance(intent, str) else []
        for key in [*(("intent", one) for one in intents), *(("slot", s.slot) for s in spans)]:
            rows.setdefault(key, []).append(row)
    return rows


def _gap(first: Estimate, second: Estimate) -> Gap:
    sizes = np.array([first.labels, second.labels])
    pooled = np.average([first.value, second.value], weights=sizes)
    return Gap(
        first.value - second.value,
        float(np.hypot(first.standard_error, second.standard_error)),
        min(first.freedom, second.freedom),
        float(np.sqrt(max(pooled * (100 - pooled), 0) * np.sum(1 / sizes))),
    )
