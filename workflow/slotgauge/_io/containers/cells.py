"""Lines cut into cells, for the formats that have a word a row."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from slotgauge._io.source import Source, split_at_spaces

Cells = list[str]

DELIMITERS = "\t,;|"
_MOST_LINES_IN_A_ROW = 20
_QUOTED = re.compile(r'"(?:[^"]|"")*"')


class Row(NamedTuple):
    line: int
    cells: list[str]
    further_lines: int = 0  # if a quoted cell holds line breaks

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


def rows_of(source: Source, delimiter: str, first_line: int = 1) -> list[Row]:
    """Return every line from the first, blank ones too."""
    lines = list(islice(source.lines, first_line - 1, None))
    if delimiter not in " \t":
        return list(_csv_rows(source, lines, delimiter))
    cells = cells_by_text((text for _, text in lines), delimiter)
    return [Row(number, cells[text]) for number, text in lines]


def cells_by_text(texts: Iterable[str], delimiter: str) -> dict[str, Cells]:
    """Cut each different line of a file at its spaces or at its tabs."""
    if delimiter == " ":
        return {text: split_at_spaces(text) for text in set(texts)}
    return _unquoted({text: _tabbed(text) for text in set(texts)})


def _tabbed(line: str) -> list[str]:
    return [cell.strip(" ") for cell in line.split("\t")] if "\t" in line else split_at_spaces(line)


def _csv_rows(source: Source, lines: Sequence[tuple[int, str]], delimiter: str) -> Iterator[Row]:
    """A stray quote must not swallow later rows, so a line break needs a row of full width."""
    position, width = 0, None
    while position < len(lines):
        number = lines[position][0]
        ahead = (f"{line}\n" for _, line in lines[position : position + _MOST_LINES_IN_A_ROW])
        reader = csv.reader(ahead, delimiter=delimiter, strict=True, skipinitialspace=True)
        try:
            cells = next(reader)
            swallows_a_row = any(delimiter in cell and "\n" in cell for cell in cells)
            if reader.line_num > 1 and (len(cells) != width or swallows_a_row):
                raise csv.Error("a quotation mark is not closed")
        except csv.Error as error:
            problem = f'this row is not valid CSV ({error}). Write a quotation mark as """".'
            raise source.error(number, problem) from error
        yield Row(number, [cell.strip(" ") for cell in cells], reader.line_num - 1)
        position, width = position + reader.line_num, width or len(cells)


def _unquoted(rows: dict[str, Cells]) -> dict[str, Cells]:
    """Undo a spreadsheet's quoting. In any other tab-separated file, `"` is an ordinary word."""
    quoting = {cell for cells in rows.values() for cell in cells if '"' in cell}
    plain = {cell: cell[1:-1].replace('""', '"') for cell in quoting if _QUOTED.fullmatch(cell)}
    needed_quotes = len(plain) == len(quoting) and any(
        set(cell) & set('",') for cell in plain.values()
    )
    if not (needed_quotes or '"O"' in plain):
        return rows
    return {text: [plain.get(cell, cell) for cell in cells] for text, cells in rows.items()}
