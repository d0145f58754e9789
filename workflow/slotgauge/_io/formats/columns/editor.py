"""Correcting tags and intents in the lines of a text file: columns, and the formats like them."""

import json
import re
from collections.abc import Iterator

from slotgauge._io.decoding.places import InCells
from slotgauge._io.editing.changes import Change, Edit
from slotgauge._io.editing.lines import line_starts, removal, replacement
from slotgauge._io.editing.tags import new_layers
from slotgauge._io.fields.roles import VALUES_KEY, value_keys
from slotgauge._model.corpus import Utterance

_VALUES_COMMENT = re.compile(rf"# ?{VALUES_KEY} ?[=:] ?")


def edits(change: Change, place: InCells) -> Iterator[Edit]:
    layers, intents = place.find()
    if change.changes_spans:
        written = [[cell.cells[-1] for cell in layer] for layer in layers]
        for cells, tags in zip(layers, new_layers(change, written), strict=True):
            for cell, tag in zip(cells, tags, strict=True):
                if tag != cell.cells[-1]:
                    yield replacement(cell, str(tag))
        yield from _edits_of_values(change)
    if change.new_intent is not None:
        if not intents:
            raise change.refusal("this utterance has no intent in its file to replace.")
        yield from (replacement(cell, change.new_intent) for cell in intents)


def _edits_of_values(change: Change) -> Iterator[Edit]:
    """The comment names each span by its words' numbers, so it must follow those that change."""
    if (values := _values_of(change.after[0])) == _values_of(change.before[0]):
        return
    file, line = change.file, change.entry.line - 1
    while line and (text := file.lines.text_of(line)).startswith("#"):
        if comment := _VALUES_COMMENT.match(text):
            start, new = line_starts(file)[line], json.dumps(values, ensure_ascii=False)
            edit = Edit(file, start + comment.end(), start + len(text), new)
            yield edit if values else removal(file, line, line)
        line -= 1


def _values_of(utterance: Utterance) -> dict[str, str]:
    keyed = zip(value_keys(utterance.spans), utterance.spans, strict=True)
    return {key: span.value for key, span in keyed if span.value}
