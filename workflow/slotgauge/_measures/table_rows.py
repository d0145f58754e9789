"""Picking rows from an audit's tables."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

Tables = Mapping[str, pd.DataFrame]


def best_of(scores: pd.DataFrame, measure: str) -> Any:
    return scores.sort_values(measure, ascending=False, kind="stable").iloc[0]
