"""CSV or TSV with a header, and a word a row. An id, or else a blank row, parts utterances.

sentence_id,word,tag
1,to,O
1,Boston,B-city
"""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain, islice
from typing import NamedTuple

from slotgauge._io.containers.cell_values import parsed_cell
from slotgauge._io.containers.delimited import (
    Header,
    Row,
    header_in,
    lines_above,
    possible_headers,
    word_rows,
)
from slotgauge._io.containers.file import File
from slotgauge._io.decoding.entries import AnnotatedWords, Facts
from slotgauge._io.decoding.malformed import PLACEHOLDERS
from slotgauge._io.decoding.places import Cell, InCells, LabelCells
from slotgauge._io.decoding.schemes import TagRow, decode, is_plainly_a_tag
from slotgauge._io.fields.given_columns import given_columns
from slotgauge._io.fields.names import names_a_prediction, plainly_names_a_prediction, usual_roles
from slotgauge._io.fields.several_intents import intent_fields, joined
from slotgauge._io.fields.statuses import keeps_tagged, keys_of_status
from slotgauge._io.fields.unread_columns import Rows, note_columns
from slotgauge._io.formats.multiword import positions_of_words, with_words_alone
from slotgauge._io.formats.table.blocks import IdsName, TableRow, blocks_of
from slotgauge._io.limits import MAX_COLUMNS, MAX_UTTERANCES
from slotgauge._io.source import Source
from slotgauge._model.normal_form import normal_label
from slotgauge._model.spans import OUTSIDE

# Each role of a column, and the role of `--keys` that names it.
_ROLES = {
    "word": "words",
    "tag": "labels",
    "sentence": "id",
    "document": "group",
    "intent": "intent",
    "split": "split",
}
_ROWS_SAMPLED = 200


class _Table(NamedTuple):
    header: Header
    columns: dict[str, int]  # by role
    layers: list[int]  # the tag's column, and any further ones


def recognises(source: Source) -> bool:
    return _table(source) is not None


def read(source: Source) -> Iterator[AnnotatedWords]:
    if not (table := _table(source)):
        problem = "expected a header with columns such as `word` and `tag`."
        raise source.error(1, f"{problem} Add one, or give --keys words=NAME,labels=NAME.")
    header, columns, layers = table
    source.file.require_at_most(MAX_COLUMNS, len(header.names), "columns", header.line)
    for number, line in lines_above(source.file, header):
        source.repair(number, "line above the header, left out", line[:60])
    first, *rest = word_rows(source.file, header.delimiter, header.line)
    # Files that were joined end to end repeat the header.
    body = [row for row in rest if row.filled not in ([], first.filled)]
    source.refuse_each(_misshapen(body, table))
    id_column = header.names[columns["sentence"]] if "sentence" in columns else ""
    blocks, ids_name = blocks_of(source, [_table_row(row, table) for row in body], id_column)
    source.file.require_at_most(MAX_UTTERANCES, len(blocks), "utterances")
    names = {role: header.names[column] for role, column in columns.items()}
    names["tag"] = "+".join(header.names[layer] for layer in layers)
    source.describe(", ".join(f"{role}s from {name!r}" for role, name in names.items()))
    if source.options.is_prediction or len(header.names) > len(columns):
        cells = [[row.cells for row in block] for block in blocks]
        every_row = list(chain.from_iterable(cells))
        rows = Rows(every_row, every_row, lambda: cells)
        note_columns(source, header.line, header.names, rows, columns["word"], layers)
    return decode(source, list(_tag_rows(source, table, blocks, ids_name)))


def named_cells(source: Source) -> list[tuple[str, str]]:
    """Return each cell after its column's name, or nothing if the file is no such table."""
    if not (table := _table(source)):
        return []
    _, *rows = word_rows(source.file, table.header.delimiter, table.header.line)
    return [pair for row in rows for pair in zip(table.header.names, row.cells, strict=False)]


def _tag_rows(
    source: Source, table: _Table, blocks: Sequence[Sequence[TableRow]], ids_name: IdsName
) -> Iterator[TagRow]:
    document, intents = None, _intents(source, table, blocks)
    names, taken = table.header.names, (*table.columns.values(), *table.layers)
    statuses = [n for n in map(names.index, keys_of_status(tuple(names))) if n not in taken]
    for block, intent in zip(blocks, intents, strict=True):
        first = block[0].by_role
        # An empty cell continues the document above.
        document = first.get("sentence" if ids_name == "documents" else "document") or document
        if statuses and not _is_kept(source, table, block, statuses):
            continue
        facts = Facts(
            intent=intent,
            split=first.get("split") or None,
            id=first["sentence"] or None if ids_name == "utterances" else None,
            group=document,
        )
        words = [row.by_role["word"] for row in block]
        layers = [[row.cells[layer] for row in block] for layer in table.layers]
        find = partial(_label_cells, source.file, table, block)
        place = InCells(find, table.header.delimiter, table.header.names)
        tag_row = TagRow(words, layers, [row.line for row in block], facts, place=place)
        yield with_words_alone(source, _word_numbers(table, block), tag_row)


