"""What the editors of records share. Each changes a plain copy of a record's fields."""

import json
from collections.abc import Callable, Sequence
from typing import Any

from slotgauge._io.containers.cell_values import parsed_cell
from slotgauge._io.decoding.places import InRecord
from slotgauge._io.editing.changes import Change
from slotgauge._io.fields.roles import VALUES_KEY, keys_for, value_keys

Fields = dict[str, Any]
RecordEditor = Callable[[Fields, Change], None]


def place_of(change: Change) -> InRecord:
    assert isinstance(change.entry.place, InRecord)
    return change.entry.place


def correct_intent(fields: Fields, change: Change) -> None:
    usual = keys_for(change.read.source, "intent", fields)
    is_in_cats = fields.get("cats") and "intent" not in change.read.source.keys
    set_intent(fields, ["cats"] if is_in_cats else [*usual, "cats"], str(change.new_intent))


def correct_values(fields: Fields, change: Change) -> None:
    """`span_values` names each span by its offsets, so it must follow the spans that change."""
    given = fields.get(VALUES_KEY)
    old = parsed_cell(given) if isinstance(given, str) else given
    if not isinstance(old, dict):
        return
    becomes, added = change.span_changes()
    was = dict(zip(value_keys(change.entry.spans), change.entry.spans, strict=True))
    now = {key: becomes.get(change.as_read(span), span) for key, span in was.items()}
    spans = [*filter(None, now.values()), *added]
    key_of = dict(zip(spans, value_keys(spans), strict=True))
    new = {
        key: value for key, value in old.items() if key not in was and key not in key_of.values()
    }
    for key, span in now.items():
        # A canonical value holds only for the words that it was given to.
        if (
            span
            and key in old
            and span.pieces in (was[key].pieces, change.as_read(was[key]).pieces)
        ):
            new[key_of[span]] = old[key]
    if new != old:
        fields[VALUES_KEY] = json.dumps(new, ensure_ascii=False) if isinstance(given, str) else new


def set_intent(fields: Fields, keys: Sequence[str], intent: str) -> None:
    """Write it in the shape of the old one. A record that had none is given the key `intent`."""
    key = next((key for key in keys if key in fields), "intent")
    old, names = fields.get(key), intent.split("#")
    if isinstance(old, dict) and key == "cats":
        scores = dict.fromkeys(names, 0) | old
        fields[key] = {name: type(score)(name in names) for name, score in scores.items()}
    elif isinstance(old, dict):
        old.update({"choices": names} if "choices" in old else {"name": intent})
    elif isinstance(old, list):
        fields[key] = names
    else:
        fields[key] = int(intent) if isinstance(old, int) and intent.isdecimal() else intent
