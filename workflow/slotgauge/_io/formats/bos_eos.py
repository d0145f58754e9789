"""An utterance a line, as ATIS is shared. The tag under EOS is the intent.

BOS to boston EOS<tab>O O B-city atis_flight
"""

import re
from collections.abc import Iterator
from functools import partial

from slotgauge._io.containers.delimited import split_at_spaces
from slotgauge._io.containers.file import File
from slotgauge._io.decoding.entries import AnnotatedWords, Facts
from slotgauge._io.decoding.places import Cell, InCells, LabelCells
from slotgauge._io.decoding.schemes import TagRow, decode, looks_like_tag
from slotgauge._io.source import Source
from slotgauge._model.spans import OUTSIDE


def recognises(source: Source) -> bool:
    return bool(re.search(r"^\W?BOS (?:.* )?EOS\W", source.file.text[:100_000], re.MULTILINE))


def read(source: Source) -> Iterator[AnnotatedWords]:
    return decode(source, [_tag_row(source, *line) for line in source.file.lines.filled()])


def _tag_row(source: Source, number: int, line: str) -> TagRow:
    fields = split_at_spaces(line)
    if fields[0] != "BOS" or "EOS" not in fields:
        problem = (
            "expected BOS, the words, EOS, a tab and the tags. Remove the line if it is a title."
        )
        raise source.error(number, problem)
    end = len(fields) - fields[::-1].index("EOS")
    words, tags = fields[1 : end - 1], fields[end:]
    if len(tags) != end:
        problem = f"{end} words, counting BOS and EOS, but {len(tags)} tags. Give each one tag."
        raise source.error(number, problem)
    if tags[0] != OUTSIDE or (tags[-1] != OUTSIDE and looks_like_tag(tags[-1]) and "-" in tags[-1]):
        raise source.error(number, "BOS or EOS has a slot's tag. Line the tags up with the words.")
    intent = None if tags[-1] == OUTSIDE else tags[-1]
    place = InCells(partial(_label_cells, source.file, number, fields, end))
    return TagRow(words, [tags[1:-1]], [number] * max(len(words), 1), Facts(intent), place=place)


def _label_cells(file: File, line: int, fields: list[str], first_tag: int) -> LabelCells:
    tags = [Cell(file, line, fields[:end]) for end in range(first_tag + 2, len(fields))]
    return LabelCells([tags], [Cell(file, line, fields)])