def _is_kept(
    source: Source, table: _Table, rows: Sequence[TableRow], statuses: Sequence[int]
) -> bool:
    """A cell that only some rows have is about their words, unless it is named as a status."""
    shared = {}
    for column in statuses:
        name, cells = table.header.names[column], {row.cells[column] for row in rows}
        if len(cells := cells - {""} if "status" in name.lower() else cells) == 1:
            [shared[name]] = cells
    tags = (row.cells[layer] for row in rows for layer in table.layers)
    return keeps_tagged(source, rows[0].line, shared, tags)


def _word_numbers(table: _Table, rows: Sequence[TableRow]) -> list[str]:
    return [row.cells[0] if table.columns["word"] else "" for row in rows]


def _intents(
    source: Source, table: _Table, blocks: Sequence[Sequence[TableRow]]
) -> list[str | None]:
    """An intent may stand on any of its utterance's rows. They must agree."""
    names = table.header.names

    def column(name: str) -> Iterator[str]:
        index = names.index(name)
        for block in blocks:
            cells = {row.cells[index] for row in block} - PLACEHOLDERS - {OUTSIDE}
            if len(set(map(normal_label, cells))) > 1 and index == table.columns.get("intent"):
                problem = f"the rows of this utterance differ in {name!r}. Give all the same"
                raise source.error(block[0].line, f"{problem}, with # between several intents.")
            yield (
                joined(map(_intent, {normal_label(cell): cell for cell in sorted(cells)}.values()))
                or ""
            )

    taken = (table.columns["word"], *table.layers)
    others = [name for index, name in enumerate(names) if index not in taken]
    named = [name for name in others if "intent" in name.lower() or name in source.keys.values()]
    keys = [key for key in intent_fields(source, table.header.line, named, column) if key in names]
    return list(map(joined, zip(*map(column, keys), strict=True))) or [None] * len(blocks)


def _intent(cell: str) -> str | None:
    listed = parsed_cell(cell)
    return ("#".join(sorted(map(str, listed))) if isinstance(listed, list) else cell) or None


def _label_cells(file: File, table: _Table, rows: Sequence[TableRow]) -> LabelCells:
    words = [rows[position] for position in positions_of_words(_word_numbers(table, rows))]

    def cells_in(column: int) -> list[Cell]:
        return [Cell(file, row.line, row.cells[: column + 1]) for row in words]

    intents = cells_in(table.columns["intent"]) if "intent" in table.columns else []
    return LabelCells(list(map(cells_in, table.layers)), [c for c in intents if c.cells[-1]])


def _table(source: Source) -> _Table | None:
    for header in possible_headers(source.file):
        is_prose = header.delimiter == " " and len(header.names) > 6
        # `Form` and `text` are also words, and then stand beside a tag.
        if not (is_prose or any(map(is_plainly_a_tag, header.names))):
            table = _with_roles(source, header)
            if {"word", "tag"} <= table.columns.keys():
                return table
    return None


def _with_roles(source: Source, header: Header) -> _Table:
    names, usual, columns = header.names, usual_roles(header.names), {}
    for role, key in _ROLES.items():
        if found := [name for name in [source.keys.get(key), *usual[role]] if name in names]:
            columns[role] = names.index(str(found[0]))
    if len(usual["tag"]) > 1 and not source.key:  # one of them may hold parts of speech
        columns["tag"] = _first_with_tags(source.file, header, usual["tag"])
    layers = [columns["tag"]] if "tag" in columns else []
    predictions = [column for column, name in enumerate(names) if names_a_prediction(name)]
    plain = [column for column in predictions if plainly_names_a_prediction(names[column])]
    named = [source.key] if source.key in names else (source.key or "").split("+")
    if source.options.columns and "word" in columns:
        columns["word"], layers = given_columns(source, range(len(names)))
    elif source.key and set(named) <= set(names):
        layers = [names.index(str(name)) for name in named]
    elif source.options.is_prediction and predictions and (plain or len(predictions) == 1):
        layers = (plain or predictions)[:1]
    return _Table(header, columns | ({"tag": layers[0]} if layers else {}), layers)


def _first_with_tags(file: File, header: Header, names: Sequence[str]) -> int:
    lines = islice(file.lines, header.line, header.line + _ROWS_SAMPLED)
    rows = [header_in(*line).names for line in lines]
    columns = list(map(header.names.index, names))
    with_tags = (n for n in columns if any(is_plainly_a_tag("".join(r[n : n + 1])) for r in rows))
    return next(with_tags, columns[0])


def _misshapen(rows: Sequence[Row], table: _Table) -> Iterator[tuple[int, str]]:
    width = len(table.header.names)
    for line, cells, _ in rows:
        if any(cells[width:]) or len(cells) <= max(table.layers):
            problem = f"{len(cells)} cells, but the header has {width}."
            yield line, f"{problem} Fill the row; quote a word that has a separator."


def _table_row(row: Row, table: _Table) -> TableRow:
    width = len(table.header.names)
    cells = row.cells + [""] * (width - len(row.cells))
    by_role = {role: cells[column] for role, column in table.columns.items()}
    return TableRow(row.line, cells, by_role, row.line + row.further_lines)
