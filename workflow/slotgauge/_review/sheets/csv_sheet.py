"""A review sheet as CSV, as a spreadsheet opens and saves it."""

import csv
import io
import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from slotgauge._files import written_as_new
from slotgauge._io.containers.delimited import csv_rows, header_in
from slotgauge._io.containers.file import File
from slotgauge._io.limits import MAX_SHEET_ROWS

# A spreadsheet would run such a cell as a formula, or turn it into a number, a date or a truth
# value. So it is written after an apostrophe.
_NOT_KEPT_AS_TEXT = (
    r"(?=['\s]*(?:[-=+@]|[.($€£]?\d|(?:true|false)\Z|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov"
    r"|dec)[a-z]*\W+\d))"
)


def guarded(text: str) -> str:
    return f"'{text}" if re.match(_NOT_KEPT_AS_TEXT, text, re.IGNORECASE) else text


def write(columns: Sequence[str], rows: Sequence[Mapping[str, object]], path: Path) -> None:
    text = io.StringIO()
    writer = csv.DictWriter(text, columns)
    writer.writeheader()
    for row in rows:
        writer.writerow({k: guarded(v) if isinstance(v, str) else v for k, v in row.items()})
    with written_as_new(path) as draft:
        draft.write_bytes(text.getvalue().encode("utf-8-sig"))  # Excel needs the mark


def read(path: Path, encoding: str) -> dict[int, dict[int, str]]:
    """Return the filled cells by row and column. Some locales separate cells with `;`."""
    file = File(path, encoding, encoding_option="--sheet-encoding")
    header = header_in(
        *next((line for line in file.lines if "decision" in line[1].lower()), (0, ","))
    )
    rows = {}
    for number, row in enumerate(csv_rows(file, header.delimiter), start=1):
        file.require_at_most(MAX_SHEET_ROWS, number, "rows")
        rows[number] = {n: _unguarded(cell.strip()) for n, cell in enumerate(row.cells, 1) if cell}
    return rows


def _unguarded(cell: str) -> str:
    return cell[1:] if cell == guarded(cell[1:]) != cell[1:] else cell
