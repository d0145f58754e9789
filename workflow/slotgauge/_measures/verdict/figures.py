"""The figures that a verdict rests on, read from one corpus's rows of the tables."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from slotgauge._measures.committee_strength import LEAST_SCORES
from slotgauge._measures.table_rows import Tables
from slotgauge._stats.resampling import Interval

FEW_SPANS = 50
NEARLY_SOLVED = 95
WIDE_MARGIN = 2.5
MUCH_COPIED = 10
MUCH_DISPUTED = 5


class Headline(NamedTuple):
    """A row of headline.tsv. docs/results.md explains the columns."""

    measure: Literal["f1", "accuracy"]
    labels: int
    model: str
    best: Interval
    margin: float
    open: Interval
    disputed: Interval
    copied: Interval
    committee: str
    agreed: int
    unit: str
    units: int
    effective_units: float

    @property
    def is_on_spans(self) -> bool:
        return self.measure == "f1"

    @property
    def is_solved(self) -> bool:
        return self.best.value >= NEARLY_SOLVED

    @property
    def is_too_hard(self) -> bool:
        return self.best.value < LEAST_SCORES[self.measure]

    @property
    def is_too_small(self) -> bool:
        return self.margin > WIDE_MARGIN

    @property
    def is_leaky(self) -> bool:
        return self.copied.value >= MUCH_COPIED

    @property
    def is_disputed(self) -> bool:
        return self.disputed.value >= MUCH_DISPUTED and not self.is_too_hard


def headlines(rows: Tables) -> list[Headline]:
    """The one to judge by comes first. Spans lead unless they are few, as in many chatbots."""
    first, *others = map(_headline, rows["headline"].fillna({"committee": ""}).to_dict("records"))
    if others and first.labels < min(FEW_SPANS, others[0].labels):
        return [*others, first]
    return [first, *others]


def _headline(row: Mapping[Any, Any]) -> Headline:
    cells = [Interval.of(row, key) if f"{key}_low" in row else row[key] for key in Headline._fields]
    return Headline._make(cells)


def tables_of(tables: Tables, corpus: str) -> Tables:
    return {name: t[t["corpus"] == corpus].drop(columns="corpus") for name, t in tables.items()}
