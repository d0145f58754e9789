"""Where the page's charts put their marks. The templates draw them, as HTML or as SVG."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from math import ceil, floor, log
from typing import NamedTuple

import pandas as pd

from slotgauge._report.page.views import Link

CLUSTERS_IN_ORDER = ("AC", "NC", "NE", "AE")
_LINE_HEIGHT = 8  # of a printed value, as a percentage of a plot's height

Ticks = list[tuple[float, str]]  # every place is a percentage of the plot's width or height


class Dot(NamedTuple):
    name: str
    value: float
    low: float
    place: float
    high: float
    errors: Link


class Dots(NamedTuple):
    dots: list[Dot]
    ticks: Ticks


class Segment(NamedTuple):
    cluster: str
    share: float  # of its own bar
    link: Link


class Bar(NamedTuple):
    name: str
    width: float
    segments: list[Segment]
    whole: Link


class Line(NamedTuple):
    """The `value` at its `dot` is printed at the height `label`, where it covers no other."""

    name: str
    points: list[tuple[float, float]]
    dot: tuple[float, float]
    value: float
    label: float = 0


class Lines(NamedTuple):
    lines: list[Line]
    across: Ticks
    up: Ticks


def dots(scores: pd.DataFrame, measure: str, errors_of: Callable[[str], Link]) -> Dots:
    columns = ["model", measure, f"{measure}_low", f"{measure}_high"]
    rows = scores.sort_values(measure, ascending=False, kind="stable")[columns]
    place, ticks = _axis(rows[columns[2]].min(), rows[columns[3]].max())
    drawn = [
        Dot(name, value, place(low), place(value), place(high), errors_of(name))
        for name, value, low, high in rows.itertuples(index=False)
    ]
    return Dots(drawn, ticks)


def bars(parts: Mapping[str, Mapping[str, Link]], wholes: Mapping[str, Link]) -> list[Bar]:
    """`parts` has each bar's clusters."""
    longest = max((whole.count for whole in wholes.values()), default=0)
    return [
        Bar(name, 100 * whole.count / longest, list(_segments(parts[name], whole.count)), whole)
        for name, whole in wholes.items()
        if whole.count
    ]


def _segments(links: Mapping[str, Link], whole: int) -> Iterator[Segment]:
    for cluster in (cluster for cluster in CLUSTERS_IN_ORDER if cluster in links):
        yield Segment(cluster, 100 * links[cluster].count / whole, links[cluster])


def learning_curves(rows: pd.DataFrame, series: str, value: str) -> Lines | None:
    """The written grammar learns nothing, so it is drawn as a level line."""
    if (rows := rows.dropna(subset=value)).empty:
        return None
    sizes = sorted(set(rows["train_size"].clip(lower=1)))
    up, ticks = _axis(rows[value].min(), rows[value].max())

    def across(size: float) -> float:
        return 100 * log(max(size, 1) / sizes[0], sizes[-1] / sizes[0]) if sizes[1:] else 100

    lines = []
    for name, its in rows.sort_values("train_size", kind="stable").groupby(series, sort=False):
        points = list(zip(map(across, its["train_size"]), map(up, its[value]), strict=True))
        if "form" in its and its["form"].eq("written").all():
            points = [(0, points[0][1]), (100, points[0][1])]
        lines.append(Line(str(name), points, points[-1], its[value].iloc[-1]))
    marked = sorted({sizes[0], sizes[(len(sizes) - 1) // 2], sizes[-1]})
    return Lines(_labelled(lines), [(across(size), f"{size:,}") for size in marked], ticks)


def rejection_curves(curves: pd.DataFrame, as_answered: pd.DataFrame) -> Lines | None:
    """A system that gives no confidences has its dot, and no line."""
    axes, lines = ["out_of_scope_recall", "in_scope_accuracy"], []
    for name, across, up in as_answered[["model", *axes]].dropna().itertuples(index=False):
        points = curves.loc[curves["model"] == name, axes].dropna().to_numpy().tolist()
        lines.append(Line(name, points, (across, up), up))
    _, ticks = _axis(0, 100)
    return Lines(_labelled(lines), ticks, ticks) if lines else None


def _labelled(lines: Sequence[Line]) -> list[Line]:
    placed, free = [], 100.0
    for line in sorted(lines, key=lambda line: -line.dot[1]):
        placed.append(line._replace(label=min(line.dot[1], free)))
        free = placed[-1].label - _LINE_HEIGHT
    return placed


def _axis(low: float, high: float) -> tuple[Callable[[float], float], Ticks]:
    step = next(step for step in (1, 2, 5, 10, 20, 25) if high - low <= 4 * step)
    start = floor(low / step) * step
    end = max(ceil(high / step) * step, start + step)

    def place(value: float) -> float:
        return round(100 * (value - start) / (end - start), 2)

    return place, [(place(tick), str(tick)) for tick in range(start, end + 1, step)]
