"""Addresses within the page, of views of its browser. browser.js reads them."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import urlencode

from slotgauge._measures.words.clusters import CLUSTERS

UNSOLVED = "unsolved"  # any cluster but AC
ON_INTENTS = " (intents)"  # after a classifier's name, which a tagger may have too
_FILTER_OF = {"slot": "slot", "intent": "intent", "cluster": "cluster", "model": "system"}


def address(corpus: str, **filters: object) -> str:
    return "#browser?" + urlencode({"corpus": corpus, **filters})


def links_in(row: Mapping[str, Any], view: Mapping[str, Any] | None) -> dict[str, str]:
    """Return, by column, the address that a table's cell leads to. It narrows the given view."""
    if view is None:
        return {}
    kind = row.get("kind") if "name" in row else row.get("factor")
    filters = dict(_FILTER_OF)
    if kind in ("slot", "intent"):  # the row says which of the two its name is
        filters = {"name" if "name" in row else "value": str(kind)}
    return {
        column: address(**{**view, name: row[column]})
        for column, name in filters.items()
        if isinstance(row.get(column), str) and (name != "cluster" or row[column] in CLUSTERS)
    }
