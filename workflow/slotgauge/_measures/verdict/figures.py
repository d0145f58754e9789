"""The figures that a verdict rests on, read from one corpus's rows of the tables."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple, Self

import pandas as pd

from slotgauge._measures.committee_strength import LEAST_SCORE
from slotgauge._measures.table_rows import Tables
from slotgauge._stats.resampling import Interval

FEW_LABELS = 50
NEARLY_SOLVED = 95
WIDE_MARGIN = 2.5
SOME_COPIED, MUCH_COPIED = 1, 10
MUCH_DISPUTED = 5
MUCH_UNSEEN = 10


def as_printed(figure: float) -> float:
    """A rule judges the figure that the reader sees. Otherwise a printed 1.0 could be under 1."""
    return round(float(figure), 1)


class Figures(NamedTuple):
    """What headline.tsv has of the whole test set, and basis.tsv of a part."""

    labels: int
    model: str
    best: Interval
    margin: float
    open: Interval
    disputed: Interval
    agreed: int
    units: int
    effective_units: float

    @classmethod
    def of(cls, row: Mapping[Any, Any]) -> Self:
        cells: dict[str, Any] = {
            key: Interval.of(row, key) if f"{key}_low" in row else row[key] for key in cls._fields
        }
        cells.update({key: int(row[key]) for key in ("labels", "agreed", "units")})
        return cls(**cells)


class Task(NamedTuple):
    """Spans or intents. docs/results.md explains the fields, which are columns of those tables.

    `basis` is the test set without its copies and what is out of scope. If that leaves nothing, the
    task `is_all_copies`, and the whole stands in.
    """

    measure: Literal["f1", "accuracy"]
    basis: Figures
    whole: Figures
    copied: Interval
    committee_version: str
    unit: str
    is_all_copies: bool
    is_in_scope: bool = False
    runs: int = 1
    pairs: int = 0
    pairs_told_apart: int = 0
    unseen: float = 0
    unseen_label: str = ""
    may_be_out_of_scope: bool = False

    @property
    def is_on_spans(self) -> bool:
        return self.measure == "f1"

    @property
    def in_the_atlas(self) -> Figures:
        """The share that is out of scope differs so much between corpora that it is left out."""
        return self.basis if self.is_in_scope else self.whole

    @property
    def leaves_out_copies(self) -> bool:
        is_smaller = self.basis.labels < self.whole.labels
        return is_smaller and self.copied.value > 0

    @property
    def leaves_out_many_copies(self) -> bool:
        return self.leaves_out_copies and as_printed(self.copied.value) >= SOME_COPIED

    @property
    def lacks_labels(self) -> bool:
        return self.unseen >= MUCH_UNSEEN

    @property
    def is_solved(self) -> bool:
        is_high = as_printed(self.basis.best.value) >= NEARLY_SOLVED
        return is_high and not self.is_all_copies and not self.has_only_rejection_left

    @property
    def has_only_rejection_left(self) -> bool:
        whole, in_scope = as_printed(self.whole.best.value), as_printed(self.basis.best.value)
        return self.is_in_scope and whole < NEARLY_SOLVED <= in_scope

    @property
    def is_too_hard(self) -> bool:
        """No system can find a label that training lacks, so those do not count against it."""
        return as_printed(self.basis.best.value) < LEAST_SCORE * (1 - self.unseen / 100)

    @property
    def is_too_small(self) -> bool:
        return as_printed(self.basis.margin) > WIDE_MARGIN and not self.is_all_copies

    @property
    def is_leaky(self) -> bool:
        return as_printed(self.copied.value) >= MUCH_COPIED


def tasks_in(rows: Tables) -> tuple[list[Task], list[Task]]:
    """Return those to judge by, and any with too few labels, as many a chatbot's spans are."""
    bases = {row["measure"]: row for row in rows["basis"].to_dict("records")}
    wholes = rows["headline"].to_dict("records")
    tasks = [_task(row, bases.get(row["measure"])) for row in wholes]
    fewest = min(FEW_LABELS, max(task.whole.labels for task in tasks))
    judged = [task for task in tasks if task.whole.labels >= fewest]
    return judged, [task for task in tasks if task.whole.labels < fewest]


def _task(whole: Mapping[Any, Any], basis: Mapping[Any, Any] | None) -> Task:
    left = basis if basis and basis["labels"] else None
    further = {key: left[key] for key in Task._field_defaults if left and pd.notna(left[key])}
    return Task(
        measure=whole["measure"],
        basis=Figures.of(left or whole),
        whole=Figures.of(whole),
        copied=Interval.of(whole, "copied"),
        committee_version=text_in(whole, "committee_version"),
        unit=whole["unit"],
        is_all_copies=bool(basis) and not left and whole["copied"] > 0,
        **further,
    )


def text_in(row: Mapping[Any, Any], column: str) -> str:
    """An empty cell is read as not a number."""
    return cell if isinstance(cell := row.get(column), str) else ""


def tables_of(tables: Tables, corpus: str) -> Tables:
    return {name: t[t["corpus"] == corpus].drop(columns="corpus") for name, t in tables.items()}
