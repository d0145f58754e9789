"""The rows of a sheet, however a person has arranged them."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from slotgauge._errors import SlotgaugeError
from slotgauge._review.questions import ACCEPT, REJECT
from slotgauge._review.sheets import csv_sheet, workbook
from slotgauge._review.sheets.row_keys import is_a_key

CellsByColumn = dict[str, str]

_FOR_THE_GROUP = " all"
GROUP_CHOICES = (ACCEPT + _FOR_THE_GROUP, REJECT + _FOR_THE_GROUP)
_NEEDED = ("utterance", "proposed", "decision", "correction", "key")
_READ = (*_NEEDED, "new intent", "reason", "similar in training")


class Rows(NamedTuple):
    """Both go by a row's number. `problems` says why a row's decision cannot be told."""

    cells: dict[int, CellsByColumn]
    problems: dict[int, str]


def rows_in(path: Path, encoding: str = "utf-8") -> Rows:
    """Return every row, with any decision for a whole group spread over it."""
    rows, deciding = Rows(dict(_rows(path, encoding)), {}), defaultdict(list)
    for number, cells in rows.cells.items():
        cells["decision"] = " ".join(cells["decision"].lower().split())
        if cells["decision"] in GROUP_CHOICES:
            cells["decision"] = cells["decision"].removesuffix(_FOR_THE_GROUP)
            if "group" not in cells:
                rows.problems[number] = "it decides a group, but no column is named group."
            elif cells["group"]:
                deciding[cells["group"]].append(number)
    for numbers in deciding.values():
        by_choice = {rows.cells[number]["decision"]: number for number in reversed(numbers)}
        for number in numbers if len(by_choice) > 1 else ():
            other = by_choice[REJECT if rows.cells[number]["decision"] == ACCEPT else ACCEPT]
            rows.problems[number] = f"row {other} decides its group the other way. Keep one."
    for number, cells in rows.cells.items():
        [first, *_] = deciding.get(cells.get("group", ""), [0])
        if not first or first in rows.problems or cells["decision"] or cells["correction"]:
            continue
        # Each export numbers its groups afresh, so rows pasted together may share a number.
        if _change_in(cells) == _change_in(rows.cells[first]):
            cells["decision"] = rows.cells[first]["decision"]
        else:
            problem = f"row {first} decides its group, but is another change. Decide each row."
            rows.problems[number] = problem
    return rows


def at_row(sheet: object, number: int, problem: str) -> str:
    return f"{sheet}, row {number}: {problem}"


def _change_in(cells: CellsByColumn) -> tuple[str, str]:
    return cells.get("now", "").casefold(), cells["proposed"].casefold()


def is_text(path: Path) -> bool:
    return path.suffix.lower() in (".csv", ".tsv", ".txt")


def _rows(path: Path, encoding: str) -> Iterator[tuple[int, CellsByColumn]]:
    """Yield the table's rows, wherever a person has moved its header and its columns."""
    sheets = [csv_sheet.read(path, encoding)] if is_text(path) else workbook.read_sheets(path)
    headers = [
        (sheet, number)
        for sheet in sheets
        for number, cells in sheet.items()
        if set(_NEEDED) <= {cell.lower() for cell in cells.values()}
    ]
    if not headers:
        problem = f"no sheet has the columns {', '.join(_NEEDED)}. Restore them."
        raise SlotgaugeError(f"{path}: {problem}")
    if len(headers) > 1:
        raise SlotgaugeError(f"{path}: it holds the table twice. Keep one, with every decision.")
    [(sheet, header)] = headers
    # R and databases respell a name that has a space.
    names = [re.sub(r"(?<=[a-z])[\s._]+(?=[a-z])", " ", c.lower()) for c in sheet[header].values()]
    if twice := [name for name in workbook.WIDTHS if names.count(name) > 1]:
        raise SlotgaugeError(
            at_row(path, header, f"two columns are named {twice[0]!r}. Rename one.")
        )
    column_of = dict(zip(names, sheet[header], strict=True))
    _require_no_rows_elsewhere(path, sheet, sheets)
    wanted = [*_READ, *column_of.keys() & workbook.WIDTHS.keys()]
    for number, cells in sheet.items():
        row = {name: cells.get(column_of.get(name, 0), "") for name in wanted}
        if number > header or is_a_key(row["key"]):  # a sort may have taken the header along
            yield number, row


def _require_no_rows_elsewhere(
    path: Path, table: workbook.Sheet, sheets: Sequence[workbook.Sheet]
) -> None:
    for sheet in (sheet for sheet in sheets if sheet is not table):
        for number, cells in sheet.items():
            if any(map(is_a_key, cells.values())):
                problem = "it is on another tab than the table. Move it back, or delete it."
                raise SlotgaugeError(at_row(path, number, problem))
