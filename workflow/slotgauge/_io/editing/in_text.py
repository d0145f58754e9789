"""Correcting labels that stand in cells or in JSON objects of a text file."""

import json
from collections.abc import Callable, Iterator, Sequence
from copy import deepcopy
from typing import Any

from slotgauge._io.containers.row_tables import parsed_cell
from slotgauge._io.decoding.places import InRecord, Spot, Spots
from slotgauge._io.editing.changes import Change, Edit
from slotgauge._io.editing.in_records import correct
from slotgauge._io.editing.json_text import JsonText
from slotgauge._io.editing.lines import replacement
from slotgauge._io.editing.tag_style import TagStyle, new_tags

Style = Callable[[], TagStyle]


def at_spots(change: Change, spots: Spots, style: Style) -> Iterator[Edit]:
    if change.changes_spans:
        yield from _tag_edits(change, spots.tags, style)
    if change.new_intent is not None:
        if not spots.intents:
            raise change.refusal("this utterance has no intent in its file to replace.")
        yield from (replacement(spot, change.new_intent) for spot in spots.intents)


def in_json(change: Change, where: InRecord, text: JsonText, style: Style) -> Edit:
    fields = text.value_of(where.record.number)
    correct(fields, change, style)
    return text.edit(where.record.number, fields)


def in_row(change: Change, where: InRecord, style: Style) -> Iterator[Edit]:
    """Each tag is replaced where it stands, so a cell keeps its brackets and quotes."""
    file, line = change.place.file, where.record.line
    assert file.table_cells is not None
    names, cells = file.table_cells[0], file.table_cells[1][line]
    cells = cells + [""] * (len(names) - len(cells))
    old = dict(zip(names, map(parsed_cell, cells), strict=False))
    new = deepcopy(old)
    correct(new, change, style)
    for name in (name for name in new if new[name] != old.get(name)):
        if name not in names:
            raise change.refusal(f"the table has no column {name!r}.")
        before = cells[: names.index(name)]
        if name == where.key and where.kind == "tags":
            old_tags, tags = _items(old[name]), _items(new[name])
            for count, (was, tag) in enumerate(zip(old_tags, tags, strict=True), start=1):
                if tag != was:
                    yield replacement(Spot(file, line, before + old_tags[:count]), tag)
        else:
            text = (
                new[name]
                if isinstance(new[name], str)
                else json.dumps(new[name], ensure_ascii=False)
            )
            yield replacement(
                Spot(file, line, cells[: len(before) + 1]), text, is_a_whole_cell=True
            )


def _tag_edits(change: Change, spots: Sequence[Spot], style: Style) -> Iterator[Edit]:
    written = [spot.cells[-1] for spot in spots]
    for spot, tag in zip(spots, new_tags(change, style(), written), strict=True):
        if tag != spot.cells[-1]:
            yield replacement(spot, str(tag))


def _items(tags: Any) -> list[str]:
    return tags.split() if isinstance(tags, str) else list(map(str, tags))
