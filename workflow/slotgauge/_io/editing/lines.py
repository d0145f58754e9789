"""Finding lines and cells in a file as it is written."""

import re
from functools import lru_cache

from slotgauge._io.decoding.places import Spot
from slotgauge._io.editing.changes import OTHER_WAY, Edit
from slotgauge._io.source import Source

_LINE_END = re.compile(r"(?<!\r)\r++\n|\r|\n")
# What a cell keeps of its text, whatever its file does to quotation marks and line ends.
_PIECE = re.compile(r'[^\s"]+')


@lru_cache(maxsize=8)
def line_starts(file: Source) -> list[int]:
    """Return where each line starts, by its number. One more entry marks the end of the file."""
    text = file.as_written
    starts = [0, int(text.startswith("\ufeff")), *(end.end() for end in _LINE_END.finditer(text))]
    return starts if starts[-1] == len(text) else [*starts, len(text)]


def lines_of(file: Source, first: int, last: int) -> str:
    """Return these lines with their ends."""
    starts = line_starts(file)
    return file.as_written[starts[first] : starts[last + 1]]


def line_end(file: Source) -> str:
    first = _LINE_END.search(file.as_written)
    return first[0] if first else "\n"


def insertion_after(file: Source, line: int, lines: list[str]) -> Edit:
    """A file that does not end with a line end goes on not doing so."""
    position, end = line_starts(file)[line + 1], line_end(file)
    if position == 0 or file.as_written[position - 1] in "\r\n\ufeff":
        return Edit(file, position, position, "".join(line + end for line in lines))
    return Edit(file, position, position, "".join(end + line for line in lines))


def removal(file: Source, first: int, last: int) -> Edit:
    return Edit(file, line_starts(file)[first], line_starts(file)[last + 1], "")


def replacement(spot: Spot, new: str, is_a_whole_cell: bool = False) -> Edit:
    """Replace the text at a spot. A whole cell of a table is put in quotes if it needs them."""
    text = spot.file.as_written
    *before, old = spot.cells
    position = line_starts(spot.file)[spot.line]
    for piece in (piece for cell in before for piece in _PIECE.findall(cell)):
        position = _find(spot, piece, position) + len(piece)
    if pieces := _PIECE.findall(old):
        start = position = _find(spot, pieces[0], position)
        for piece in pieces:
            position = _find(spot, piece, position) + len(piece)
    else:
        start = position = _start_of_empty_cell(spot, position)
    if is_a_whole_cell and text[start - 1 : start] == '"':
        new = new.replace('"', '""')
    elif is_a_whole_cell and re.search(r'[",;\t|]', new):
        new = '"' + new.replace('"', '""') + '"'
    return Edit(spot.file, start, position, new)


def _find(spot: Spot, piece: str, position: int) -> int:
    found = spot.file.as_written.find(piece, position)
    if found < 0:
        raise spot.file.error(
            spot.line, f"{piece!r:.40} is written in a way that cannot be edited. {OTHER_WAY}"
        )
    return found


def _start_of_empty_cell(spot: Spot, end_of_filled: int) -> int:
    filled = [index for index, cell in enumerate(spot.cells) if _PIECE.search(cell)]
    delimiters = len(spot.cells) - 1 - (filled[-1] if filled else 0)
    match = re.compile(rf'(?:[" ]*[,;\t|]){{{delimiters}}}(?:"(?="))?').match(
        spot.file.as_written, end_of_filled
    )
    if not match:
        raise spot.file.error(spot.line, f"this row has no cell for the label. {OTHER_WAY}")
    return match.end()
