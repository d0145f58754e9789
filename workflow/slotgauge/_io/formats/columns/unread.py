"""Columns and comments that could hold labels, apart from those that were read."""

import re
from collections.abc import Iterable, Sequence
from itertools import takewhile

from slotgauge._io.containers.delimited import Cells
from slotgauge._io.diagnostics import LabelField
from slotgauge._io.fields.names import names_a_prediction
from slotgauge._io.fields.unread_columns import Rows, note_columns
from slotgauge._io.fields.unread_keys import is_a_string_of_tags
from slotgauge._io.formats.columns.blocks import Block
from slotgauge._io.formats.columns.layout import Layout
from slotgauge._io.formats.columns.lines import Line, Lines
from slotgauge._io.source import Source

_NAME = re.compile(r"[^\W\d]\D+")


def note_fields(source: Source, lines: Lines, blocks: Sequence[Block], layout: Layout) -> None:
    def cells_of(some: Iterable[Line]) -> list[Cells]:
        words = (line for line in some if line.is_content and not line.may_be_comment)
        return list(filter(None, map(layout.cells, words)))

    rows = Rows(
        cells_of(lines.different),
        cells_of(lines.sample()),
        lambda: [cells_of(b.lines) for b in blocks],
    )
    names = [str(column + 1) for column in range(layout.width)]
    note_columns(source, blocks[0].numbers[0], names, rows, layout.word, layout.layers)
    if not source.options.is_prediction:
        _note_columns_of_intents(source, blocks, layout)
    in_comments: dict[str, LabelField] = {}
    for block in blocks:
        for key, value in block.comments.items():
            has_an_item_a_word = len(value.split()) == len(block.lines) > 1
            holds_tags = has_an_item_a_word and key != "text" and is_a_string_of_tags(value)
            if holds_tags or names_a_prediction(key):
                in_comments.setdefault(key, LabelField(f"# {key}", block.numbers[0]))
    source.diagnostics.fields_unread += in_comments.values()


def _note_columns_of_intents(source: Source, blocks: Sequence[Block], layout: Layout) -> None:
    """A name that all of an utterance's rows repeat may be its intent. An id has a digit."""
    intents = {block.facts.intent for block in blocks}
    for column in {*layout.used} - {layout.word, *layout.layers}:
        known = layout.known[column]
        if len(known) == 1 or known <= intents or not all(map(_NAME.fullmatch, known)):
            continue
        names = ({cells[column] for cells in map(layout.cells, b.lines) if cells} for b in blocks)
        pairs = list(takewhile(lambda pair: len(pair[0]) < 2, zip(names, blocks, strict=True)))
        if len(pairs) == len(blocks) and any(its - {b.facts.intent} for its, b in pairs):
            field = LabelField(f"column {column + 1}", blocks[0].numbers[0])
            source.diagnostics.fields_unread.append(field)
