"""CSV or TSV with an utterance a row, read into records like those of JSON."""

import ast
import csv
import json
import re
import warnings
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from slotgauge._errors import SlotgaugeError
from slotgauge._io.containers.cells import DELIMITERS, Row
from slotgauge._io.decoding.schemes import is_plainly_a_tag
from slotgauge._io.limits import MAX_COLUMNS, MAX_FILE_BYTES, MAX_NESTING, MAX_UTTERANCES
from slotgauge._io.source import Source

# For each role, the names that its column may have, best first, with only their letters kept.
_NAMES = {
    "words": "tokens words",
    "text": "text utterance sentence query utt input phrase example question message",
    "intent": "intent intents intentlabel intentname",
    "id": "utteranceid sentenceid id",
    "group": "conversationid dialogueid documentid docid",
    "split": "split partition",
}
_LINES_SEARCHED, _ROWS_SAMPLED = 10, 200
_QUOTED_ITEM = re.compile(r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|-?\d+""")


class Table(NamedTuple):
    """`roles` names the column of each role that has one. With no header, `line` is 0."""

    line: int
    delimiter: str
    names: list[str]
    roles: dict[str, str]


def find_table(source: Source) -> Table | None:
    """Return the header of a table whose rows are utterances, and not words."""
    filled = (line for line in source.lines if line[1].strip(DELIMITERS + " "))
    for number, line in islice(filled, _LINES_SEARCHED):
        delimiter = max(DELIMITERS, key=line.count)
        names = [cell.strip(' "') for cell in line.split(delimiter, MAX_COLUMNS)]
        if len(names) < 2 or any(map(is_plainly_a_tag, names)):
            continue
        table = Table(number, delimiter, names, _roles(source, names))
        if all(len(name) < 40 for name in names) and _has_an_utterance_a_row(source, table):
            return table
    return _headerless(source)


def rows_under(source: Source, table: Table, most: int = MAX_UTTERANCES + 1) -> list[Row]:
    """A quoted cell may hold line breaks. In TSV, a quotation mark may also be a mere word."""
    try:
        rows = list(islice(_csv_rows(source, table, csv.QUOTE_MINIMAL), most))
        if table.delimiter != "\t" or all(len(row.cells) == len(table.names) for row in rows):
            return rows
    except _NotCsv as error:
        if table.delimiter != "\t":
            problem = (
                f'this row is not valid CSV ({error.__cause__}). Write a quotation mark as "".'
            )
            raise source.error(error.args[0], problem) from error
    return list(islice(_csv_rows(source, table, csv.QUOTE_NONE), most))


def parsed_cell(cell: str) -> Any:
    """Return the list that a cell holds as JSON, Python or NumPy print it, or else the cell."""
    if not (cell.startswith(("[", '{"')) and cell.endswith(("]", "}"))) or is_a_parse(cell):
        return cell
    if "[" * MAX_NESTING in cell.replace(" ", ""):
        return cell
    for parse in (json.loads, _python_list):
        try:
            return parse(cell)
        except (ValueError, SyntaxError, RecursionError, MemoryError, TypeError):
            continue
    return cell


def is_a_parse(cell: str) -> bool:
    return cell.upper().startswith("[IN:")


def lines_up(text: str, tags: str) -> bool:
    return len(text.split()) == len(tags.split()) and text != tags


def holds_tags(cells: Sequence[str]) -> bool:
    tags = [tag for cell in cells for tag in cell.split()]
    is_a_tag = [tag == "o" or is_plainly_a_tag(tag[0].upper() + tag[1:]) for tag in tags]
    return 3 * sum(is_a_tag) > len(tags) > len(cells)


class _NotCsv(Exception):
    """Its argument is the line."""


def _csv_rows(source: Source, table: Table, quoting: Any) -> Iterator[Row]:
    csv.field_size_limit(MAX_FILE_BYTES)
    lines = (f"{line}\n" for _, line in islice(source.lines, table.line, None))
    reader = csv.reader(
        lines, delimiter=table.delimiter, quoting=quoting, strict=True, skipinitialspace=True
    )
    line = table.line + 1
    try:
        for cells in reader:
            row = Row(line, [cell.strip(" ") for cell in cells])
            if row.filled and row.cells != table.names:  # files joined end to end repeat the header
                yield row
            line = table.line + reader.line_num + 1
    except csv.Error as error:
        raise _NotCsv(line) from error


def _python_list(cell: str) -> Any:
    """NumPy prints no commas, and Python would then run the strings together."""
    is_flat = not _QUOTED_ITEM.sub("", cell[1:-1]).replace(",", " ").strip()
    items = _QUOTED_ITEM.findall(cell) if is_flat else [cell[1:-1]]
    with warnings.catch_warnings(action="ignore"):  # of a backslash that escapes nothing
        return json.loads(json.dumps(ast.literal_eval(f"[{', '.join(items)}]")))


def _roles(source: Source, names: list[str]) -> dict[str, str]:
    letters = [re.sub(r"[^a-z]", "", name.lower()) for name in names]
    roles = {}
    for role, known in _NAMES.items():
        if found := [name for name in known.split() if name in letters]:
            roles[role] = names[letters.index(found[0])]
    return roles | {role: name for role, name in source.keys.items() if name in names}


def _has_an_utterance_a_row(source: Source, table: Table) -> bool:
    try:
        rows = rows_under(source, table, _ROWS_SAMPLED)
    except SlotgaugeError:
        return "text" in table.roles and "intent" in table.roles
    columns = {
        name: [row.cells[index] for row in rows if index < len(row.cells)]
        for index, name in enumerate(table.names)
    }
    if any(cells and all(map(is_a_parse, cells)) for cells in columns.values()):
        return not any(map(is_a_parse, table.names))
    text = table.roles.get("words") or table.roles.get("text")
    if text is None or not rows:
        return False
    others = [cells for name, cells in columns.items() if name != text]
    has_lists = any(isinstance(parsed_cell(cell), list) for cells in others for cell in cells[:20])
    has_a_tag_a_row = any(
        2 * sum(map(is_plainly_a_tag, cells)) > len(cells) and not holds_tags(cells)
        for cells in others
    )
    is_text = 2 * sum(" " in cell or len(cell) > 20 for cell in columns[text]) >= len(rows)
    names_words = bool({"word", "token", "form"} & {name.lower() for name in table.names})
    has_text_alone = ("intent" in table.roles or is_text) and not (has_a_tag_a_row or names_words)
    return has_lists or any(map(holds_tags, others)) or has_text_alone


def _headerless(source: Source) -> Table | None:
    """With no header, a row must hold a parse, or a text and as many tags."""
    lines = list(islice((line for _, line in source.lines if line.strip()), _ROWS_SAMPLED))
    rows = [line.split("\t") for line in lines]
    if not rows or len({len(row) for row in rows}) > 1 or len(rows[0]) > 6:
        return None
    columns = list(zip(*rows, strict=True))
    names = [str(number + 1) for number in range(len(columns))]
    if any(all(map(is_a_parse, cells)) for cells in columns):
        return Table(0, "\t", names, {})
    for tags in filter(holds_tags, columns):
        for name, texts in zip(names, columns, strict=True):
            if all(map(lines_up, texts, tags)) and not holds_tags(texts):
                return Table(0, "\t", names, {"text": name} | dict(source.keys))
    return None
