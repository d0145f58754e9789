"""The tables and the map of docs/atlas.md."""

import re
from pathlib import Path

import pandas as pd
import textalloc
from matplotlib import rc_context
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from slotgauge._report.markup import markdown

DOCS = Path(__file__).resolve().parent.parent / "docs"
ON_SPANS = {
    **{"corpus": "Corpus", "kind": "Kind", "language": "Language", "test": "Test"},
    **{"max_f1": "Best F1", "margin": "Margin", "open": "Open", "disputed": "Disputed"},
    **{"copied": "Copied", "i1": "I1", "i2": "I2"},
    **{"fast_max_f1": "Best F1 of fast", "fast_open": "Open of fast"},
}
ON_INTENTS = {
    **{"corpus": "Corpus", "language": "Language", "test": "Test", "intents": "Intents"},
    **{"max_accuracy": "Best accuracy", "intent_margin": "Margin", "intent_open": "Open"},
    **{"intent_disputed": "Disputed", "fast_max_accuracy": "Best accuracy of fast"},
}


def write_page(rows):
    table = pd.DataFrame(rows)
    on_spans = table.dropna(subset="open")
    on_intents = table.dropna(subset="intent_open").sort_values("intent_open", ascending=False)
    on_intents = on_intents.astype({"intents": int})
    write_section("atlas.md", "spans", markdown(on_spans[list(ON_SPANS)].rename(columns=ON_SPANS)))
    write_section(
        "atlas.md", "intents", markdown(on_intents[list(ON_INTENTS)].rename(columns=ON_INTENTS))
    )
    draw_map(on_spans)


def write_section(file, name, text):
    """Replace what stands between two markers of a page."""
    page, start, end = DOCS / file, f"<!-- generated: {name} -->\n", "<!-- end -->"
    before = page.read_text(encoding="utf-8")
    after = re.sub(f"{start}.*?{end}", lambda _: start + text + end, before, flags=re.DOTALL)
    page.write_text(after, encoding="utf-8")


def draw_map(table):
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "atlas", "font.size": 9}):
        axes = FigureCanvasAgg(Figure((10, 11))).figure.subplots()
        for kind, marker, colour in (("slots", "o", "#0072b2"), ("NER", "s", "#d55e00")):
            rows = table[table.kind == kind]
            axes.scatter(rows.open, rows.margin, marker=marker, color=colour, label=kind)
        axes.set_xlabel("Open: % of spans that no system finds (more room to the right)")
        axes.set_ylabel("Margin of the best F1 (lower tells systems apart better)")
        # Most corpora are close to 0 on both axes, and their names need room.
        axes.set(xscale="log", yscale="log")
        for axis, ticks in ((axes.xaxis, (1, 2, 5, 10, 20, 50)), (axes.yaxis, (1, 2, 5, 10))):
            axis.set_ticks(ticks, labels=map(str, ticks))
        axes.minorticks_off()
        axes.spines[["top", "right"]].set_visible(False)
        axes.legend(frameon=False, loc="lower right")
        name_points(axes, table)
        undated = dict.fromkeys(["Creator", "Date", "Format", "Type"])
        axes.figure.savefig(DOCS / "atlas.svg", bbox_inches="tight", metadata=undated)


def name_points(axes, table):
    x, y = table.open.to_numpy(), table.margin.to_numpy()
    style = {"textsize": 7.5, "linecolor": "grey", "linewidth": 0.5}
    names = table.corpus.tolist()
    textalloc.allocate(
        axes, x, y, names, x_scatter=x, y_scatter=y, avoid_label_lines_overlap=True, **style
    )
