"""The page's charts: Vega-Lite specifications, drawn to SVG so that the page needs no library."""

import json
from typing import Any

import pandas as pd
import vl_convert

from slotgauge._analysis.clusters import CLUSTERS

Spec = dict[str, Any]

# From the palette of Okabe and Ito, which colour-blind readers can tell apart.
COLOURS = {"AC": "#d9dde3", "NC": "#56b4e9", "NE": "#000000", "AE": "#e69f00"}
_BLUE, _VERMILION, _GREEN = "#0072b2", "#d55e00", "#009e73"
_CONFIG = {
    "font": "Helvetica, Arial, sans-serif",
    "view": {"stroke": None},
    "axis": {
        "labelFontSize": 12,
        "titleFontSize": 12,
        "titleFontWeight": "normal",
        "labelLimit": 170,
    },
    "axisY": {"ticks": False, "domain": False, "labelPadding": 6},
    "legend": {
        "orient": "bottom",
        "title": None,
        "labelFontSize": 12,
        "labelLimit": 220,
        "columns": 2,
    },
}
_SLOTS_SHOWN = 12


def cluster_shares(clusters: pd.DataFrame) -> str:
    return _stacked(clusters, "corpus", "share", "% of slot words", list(COLOURS))


def unsolved_slots(cluster_slots: pd.DataFrame) -> str:
    unsolved = cluster_slots[cluster_slots["cluster"] != "AC"]
    worst = unsolved.groupby("slot")["words"].sum().nlargest(_SLOTS_SHOWN).index
    rows = unsolved.set_index("slot").loc[worst].reset_index()
    return _stacked(rows, "slot", "words", "words not solved", list(COLOURS)[1:])


def intervals(table: pd.DataFrame, label: str, value: str, title: str, from_zero: bool) -> str:
    x = {"type": "quantitative", "title": title, "scale": {"zero": from_zero, "nice": True}}
    high = {"field": f"{value}_high"}
    figure = {"x": x | high, "text": {"field": value, "format": ".1f"}}
    layers = [
        {
            "mark": {"type": "rule", "strokeWidth": 2},
            "encoding": {"x": x | {"field": f"{value}_low"}, "x2": high},
        },
        {
            "mark": {"type": "circle", "size": 90, "color": _BLUE, "opacity": 1},
            "encoding": {"x": x | {"field": value}},
        },
        {"mark": {"type": "text", "align": "left", "dx": 7, "fontSize": 12}, "encoding": figure},
    ]
    rows = table.sort_values(value, ascending=False, kind="stable")
    return _svg(rows, {"encoding": {"y": _names(label)}, "layer": layers})


def learning_curves(rows: pd.DataFrame, series: str, value: str, title: str) -> str:
    """A series of one point, as the written baseline is, is drawn as a level line."""
    order = list(dict.fromkeys(rows[series]))
    style = {"field": series, "type": "nominal", "sort": order}
    encoding = {
        "y": {"field": value, "type": "quantitative", "title": title, "scale": {"zero": False}},
        "color": style | {"scale": {"range": [_BLUE, _VERMILION, _GREEN, "#000000"]}},
        "strokeDash": style | {"legend": None},
    }
    ticks = {"values": [50 * 4**n for n in range(8)], "format": "d"}
    x = {
        "field": "train_size",
        "type": "quantitative",
        "title": "training sentences",
        "axis": ticks,
    }
    layers = [
        {
            "transform": [{"filter": "datum.form != 'written'"}],
            "mark": {"type": "line", "point": True},
            "encoding": {"x": x | {"scale": {"type": "log", "nice": False}}},
        },
        {
            "transform": [{"filter": "datum.form == 'written'"}],
            "mark": {"type": "rule", "strokeWidth": 2},
        },
    ]
    return _svg(rows, {"encoding": encoding, "layer": layers, "height": 170})


def _stacked(table: pd.DataFrame, label: str, value: str, title: str, order: list[str]) -> str:
    meanings = {name: f"{name}: {CLUSTERS[name]}" for name in order}
    rows = table.assign(
        meaning=table["cluster"].map(meanings), place=table["cluster"].map(order.index)
    )
    scale = {"domain": list(meanings.values()), "range": [COLOURS[name] for name in order]}
    encoding = {
        "y": _names(label),
        "x": {"field": value, "type": "quantitative", "title": title, "scale": {"nice": False}},
        "color": {"field": "meaning", "type": "nominal", "scale": scale},
        "order": {"field": "place"},
    }
    return _svg(rows, {"mark": "bar", "encoding": encoding})


def _names(field: str) -> Spec:
    return {"field": field, "type": "nominal", "title": None, "sort": None}


def _svg(rows: pd.DataFrame, spec: Spec) -> str:
    data = {"values": json.loads(rows.to_json(orient="records"))}
    whole = {"data": data, "width": 280, "height": {"step": 24}, "config": _CONFIG, **spec}
    return vl_convert.vegalite_to_svg(whole, allowed_base_urls=[])
