"""An utterance a line, as ATIS is shared. The tag under EOS is the intent.

BOS to boston EOS<tab>O O B-city atis_flight
"""

import re
from collections.abc import Iterator
from functools import partial

from slotgauge._io.containers.delimited import cells_by_text, split_at_spaces
from slotgauge._io.containers.file import File
from slotgauge._io.decoding.entries import AnnotatedWords, Facts
from slotgauge._io.decoding.malformed import PLACEHOLDERS
from slotgauge._io.decoding.places import Cell, InCells, LabelCells
from slotgauge._io.decoding.schemes import TagRow, decode, looks_like_tag
from slotgauge._io.source import Source
from slotgauge._model.spans import OUTSIDE

_NOTHING = PLACEHOLDERS | {OUTSIDE}


def recognises(source: Source) -> bool:
    return bool(re.search(r"^\W?BOS (?:.* )?EOS\W", source.file.text[:100_000], re.MULTILINE))


def read(source: Source) -> Iterator[AnnotatedWords]:
    cells = cells_by_text(source.file.lines.different, "\t")  # a spreadsheet may have quoted some
    lines = [(n, split_at_spaces(" ".join(cells[line]))) for n, line in source.file.lines.filled()]
    source.refuse_each((number, why) for number, fields in lines if (why := _why_wrong(fields)))
    return decode(source, [_tag_row(source, *line) for line in lines])


def _why_wrong(fields: list[str]) -> str | None:
    if fields[:1] != ["BOS"] or "EOS" not in fields:
        return "expected BOS, the words, EOS, a tab and the tags. Remove the line if it is a title."
    end = _first_tag(fields)
    if len(tags := fields[end:]) != end:
        return f"{end} words, counting BOS and EOS, but {len(tags)} tags. Give each one tag."
    if tags[0] not in _NOTHING or (looks_like_tag(tags[-1]) and "-" in tags[-1]):
        return "BOS or EOS has a slot's tag. Line the tags up with the words."
    return None


def _first_tag(fields: list[str]) -> int:
    return len(fields) - fields[::-1].index("EOS")


def _tag_row(source: Source, number: int, fields: list[str]) -> TagRow:
    end = _first_tag(fields)
    words, tags = fields[1 : end - 1], fields[end:]
    intent = None if tags[-1] in _NOTHING else tags[-1]
    place = InCells(partial(_label_cells, source.file, number, fields, end))
    return TagRow(words, [tags[1:-1]], [number] * max(len(words), 1), Facts(intent), place=place)


def _label_cells(file: File, line: int, fields: list[str], first_tag: int) -> LabelCells:
    tags = [Cell(file, line, fields[:end]) for end in range(first_tag + 2, len(fields))]
    return LabelCells([tags], [Cell(file, line, fields)])
