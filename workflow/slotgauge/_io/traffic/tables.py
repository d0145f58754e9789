"""Traffic as text: a table with a header, or else a message a line."""

import csv
from collections.abc import Sequence
from contextlib import suppress

from slotgauge._errors import SlotgaugeError
from slotgauge._io.containers.delimited import DELIMITERS, Header, Row, csv_rows, possible_headers
from slotgauge._io.containers.file import File
from slotgauge._io.containers.records import Record
from slotgauge._io.traffic.fields import OPTION, Keys, names_for

_TABLES = (".csv", ".tsv")
_NO_DELIMITER = "\x1f"
_NEARLY_ALL = 0.9
_FEWEST_TO_TELL = 5  # fewer lines may all have a comma and a space by chance


def table_records(file: File, keys: Keys) -> list[Record] | None:
    """Return None unless it has several columns. A line with a comma is still one message."""
    for header in possible_headers(file):
        if header.delimiter == " " or not _names_the_text(header.names, keys):
            continue
        below = [line for number, line in file.lines.filled() if number > header.line]
        if 2 * sum(header.delimiter in line for line in below) >= len(below):
            return _records(file, header)
    _refuse_columns_with_no_name(file)
    return None


def line_records(file: File, keys: Keys) -> list[Record]:
    """A spreadsheet puts a column's name above it, and quotes some of its cells."""
    rows = [Row(number, [line]) for number, line in file.lines]
    if is_a_table := file.path.suffix.lower() in _TABLES:
        with suppress(SlotgaugeError):  # then its quotation marks are the users' own
            rows = list(csv_rows(file, _NO_DELIMITER))
    rows = [row for row in rows if "".join(row.cells).strip()]
    if rows and (is_a_table or "text" in keys) and _names_the_text(rows[0].cells, keys):
        del rows[0]
    elif "text" in keys:
        raise file.error(None, f"no column is called {keys['text']!r}. Correct {OPTION}.")
    name = keys.get("text", "text")
    return [Record.at(file, row.line, {name: " ".join(row.cells)}) for row in rows]


def _names_the_text(names: Sequence[str], keys: Keys) -> bool:
    if "text" in keys:
        return keys["text"] in names or keys["text"].partition(".")[0] in names
    return bool(names_for("text", names))


def _records(file: File, header: Header) -> list[Record]:
    first, *rows = _rows(file, header.delimiter, header.line)
    names = first.cells
    if twice := [name for name in first.filled if names.count(name) > 1]:
        raise file.error(first.line, f"two columns are called {twice[0]!r}. Rename one.")
    for row in rows:
        if any(row.cells[len(names) :]):
            raise file.error(
                row.line,
                f"this row has {len(row.cells)} cells, and the header {len(names)}. Put quotation "
                f"marks around a message that holds {header.delimiter!r}.",
            )
    rows = [row for row in rows if row.filled and row.cells != names]
    return [Record.at(file, row.line, zip(names, row.cells, strict=False)) for row in rows]


def _rows(file: File, delimiter: str, first_line: int) -> list[Row]:
    """Many programs write tabs and no quotes, so there a quotation mark may be a user's own."""
    if delimiter != "\t":
        return list(csv_rows(file, delimiter, first_line))
    with suppress(SlotgaugeError):
        rows = list(csv_rows(file, delimiter, first_line))
        if not any("\t" in cell and "\n" in cell for row in rows for cell in row.cells):
            return rows
    return list(csv_rows(file, delimiter, first_line, csv.QUOTE_NONE))


def _refuse_columns_with_no_name(file: File) -> None:
    for delimiter in DELIMITERS if file.path.suffix.lower() in _TABLES else "\t":
        try:
            rows = [row for row in _rows(file, delimiter, 1) if row.filled]
        except SlotgaugeError:
            continue
        widths = [len(row.cells) for row in rows]
        usual = max(set(widths), key=widths.count, default=1)
        has_enough = len(rows) >= _FEWEST_TO_TELL or f"{delimiter} " not in file.text
        if usual > 1 and has_enough and widths.count(usual) >= _NEARLY_ALL * len(rows):
            raise file.error(
                rows[0].line,
                f"this is a table of {usual} columns, and none is plainly the message. Name it "
                f"with {OPTION} text=NAME, or add a header that calls it `text`.",
            )
