"""Drawing charts: as SVG and PDF files, for a paper or a slide."""

import io
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import cycle
from typing import Any, NamedTuple

import matplotlib as mpl
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from slotgauge._measures.words.clusters import CLUSTERS
from slotgauge._model.brackets import printable
from slotgauge._report.pdf import as_pdf

# From the palette of Okabe and Ito, which colour-blind readers can tell apart.
_COLOURS = {"AC": "#d9dde3", "NC": "#56b4e9", "NE": "#000000", "AE": "#e69f00"}
_BLUE, _GRID = "#0072b2", "#e5e5e5"
_LINE_STYLES = (
    (_BLUE, "-"),
    ("#d55e00", "--"),
    ("#009e73", "-."),
    ("#000000", ":"),
    ("#cc79a7", "-"),
)
_STYLE: Any = {
    "svg.fonttype": "none",  # the browser draws the text, in whatever script it is
    "svg.hashsalt": "slotgauge",
    "text.parse_math": False,  # users' names may hold dollar signs
    "font.size": 9,
    "font.sans-serif": ["Helvetica", "Arial", "Liberation Sans", "DejaVu Sans"],
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "grid.color": _GRID,
    "legend.frameon": False,
}
_WIDTH, _ROW_HEIGHT = 3.0, 0.26  # of the plot itself, in inches
_SLOTS_SHOWN = 12
_LONGEST_LABEL = 40


class Chart(NamedTuple):
    svg: str
    pdf: bytes


def unsolved_slots(cluster_slots: pd.DataFrame) -> Chart:
    counts = cluster_slots.pivot_table("words", "slot", "cluster")
    unsolved = counts.reindex(columns=["NC", "NE", "AE"]).fillna(0)
    totals = unsolved.sum(axis="columns")
    worst = totals[totals > 0].nlargest(_SLOTS_SHOWN).index
    return stacked(unsolved.loc[worst], "words not solved")


def intervals(
    table: pd.DataFrame,
    label: str,
    value: str,
    title: str,
    from_zero: bool = False,
) -> Chart:
    rows = table.sort_values(value, ascending=False, kind="stable")
    places, highs = np.arange(len(rows)), rows[f"{value}_high"]
    with _axes(_ROW_HEIGHT * len(rows)) as axes:
        axes.hlines(places, rows[f"{value}_low"], highs, color="black")
        for place, high, figure in zip(places, highs, rows[value], strict=True):
            axes.plot(figure, place, "o", color=_BLUE, clip_on=False)
            axes.annotate(
                f"{figure:.1f}", (high, place), (6, 0), textcoords="offset points", va="center"
            )
        _name_the_rows(axes, rows[label].tolist(), title)
        axes.set_xlim(left=0 if from_zero else None)
        return _drawn(axes)


def learning_curves(rows: pd.DataFrame, series: str, value: str, title: str) -> Chart:
    """The written baseline learns nothing, so it is drawn as a level line."""
    styles = cycle(_LINE_STYLES)
    with _axes(height=1.8) as axes:
        for name, points in rows.groupby(series, sort=False):
            colour, dashes = next(styles)
            if "form" in points and points["form"].eq("written").all():
                axes.axhline(points[value].iloc[0], color=colour, linestyle=dashes, label=name)
            else:
                sizes = points["train_size"]
                axes.plot(
                    sizes, points[value], color=colour, linestyle=dashes, marker=".", label=name
                )
        largest = rows["train_size"].max()
        ticks = [size for size in (50 * 4**n for n in range(8)) if size <= largest] or [largest]
        axes.set(xscale="log", xlabel="training sentences", ylabel=title)
        axes.set_xticks(ticks, [str(size) for size in ticks])
        axes.minorticks_off()
        axes.grid()
        _legend_below(axes)
        return _drawn(axes)


def rejection_curves(curves: pd.DataFrame, as_answered: pd.DataFrame) -> Chart:
    """A system that gives no confidences has its dot, and no line."""
    across, up = "out_of_scope_recall", "in_scope_accuracy"
    with _axes(height=1.8) as axes:
        for row, (colour, dashes) in zip(as_answered.to_dict("records"), cycle(_LINE_STYLES)):
            points, name = curves[curves["model"] == row["model"]], printable(row["model"])
            axes.plot(points[across], points[up], color=colour, linestyle=dashes, label=name)
            axes.plot(row[across], row[up], "o", color=colour, clip_on=False)
        axes.set(xlabel="out of scope that is rejected (%)", ylabel="accuracy in scope")
        axes.set(xlim=(0, 100), ylim=(0, 100))
        axes.grid()
        _legend_below(axes)
        return _drawn(axes)


def stacked(values: pd.DataFrame, title: str) -> Chart:
    """Draw a bar for each row, with a part for each column, which is a cluster."""
    values = values[[cluster for cluster in _COLOURS if cluster in values]]
    ends = values.cumsum(axis="columns")
    with _axes(_ROW_HEIGHT * len(values)) as axes:
        for cluster in values.columns:
            axes.barh(
                np.arange(len(values)),
                values[cluster],
                left=ends[cluster] - values[cluster],
                color=_COLOURS[cluster],
                label=f"{cluster}: {CLUSTERS[cluster]}",
            )
        _name_the_rows(axes, values.index.tolist(), title)
        axes.set_xlim(0, ends.to_numpy().max())
        _legend_below(axes)
        return _drawn(axes)


def _name_the_rows(axes: Axes, names: Sequence[str], title: str) -> None:
    labels = [
        name if len(name) <= _LONGEST_LABEL else name[: _LONGEST_LABEL - 1] + "…" for name in names
    ]
    axes.set_yticks(np.arange(len(names)), [printable(label) for label in labels])
    axes.set(xlabel=title, ylim=(len(names) - 0.5, -0.5))
    axes.tick_params(axis="y", length=0)
    axes.spines["left"].set_visible(False)
    axes.grid(axis="x")


def _legend_below(axes: Axes) -> None:
    axes.legend(
        loc="upper center",
        bbox_to_anchor=(0.45, 0),
        borderaxespad=3.6,
        ncols=2,
        columnspacing=1,
        handlelength=1.4,
    )


@contextmanager
def _axes(height: float) -> Iterator[Axes]:
    with mpl.rc_context(_STYLE), warnings.catch_warnings():
        # A browser draws the SVG's text, and `as_pdf` finds fonts for the PDF's.
        warnings.filterwarnings("ignore", "Glyph|Matplotlib currently does not support")
        yield Figure((_WIDTH, height)).add_axes((0, 0, 1, 1))


def _drawn(axes: Axes) -> Chart:
    figure, svg = axes.get_figure(root=True), io.StringIO()
    assert figure is not None
    options: dict[str, Any] = {"bbox_inches": figure.get_tightbbox().padded(0.1)}
    undated = dict.fromkeys(["Creator", "Date", "Format", "Type"])
    figure.savefig(svg, format="svg", metadata=undated, transparent=True, **options)
    return Chart(svg.getvalue(), as_pdf(figure))
