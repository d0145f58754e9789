"""Whether the test set resembles real use, from one corpus's rows of the tables on traffic."""

from typing import Any, Literal, NamedTuple

import pandas as pd

from slotgauge._measures.table_rows import Tables
from slotgauge._stats.resampling import Interval

ALIKE_FROM = 75
# With many messages even a slight difference is more than chance.
SLIGHT_FROM = 90
LARGE_GAP = 5  # in a label's share

Grade = Literal["alike", "partly", "different", "too few", "too wide"]


class RealUse(NamedTuple):
    """`figures` is the row of traffic.tsv. The labels are rows of traffic_labels.tsv."""

    grade: Grade
    figures: Any
    over_represented: pd.DataFrame
    under_represented: pd.DataFrame

    @property
    def is_a_concern(self) -> bool:
        return self.grade == "different"


def real_use(rows: Tables) -> RealUse | None:
    if rows["traffic"].empty:
        return None
    figures, labels = rows["traffic"].iloc[0], rows["traffic_labels"]
    found = labels[labels["significant"].astype(bool)]
    grade = grade_of(Interval.of(figures, "resemblance"))
    # Resemblance counts each message once, so it can miss a difference in what is sent most.
    is_less_familiar = figures["unfamiliar_low"] > figures["test_unfamiliar_high"]
    if grade in ("alike", "too wide") and (is_less_familiar or any(abs(found["gap"]) >= LARGE_GAP)):
        grade = "partly"
    return RealUse(grade, figures, found[found["gap"] > 0], found[found["gap"] < 0])


def grade_of(resemblance: Interval) -> Grade:
    if pd.isna(resemblance.value):
        return "too few"
    value, low, high = (round(figure, 0) for figure in resemblance)  # as they are printed
    if high < ALIKE_FROM:
        return "different"
    if high < 100 and value < SLIGHT_FROM:
        return "partly"
    return "alike" if low >= ALIKE_FROM else "too wide"
