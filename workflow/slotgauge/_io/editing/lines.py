"""Finding lines and cells in a file as it is written."""

import re

from slotgauge._io.containers.file import File, once_per_file
from slotgauge._io.decoding.places import Cell
from slotgauge._io.editing.changes import OTHER_WAY, Edit

_LINE_END = re.compile(r"(?<!\r)\r++\n|\r|\n")
# What a cell keeps of its text, whatever its file does to quotation marks and line ends.
_PIECE = re.compile(r'[^\s"]+')


@once_per_file
def line_starts(file: File) -> list[int]:
    """Return where each line starts, by its number. One more entry marks the end of the file."""
    text = file.as_written
    starts = [0, int(text.startswith("\ufeff")), *(end.end() for end in _LINE_END.finditer(text))]
    return starts if starts[-1] == len(text) else [*starts, len(text)]


def text_of_lines(file: File, first: int, last: int) -> str:
    """Return these lines with their ends."""
    starts = line_starts(file)
    return file.as_written[starts[first] : starts[last + 1]]


def line_end(file: File) -> str:
    first = _LINE_END.search(file.as_written)
    return first[0] if first else "\n"


def insertion_after(file: File, line: int, lines: list[str]) -> Edit:
    """A file that does not end with a line end goes on not doing so."""
    position, end = line_starts(file)[line + 1], line_end(file)
    if position == 0 or file.as_written[position - 1] in "\r\n\ufeff":
        return Edit(file, position, position, "".join(line + end for line in lines))
    return Edit(file, position, position, "".join(end + line for line in lines))


def removal(file: File, first: int, last: int) -> Edit:
    return Edit(file, line_starts(file)[first], line_starts(file)[last + 1], "")


def replacement(cell: Cell, new: str, is_a_whole_cell: bool = False) -> Edit:
    """Replace a cell's text. A whole cell of a table is put in quotes if it needs them."""
    text = cell.file.as_written
    *before, old = cell.cells
    position = line_starts(cell.file)[cell.line]
    for piece in (piece for earlier in before for piece in _PIECE.findall(earlier)):
        position = _find(cell, piece, position) + len(piece)
    if pieces := _PIECE.findall(old):
        start = position = _find(cell, pieces[0], position)
        for piece in pieces:
            position = _find(cell, piece, position) + len(piece)
    else:
        start = position = _start_of_empty_cell(cell, position)
    if is_a_whole_cell and text[start - 1 : start] == '"':
        new = new.replace('"', '""')
    elif is_a_whole_cell and re.search(r'[",;\t|]', new):
        new = '"' + new.replace('"', '""') + '"'
    return Edit(cell.file, start, position, new)


def _find(cell: Cell, piece: str, position: int) -> int:
    found = cell.file.as_written.find(piece, position)
    if found < 0:
        raise cell.file.error(
            cell.line, f"{piece!r:.40} is written in a way that cannot be edited. {OTHER_WAY}"
        )
    return found


def _start_of_empty_cell(cell: Cell, end_of_filled: int) -> int:
    filled = [index for index, text in enumerate(cell.cells) if _PIECE.search(text)]
    delimiters = len(cell.cells) - 1 - (filled[-1] if filled else 0)
    match = re.compile(rf'(?:[" ]*[,;\t|]){{{delimiters}}}(?:"(?="))?').match(
        cell.file.as_written, end_of_filled
    )
    if not match:
        raise cell.file.error(cell.line, f"this row has no cell for the label. {OTHER_WAY}")
    return match.end()
