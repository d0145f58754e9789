"""Correcting a record that is a row of CSV or TSV."""

import json
from collections.abc import Iterator
from copy import deepcopy
from typing import Any

from slotgauge._io.containers.cell_values import parsed_cell
from slotgauge._io.containers.records import TableRecord
from slotgauge._io.decoding.places import Cell
from slotgauge._io.editing.changes import Change, Edit
from slotgauge._io.editing.in_records import RecordEditor, place_of
from slotgauge._io.editing.lines import replacement


def row_edits(change: Change, row: TableRecord, correct: RecordEditor) -> Iterator[Edit]:
    """Each tag is replaced where it stands, so a cell keeps its brackets and quotes."""
    place = place_of(change)
    old = dict(zip(row.header, map(parsed_cell, row.cells), strict=False))
    new = deepcopy(old)
    correct(new, change)
    for name in (name for name in new if new[name] != old.get(name)):
        if name not in row.header:
            raise change.refusal(f"the table has no column {name!r}.")
        *before, cell = row.cells[: row.header.index(name) + 1]
        if place.shape == "tags" and name in (place.key, *place.further_keys):
            old_tags, tags = _items(old[name]), _items(new[name])
            for count, (was, tag) in enumerate(zip(old_tags, tags, strict=True), start=1):
                if tag != was:
                    yield replacement(Cell(row.file, row.line, before + old_tags[:count]), tag)
        else:
            value = new[name]
            text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
            yield replacement(Cell(row.file, row.line, [*before, cell]), text, is_a_whole_cell=True)


def _items(tags: Any) -> list[str]:
    return tags.split() if isinstance(tags, str) else list(map(str, tags))
