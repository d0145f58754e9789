"""CSV or TSV with a header, and a word a row. An id, or else a blank row, parts utterances.

sentence_id,word,tag
1,to,O
1,Boston,B-city
"""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice
from typing import NamedTuple

from slotgauge._io.containers.cells import DELIMITERS, Row, rows_of
from slotgauge._io.decoding.entries import Facts
from slotgauge._io.decoding.places import Spot, Spots
from slotgauge._io.decoding.schemes import TagRow, decode, is_plainly_a_tag
from slotgauge._io.fields.label_columns import note_columns
from slotgauge._io.fields.label_fields import names_a_prediction, plainly_names_a_prediction
from slotgauge._io.formats.columns.layout import given_columns
from slotgauge._io.formats.table.blocks import IdsName, TableRow, blocks_of
from slotgauge._io.limits import MAX_COLUMNS, MAX_UTTERANCES
from slotgauge._io.source import Source
from slotgauge._model.corpus import Utterance

# For each role, the names that its column may have, best first, with only their letters kept.
_NAMES = {
    "word": "word words token tokens form text",
    "tag": "ner nertag nertags netag slot slots slottag slotlabel bio biotag iob iobtag "
    "tag tags label labels entity gold goldtag goldlabel reference true truelabel expected",
    "id": "sentenceid sentid utteranceid uttid sentenceidx sentenceindex sentenceno sentencenumber "
    "sentencenum sentence sent utterance id",
    "document": "documentid docid document doc dialogueid conversationid",
    "intent": "intent",
    "split": "split partition",
}
_ROLE_OF_KEY = {
    "words": "word",
    "intent": "intent",
    "id": "id",
    "group": "document",
    "split": "split",
}
_LINES_SEARCHED = 10


class _Header(NamedTuple):
    line: int
    delimiter: str
    names: list[str]
    columns: dict[str, int]  # by role


def recognises(source: Source) -> bool:
    return _header(source) is not None


def read(source: Source) -> Iterator[Utterance]:
    if not (header := _header(source)):
        raise source.error(1, "expected a header with columns such as `word` and `tag`. Add one.")
    source.require_at_most(MAX_COLUMNS, len(header.names), "columns", header.line)
    for number, line in islice(source.lines, header.line - 1):
        if line.strip(DELIMITERS + ' "'):
            source.repair(number, "line above the header, left out", line[:60])
    source.delimiter, source.header = header.delimiter, header.names
    first, *rest = rows_of(source, header.delimiter, first_line=header.line)
    # Files that were joined end to end repeat the header.
    body = [_table_row(source, row, header) for row in rest if row.filled not in ([], first.filled)]
    blocks, ids_name = blocks_of(source, body)
    source.require_at_most(MAX_UTTERANCES, len(blocks), "utterances")
    taken = (f"{role}s from {header.names[column]!r}" for role, column in header.columns.items())
    source.describe(", ".join(taken))
    if source.is_prediction or len(header.names) > len(header.columns):
        width = len(header.names)
        cells = [[(row.cells + [""] * width)[:width] for row in block] for block in blocks]
        word, tag = header.columns["word"], header.columns["tag"]
        note_columns(source, header.line, header.names, cells, word, tag)
    return decode(source, list(_tag_rows(source, header, blocks, ids_name)))


def named_cells(source: Source) -> list[tuple[str, str]]:
    """Return each cell after its column's name, or nothing if the file is no such table."""
    if not (header := _header(source)):
        return []
    _, *rows = rows_of(source, header.delimiter, first_line=header.line)
    return [pair for row in rows for pair in zip(header.names, row.cells, strict=False)]


def _tag_rows(
    source: Source, header: _Header, blocks: Sequence[Sequence[TableRow]], ids_name: IdsName
) -> Iterator[TagRow]:
    document = None
    for block in blocks:
        first = block[0].by_role
        # An empty cell continues the document above.
        document = first.get("id" if ids_name == "documents" else "document") or document
        facts = Facts(
            intent=first.get("intent") or None,
            split=first.get("split") or None,
            id=first["id"] or None if ids_name == "utterances" else None,
            group=document,
        )
        words = [row.by_role["word"] for row in block]
        tags = [row.by_role["tag"] for row in block]
        spots = partial(_spots, source, header, block)
        yield TagRow(words, tags, [row.line for row in block], facts, where=spots)


def _spots(source: Source, header: _Header, rows: Sequence[TableRow]) -> Spots:
    def spots_of(role: str) -> list[Spot]:
        filled = [row for row in rows if row.by_role.get(role)]
        return [Spot(source, row.line, row.cells[: header.columns[role] + 1]) for row in filled]

    return Spots(spots_of("tag"), spots_of("intent"))


def _header(source: Source) -> _Header | None:
    filled = (line for line in source.lines if line[1].strip(DELIMITERS + " "))
    for number, line in islice(filled, _LINES_SEARCHED):
        delimiter = max(DELIMITERS, key=line.count) if set(line) & set(DELIMITERS) else " "
        cells = line.split(None if delimiter == " " else delimiter, MAX_COLUMNS)
        names = [cell.strip(' "') for cell in cells]
        is_prose = delimiter == " " and len(names) > 6
        if is_prose or any(map(is_plainly_a_tag, names)):  # `Form` and `text` are also words
            continue
        columns = _columns_by_role(source, names)
        if {"word", "tag"} <= columns.keys():
            return _Header(number, delimiter, names, columns)
    return None


def _columns_by_role(source: Source, names: list[str]) -> dict[str, int]:
    letters = [re.sub(r"[^a-z]", "", name.lower()) for name in names]
    columns = {}
    for role, known in _NAMES.items():
        if found := [name for name in known.split() if name in letters]:
            columns[role] = letters.index(found[0])
    for key, role in _ROLE_OF_KEY.items():
        if source.keys.get(key) in names:
            columns[role] = names.index(source.keys[key])
    predictions = [column for column, name in enumerate(names) if names_a_prediction(name)]
    plain = [column for column in predictions if plainly_names_a_prediction(names[column])]
    if source.columns and "word" in columns:
        columns["word"], columns["tag"] = given_columns(source, range(len(names)))
    elif source.key in names:
        columns["tag"] = names.index(str(source.key))
    elif source.is_prediction and predictions and (plain or len(predictions) == 1):
        columns["tag"] = (plain or predictions)[0]
    return columns


def _table_row(source: Source, row: Row, header: _Header) -> TableRow:
    width = len(header.names)
    if any(row.cells[width:]) or len(row.cells) <= header.columns["tag"]:
        problem = f"{len(row.cells)} cells, but the header has {width}."
        raise source.error(row.line, f"{problem} Fill the row; quote a word that has a separator.")
    by_role = {
        role: row.cells[column] if column < len(row.cells) else ""
        for role, column in header.columns.items()
    }
    return TableRow(row.line, row.cells, by_role, row.line + row.further_lines)
