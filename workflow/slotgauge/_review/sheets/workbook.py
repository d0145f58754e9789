"""A review sheet as an .xlsx workbook.

Each function imports openpyxl itself. That is slow, and every audit imports this module.
"""

import io
import zipfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from slotgauge._errors import SlotgaugeError
from slotgauge._files import written_as_new
from slotgauge._io.limits import FILE_LIMIT, MAX_FILE_BYTES, MAX_PIECES, MAX_SHEET_ROWS

Sheet = dict[int, dict[int, str]]  # by row and then by column, both counted from 1

WIDTHS = {
    **{"rank": 6, "utterance": 60, "now": 28, "proposed": 28, "decision": 11, "correction": 28},
    **{"reason": 18, "score": 7, "judge": 7, "why": 50, "other proposal": 28},
    **{"similar in training": 70, "key": 12},
    **{"intent": 20, "new intent": 20, "group": 7, "split": 6, "number": 8, "file": 30, "line": 7},
    "checksum": 32,
}
_ALL_WIDTHS = WIDTHS | {"times sent": 10, "topic": 30, "live intent": 20}
OF_A_JUDGE = ("judge", "why", "other proposal")
# The score only orders the rows, but a reader would take it for a probability.
_HIDDEN = ("score", "checksum")
_TO_FILL_IN = ("decision", "correction", "new intent")


def write(
    columns: Sequence[str],
    rows: Sequence[Mapping[str, object]],
    choices: Sequence[str],
    help: Sequence[str],
    path: Path,
    title: str = "Suspects",
) -> None:
    from openpyxl import Workbook
    from openpyxl.styles import Font
    from openpyxl.worksheet.datavalidation import DataValidation

    book = Workbook()
    sheet: Any = book.active
    sheet.title, sheet.freeze_panes = title, "C2"
    for number, row in enumerate([{name: name for name in columns}, *rows], start=1):
        for column, name in enumerate(columns, start=1):
            _style(sheet.cell(number, column, row.get(name)), name)
    for cell, name in zip(sheet[1], columns, strict=True):
        cell.font = Font(bold=True)
        is_unused = name not in _TO_FILL_IN and all(row.get(name) is None for row in rows)
        sheet.column_dimensions[cell.column_letter].width = _ALL_WIDTHS[name]
        sheet.column_dimensions[cell.column_letter].hidden = is_unused or name in _HIDDEN
    menu = DataValidation("list", f'"{",".join(choices)}"', allow_blank=True)
    menu.add(f"E2:E{len(rows) + 2}")
    sheet.add_data_validation(menu)
    sheet.auto_filter.ref = sheet.dimensions
    help_sheet = book.create_sheet("How to review")
    for line in help:
        help_sheet.append([line])
    book.save(contents := io.BytesIO())  # an archive that is cut short complains as it is freed
    with written_as_new(path) as draft:
        draft.write_bytes(contents.getvalue())


def _style(cell: Any, column: str) -> None:
    from openpyxl.styles import Alignment, PatternFill

    cell.alignment = Alignment(wrap_text=column != "key", vertical="top")
    if not isinstance(cell.value, int | float):  # never a formula, a date or a number
        cell.number_format, cell.quotePrefix = "@", bool(cell.value)
        cell.data_type = "s" if cell.value else "n"
    if column in _TO_FILL_IN:
        cell.fill = PatternFill("solid", fgColor="FFF6D6")


def read_sheets(path: Path) -> list[Sheet]:
    """Return the filled cells, without building the empty ones."""
    from openpyxl import load_workbook

    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_FILE_BYTES:
                raise SlotgaugeError(f"{path}: unpacked, it is over the limit of {FILE_LIMIT}.")
        with path.open("rb") as file:
            book = load_workbook(file, read_only=True)
            return [_filled_cells(path, sheet) for sheet in book.worksheets]
    except (zipfile.BadZipFile, KeyError, ValueError, SyntaxError) as error:
        raise SlotgaugeError(f"{path}: this is not an .xlsx workbook. Save it as one.") from error


def _filled_cells(path: Path, sheet: Any) -> Sheet:
    sheet.reset_dimensions()  # or every row would be padded to the widest
    rows, cells_seen = {}, 0
    for number, values in enumerate(sheet.values, start=1):
        cells_seen += len(values)
        if number > MAX_SHEET_ROWS or cells_seen > MAX_PIECES:
            raise SlotgaugeError(
                f"{path}: the sheet {sheet.title!r} is over the limit of {MAX_SHEET_ROWS:,} rows "
                f"or {MAX_PIECES:,} cells. An empty cell counts if it is formatted, so delete the "
                "rows below the table and the columns beside it."
            )
        if values:
            cells = enumerate(values, start=1)
            rows[number] = {
                column: str(value).strip() for column, value in cells if value is not None
            }
    return rows
