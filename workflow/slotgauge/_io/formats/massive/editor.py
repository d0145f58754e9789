"""Correcting MASSIVE's `annot_utt`."""

from slotgauge._io.editing.changes import Change
from slotgauge._io.editing.in_records import Fields, place_of


def correct_spans(fields: Fields, change: Change) -> None:
    spans = change.spans_in_entry(change.after)
    change.require_flat(spans)
    text, pieces, position = change.entry.text, [], 0
    for start, end, slot in spans:
        pieces += [text[position:start], f"[{slot} : {text[start:end]}]"]
        position = end
    fields[place_of(change).key] = "".join(pieces) + text[position:]
