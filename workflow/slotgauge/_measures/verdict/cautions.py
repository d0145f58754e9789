"""What weakens a verdict, or limits what it covers."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import pandas as pd

from slotgauge._measures.table_rows import Tables
from slotgauge._measures.verdict.figures import Task

_FEW_UNITS = 20
_FEW_VALUES = 50


class RepeatedValues(NamedTuple):
    """This `share` of the unsolved slot words belongs to so few values."""

    share: float
    values: int
    example: str


class FlatView(NamedTuple):
    """`nested` spans of the whole corpus lie in a longer one. The others count test spans."""

    nested: int
    left_out: int
    spans: int


class Cautions(NamedTuple):
    """Each is empty or false where it does not apply."""

    members_left_out: dict[str, str]  # with why
    why_spans_left_out: str | None
    why_intents_left_out: str | None
    few_spans: int | None  # how many there are, if that makes intents lead
    flat_view: FlatView | None
    repeated_values: RepeatedValues | None
    has_few_units: bool
    is_cross_validated: bool
    flattered_systems: str | None  # outside ones, which may have been trained on every fold
    scored_by: Literal["values", "distinct values"] | None  # if not by spans
    failed_answers: dict[str, int]  # by system


def cautions(tasks: Sequence[Task], minor_tasks: Sequence[Task], rows: Tables) -> Cautions:
    size, first = rows["corpora"].iloc[0].dropna(), tasks[0]
    spans = next((one.whole.labels for one in (*tasks, *minor_tasks) if one.is_on_spans), None)
    nested, outside = (int(size.get(column, 0)) for column in ("nested", "outside_flat_view"))
    left_out = rows["pretrained"].dropna(subset="why_left_out")
    return Cautions(
        members_left_out=dict(zip(left_out["member"], left_out["why_left_out"], strict=True)),
        why_spans_left_out=size.get("spans_left_out") if size["slots"] else "it has no slots.",
        why_intents_left_out=size.get("intents_left_out"),
        few_spans=None if first.is_on_spans else spans,
        flat_view=FlatView(nested, outside, spans) if spans and nested + outside else None,
        repeated_values=_repeated_values(rows) if first.is_on_spans else None,
        has_few_units=first.basis.effective_units < _FEW_UNITS,
        is_cross_validated=bool(size["cross_validated"]),
        flattered_systems=size.get("outside_systems") if size["cross_validated"] else None,
        scored_by=_scored_by(rows["tagging"]),
        failed_answers=_failed_answers(rows["intents"]) | _failed_answers(rows["tagging"]),
    )


def _scored_by(scores: pd.DataFrame) -> Literal["values", "distinct values"] | None:
    if not scores["matched_by"].eq("values").any():
        return None
    return "distinct values" if scores["distinct"].notna().any() else "values"


def _failed_answers(scores: pd.DataFrame) -> dict[str, int]:
    failing = scores[scores["failed"] > 0]
    return dict(zip(failing["model"], map(int, failing["failed"]), strict=True))


def _repeated_values(rows: Tables) -> RepeatedValues | None:
    row = rows["indicators"].iloc[0]
    found = RepeatedValues(row["repeated_share"], row["repeated_values"], row["worst_value"])
    return found if 0 < found.values <= _FEW_VALUES else None
