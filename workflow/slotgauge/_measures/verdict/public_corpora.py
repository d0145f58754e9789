"""A corpus beside what is known of public ones: the atlas's figures, and published scores."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

import pandas as pd

from slotgauge._measures.table_rows import Tables
from slotgauge._measures.verdict.cautions import Cautions
from slotgauge._measures.verdict.figures import Task, as_printed, text_in

# Other corpora's values, by a committee's version and the figure. `copied` needs none, and has "".
Atlas = Mapping[tuple[str, str], Sequence[float]]
Lacking = Literal["values", "this committee", "corpora"]

FEWEST_IN_THE_ATLAS = 10  # for a place among them to mean anything


class AtlasPlace(NamedTuple):
    """Of so many `corpora` in the atlas, so many have a `lower` figure."""

    lower: int
    corpora: int


class PublishedScore(NamedTuple):
    """A score on the whole test set, and by how much it `leads` the audit's best.

    That system `misses` about so many percent of the labels, if its recall is like its precision.
    """

    score: float
    system: str
    source: str
    differs: str
    leads: float
    misses: float
    open_overstates_the_room: bool


class Standing(NamedTuple):
    """`places` are by measure and figure. `atlas_lacks` and `published` are by measure."""

    copy_of: str
    places: dict[tuple[str, str], AtlasPlace]
    atlas_lacks: dict[str, Lacking]
    published: dict[str, PublishedScore]


def copy_of(rows: Tables) -> str:
    """Return the catalog's name for the corpus, if it was recognised."""
    return text_in(rows["corpora"].iloc[0].to_dict(), "copy_of")


def standing(tasks: Sequence[Task], rows: Tables, atlas: Atlas, cautions: Cautions) -> Standing:
    lacks: dict[str, Lacking] = {
        task.measure: why for task in tasks if (why := _lacking(task, atlas, cautions))
    }
    places: dict[tuple[str, str], AtlasPlace | None] = {}
    if not cautions.is_cross_validated:
        places[tasks[0].measure, "copied"] = _place(
            tasks[0].copied.value, atlas.get(("", "copied"))
        )
    for task in (task for task in tasks if task.measure not in lacks):
        own = task.in_the_atlas
        values = {"open": own.open.value, "margin": own.margin, "disputed": own.disputed.value}
        for figure, value in values.items():
            places[task.measure, figure] = _place(
                value, atlas.get((task.committee_version, figure))
            )
    found = {key: place for key, place in places.items() if place}
    return Standing(copy_of(rows), found, lacks, dict(_published(tasks, rows)))


def _place(value: float, others: Sequence[float] | None) -> AtlasPlace | None:
    if not others or len(others) < FEWEST_IN_THE_ATLAS or pd.isna(value):
        return None
    return AtlasPlace(sum(other < round(value, 2) for other in others), len(others))


def _lacking(task: Task, atlas: Atlas, cautions: Cautions) -> Lacking | None:
    if task.is_on_spans and cautions.scored_by:
        return "values"
    if not (others := atlas.get((task.committee_version, "open"))):
        return "this committee"
    return "corpora" if len(others) < FEWEST_IN_THE_ATLAS else None


def _published(tasks: Sequence[Task], rows: Tables) -> Iterator[tuple[str, PublishedScore]]:
    by_measure = {row["measure"]: row for row in rows["published"].to_dict("records")}
    for task in tasks:
        if row := by_measure.get(task.measure):
            score = as_printed(row["score"])
            leads, misses = as_printed(score - as_printed(task.whole.best.value)), 100 - score
            texts = row["system"], row["source"], text_in(row, "differs")
            overstates = misses < task.whole.open.low
            yield task.measure, PublishedScore(score, *texts, leads, misses, overstates)
