"""Correcting tags and intents in the lines of a text file: columns, and the formats like them."""

from collections.abc import Iterator

from slotgauge._io.decoding.places import InCells
from slotgauge._io.editing.changes import Change, Edit
from slotgauge._io.editing.lines import replacement
from slotgauge._io.editing.tags import new_layers


def edits(change: Change, place: InCells) -> Iterator[Edit]:
    layers, intents = place.find()
    if change.changes_spans:
        written = [[cell.cells[-1] for cell in layer] for layer in layers]
        for cells, tags in zip(layers, new_layers(change, written), strict=True):
            for cell, tag in zip(cells, tags, strict=True):
                if tag != cell.cells[-1]:
                    yield replacement(cell, str(tag))
    if change.new_intent is not None:
        if not intents:
            raise change.refusal("this utterance has no intent in its file to replace.")
        yield from (replacement(cell, change.new_intent) for cell in intents)
