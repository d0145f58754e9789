"""Correcting a record's lists of tags."""

from slotgauge._io.editing.changes import Change
from slotgauge._io.editing.in_records import Fields, correct_values, place_of
from slotgauge._io.editing.tags import new_layers


def correct_spans(fields: Fields, change: Change) -> None:
    keys = [place_of(change).key, *place_of(change).further_keys]
    written = [fields[key].split() if isinstance(fields[key], str) else fields[key] for key in keys]
    for key, tags in zip(keys, new_layers(change, written), strict=True):
        fields[key] = " ".join(map(str, tags)) if isinstance(fields[key], str) else tags
    correct_values(fields, change)
