"""The files that hold a system's rows: JSON, a table, or bare answers a line at a time."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any

from slotgauge._errors import SlotgaugeError
from slotgauge._io.containers.arrow import is_arrow_data
from slotgauge._io.containers.broken_lines import broken_lines, with_lines_emptied
from slotgauge._io.containers.cell_values import parsed_cell
from slotgauge._io.containers.delimited import Header, possible_headers
from slotgauge._io.containers.json_records import has_records, json_values
from slotgauge._io.containers.records import Record, as_records
from slotgauge._io.decoding.schemes import is_plainly_a_tag
from slotgauge._io.fields.names import (
    names_a_prediction,
    usual_roles,
)
from slotgauge._io.fields.roles import keys_for
from slotgauge._io.fields.unread_keys import is_a_string_of_tags
from slotgauge._io.formats.rows.header import find_table, rows_under
from slotgauge._io.outputs.answer_keys import may_name_an_answer, names_an_id
from slotgauge._io.source import Source

BROKEN_LINE = "line that is not JSON, left out"
_NAME = re.compile(r"[\w#+./:-]+")


def records_in(source: Source) -> Sequence[Record]:
    """Return the records of JSON or Parquet, or the rows of a table that has an utterance a row."""
    if values := _json_answers(source):
        exchanges = [_exchange_of(source, line, value) for line, value in values]
        return exchanges if all(exchanges) else []
    return _unwrapped(source.records) if has_records(source.file) else _table(source)


def bare_answers(source: Source) -> list[tuple[int, Any]]:
    """Return each answer after its line, if the file has nothing else: JSON, tags or intents."""
    if values := _json_answers(source):
        return values
    if has_records(source.file) or not any((lines := source.file.lines).filled()):
        return []
    has_gaps = any(not text.strip() for text in lines.different)
    if not all(is_a_string_of_tags(text) for _, text in lines.filled()):
        are_names = not has_gaps and all(map(_NAME.fullmatch, lines.different))
        return list(lines) if are_names else []
    if not has_gaps or any(len(text.split()) > 1 for text in lines.different):
        return list(lines.filled())
    blocks = groupby(lines, lambda line: bool(line[1].strip()))
    filled = (list(block) for is_filled, block in blocks if is_filled)
    return [(block[0][0], " ".join(tag for _, tag in block)) for block in filled]


def without_broken_lines(source: Source) -> Source:
    """In JSON Lines, a line that was cut short costs only its own row."""
    if is_arrow_data(source.file) or not has_records(source.file):
        return source
    try:
        json_values(source.file)
    except SlotgaugeError:
        lines = source.file.lines
        broken = broken_lines(source.file)
        whole = [line for number, line in lines.filled() if number not in broken]
        if len(whole) < len(broken) or not all(line.startswith(("{", "[")) for line in whole):
            raise
        for number in broken:
            source.repair(number, BROKEN_LINE, lines.text_of(number))
        return replace(source, file=with_lines_emptied(source.file, broken))
    return source


def _json_answers(source: Source) -> list[tuple[int, Any]]:
    """Return the lists or the strings of a file that has no objects around them."""
    if is_arrow_data(source.file) or not source.file.text[:99].lstrip().startswith(("[", '"')):
        return []
    try:
        values = json_values(source.file)
    except SlotgaugeError:  # it is text that opens with a bracket or a quotation mark
        return []
    if len(values) == 1 and isinstance(values[0][1], list):
        values = [(values[0][0], item) for item in values[0][1]]
    are_answers = all(isinstance(v, list | str | None) and not _is_an_example(v) for _, v in values)
    return values if are_answers else []


def _exchange_of(source: Source, line: int, value: Any) -> Record:
    """OpenAI's script for parallel requests writes `[request, response]`, or a list of errors."""
    match value:
        case [{"messages": list()} | {"model": str()} as request, dict() | list() as reply, *_]:
            outcome = {"response": reply} if isinstance(reply, dict) else {"error": str(reply)}
            return Record.at(source.file, line, {"request": request, **outcome})
    return Record.at(source.file, line, {})


def _unwrapped(records: Sequence[Record]) -> Sequence[Record]:
    """A script may save its rows as one list, beside its settings."""

    def is_a_row(value: Any) -> bool:
        is_a_record = isinstance(value, Record)
        return is_a_record and bool(usual_roles(value)["text"] or any(map(names_an_id, value)))

    if len(records) != 1 or usual_roles(records[0].keys() - {"data"})["text"]:
        return records
    lists = [v for v in records[0].values() if isinstance(v, list) and v and all(map(is_a_row, v))]
    has_answers = len(lists) == 1 and any(map(_names_an_output, lists[0][0]))
    return lists[0] if has_answers else records


def _names_an_output(key: str) -> bool:
    return names_a_prediction(key) or may_name_an_answer(key)


def _is_an_example(value: Any) -> bool:
    """spaCy's examples are pairs of a text and an object."""
    return isinstance(value, list) and [*map(type, value)] == [str, Record]


def _header_without_text(source: Source) -> Header | None:
    header = next(possible_headers(source.file), None)
    if header is None or source.options.columns or "words" in source.keys:
        return None
    names = header.names
    if usual_roles(names)["word"] or any(map(is_plainly_a_tag, names)):
        return None
    is_named = any(name in source.keys.values() or _names_an_output(name) for name in names)
    if len(names) == 1:
        return header._replace(delimiter=",") if is_named or "intent" in names[0] else None
    return (
        header if header.delimiter != " " and (is_named or any(map(names_an_id, names))) else None
    )


def _table(source: Source) -> list[Record]:
    header = (find_table(source) or [_header_without_text(source)])[0]
    if header is None:
        return []
    rows = rows_under(source, header) if header.line else []
    if any(any(row.cells[len(header.names) :]) for row in rows):
        return []
    texts = keys_for(source, "text", header.names)[:1]
    return [
        as_records(
            source.file,
            row.line,
            {
                name: cell if name in texts else parsed_cell(cell)
                for name, cell in zip(header.names, row.cells, strict=False)
            },
        )
        for row in rows
    ]
