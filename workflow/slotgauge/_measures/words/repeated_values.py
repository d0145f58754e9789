"""Whether a few repeated values carry most of the errors. The intervals do not allow for that."""

from typing import Any

import pandas as pd

from slotgauge._measures.words.clusters import SOLVED, in_slot

_LEAST_REPEATS = 5


def repeated_values(words: pd.DataFrame) -> dict[str, Any]:
    """Count the fewest repeated values that hold over half of the unsolved slot words.

    A value is repeated if it is unsolved in five units or more. The count is 0 if all such values
    together hold half or less.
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
