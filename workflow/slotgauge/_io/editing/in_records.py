"""What the editors of records share. Each changes a plain copy of a record's fields."""

from collections.abc import Callable, Sequence
from typing import Any

from slotgauge._io.decoding.places import InRecord
from slotgauge._io.editing.changes import Change
from slotgauge._io.fields.roles import keys_for

Fields = dict[str, Any]
RecordEditor = Callable[[Fields, Change], None]


def place_of(change: Change) -> InRecord:
    assert isinstance(change.entry.place, InRecord)
    return change.entry.place


def correct_intent(fields: Fields, change: Change) -> None:
    usual = keys_for(change.read.source, "intent", fields)
    is_in_cats = fields.get("cats") and "intent" not in change.read.source.keys
    set_intent(fields, ["cats"] if is_in_cats else [*usual, "cats"], str(change.new_intent))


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
