"""Lines cut into cells: CSV, TSV, and columns with spaces between them."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, NamedTuple

from slotgauge._errors import SlotgaugeError
from slotgauge._io.containers.file import File
from slotgauge._io.limits import MAX_COLUMNS, MAX_FILE_BYTES

Cells = list[str]
DELIMITERS = "\t,;|"
_LINES_SEARCHED_FOR_A_HEADER = 10
_COMMENT = re.compile(r"# ?[\w. -]+[=:]")
_QUOTED = re.compile(r'"(?:[^"]|"")*"')


class Row(NamedTuple):
    line: int
    cells: Cells
    further_lines: int = 0  # if a quoted cell holds line breaks

    @property
    def filled(self) -> Cells:
        return [cell for cell in self.cells if cell]


class Header(NamedTuple):
    """In a table that has none, `line` is 0."""

    line: int
    delimiter: str
    names: list[str]


def header_in(number: int, line: str) -> Header:
    """Cut a line at its commonest delimiter or, if it has none, at its spaces."""
    delimiter = max(DELIMITERS, key=line.count) if set(line) & set(DELIMITERS) else " "
    cells = line.split(None if delimiter == " " else delimiter, MAX_COLUMNS)
    return Header(number, delimiter, [cell.strip(' "') for cell in cells])


def possible_headers(file: File) -> Iterator[Header]:
    """Yield the first few lines, since a title may stand above the header."""
    lines = list(islice(filled_lines(file), _LINES_SEARCHED_FOR_A_HEADER))
    plain = "".join(line for _, line in lines if not line.startswith("#"))
    for number, line in lines:
        header = header_in(number, line)
        is_a_comment = line.startswith("# ") and header.delimiter not in plain.replace(" ", "")
        if not (is_a_comment or _COMMENT.match(line)):
            yield header


def filled_lines(file: File) -> Iterator[tuple[int, str]]:
    """A spreadsheet saves an empty row as a line of delimiters."""
    return (line for line in file.lines if line[1].strip(DELIMITERS + " "))


def lines_above(file: File, header: Header) -> Iterator[tuple[int, str]]:
    above = islice(file.lines, max(header.line - 1, 0))
    return (line for line in above if line[1].strip(DELIMITERS + ' "'))


def csv_rows(
    file: File, delimiter: str, first_line: int = 1, quoting: Any = csv.QUOTE_MINIMAL
) -> Iterator[Row]:
    """Yield every row from the first line on, blank ones too."""
    csv.field_size_limit(MAX_FILE_BYTES)
    lines = (f"{line}\n" for line in islice(file.lines.texts, first_line - 1, None))
    reader = csv.reader(
        lines, delimiter=delimiter, quoting=quoting, strict=True, skipinitialspace=True
    )
    line = first_line
    try:
        for cells in reader:
            next_line = first_line + reader.line_num
            yield Row(line, [cell.strip(" ") for cell in cells], next_line - line - 1)
            line = next_line
    except csv.Error as error:
        raise _not_csv(file, line, str(error)) from error


def word_rows(file: File, delimiter: str, first_line: int = 1) -> list[Row]:
    """Return every row of a file that has a word a row, in which a word may be a quotation mark."""
    if delimiter in " \t":
        texts = file.lines.texts[first_line - 1 :]
        cells = cells_by_text(set(texts), delimiter)
        return [Row(number, cells[text]) for number, text in enumerate(texts, start=first_line)]
    rows, width = [], 0
    for row in csv_rows(file, delimiter, first_line):
        # A stray quotation mark swallows the rows up to the next one.
        if row.further_lines and (
            len(row.cells) != width or any(delimiter in c and "\n" in c for c in row.cells)
        ):
            raise _not_csv(file, row.line, "a quotation mark is not closed")
        rows.append(row)
        width = width or len(row.cells)
    return rows


def cells_by_text(texts: Iterable[str], delimiter: str) -> dict[str, Cells]:
    """Cut lines at their spaces or at their tabs."""
    if delimiter == " ":
        return {text: split_at_spaces(text) for text in texts}
    return _unquoted({text: _tabbed(text) for text in texts})


def split_at_spaces(line: str) -> list[str]:
    """Split at spaces and tabs alone: a no-break space may be part of a word."""
    cells = line.replace("\t", " ").split(" ")
    return cells if all(cells) else list(filter(None, cells))


def _tabbed(line: str) -> list[str]:
    return [cell.strip(" ") for cell in line.split("\t")] if "\t" in line else split_at_spaces(line)


def _not_csv(file: File, line: int, cause: str) -> SlotgaugeError:
    remedy = 'In a quoted cell, write a quotation mark twice: alone, it is """".'
    return file.error(line, f"this row is not valid CSV ({cause}). {remedy}")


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
