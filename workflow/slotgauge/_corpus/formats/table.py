"""CSV or TSV with a header, and a word a row. An id, or else a blank row, parts utterances.

sentence_id,word,tag
1,to,O
1,Boston,B-city
"""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from slotgauge._corpus.cells import DELIMITERS, Row, rows_of
from slotgauge._corpus.formats.table_blocks import blocks_of
from slotgauge._corpus.model import Utterance
from slotgauge._corpus.schemes import Tagged, decode, looks_like_tag
from slotgauge._corpus.source import Source, names_a_prediction

# For each role, the names that its column may have, best first, with only their letters kept.
_NAMES = {
    "word": "word words token tokens form text",
    "tag": "ner nertag nertags netag slot slots slottag slotlabel bio biotag iob iobtag "
    "tag tags label labels entity gold goldtag goldlabel reference true truelabel",
    "id": "sentenceid sentid utteranceid uttid sentenceidx sentenceindex sentenceno sentencenumber "
    "sentencenum sentence sent utterance id",
    "document": "documentid docid document doc",
    "intent": "intent",
    "split": "split partition",
}
_LINES_SEARCHED = 10


class _Header(NamedTuple):
    line: int
    delimiter: str
    width: int
    columns: dict[str, int]


def recognises(source: Source) -> bool:
    return _header(source) is not None


def read(source: Source) -> Iterator[Utterance]:
    if not (header := _header(source)):
        raise source.error(1, "expected a header with columns such as `word` and `tag`. Add one.")
    for number, line in source.lines[: header.line - 1]:
        if line.strip(DELIMITERS + ' "'):
            source.repair(number, "line above the header, left out", line[:60])
    rows = rows_of(source, header.delimiter, first_line=header.line)
    body = [row for row in rows[1:] if row.filled != rows[0].filled]  # files joined end to end
    if source.is_prediction and not source.columns:
        _require_one_tag_column(source, header, rows[0], body)
    tagged = []
    for block in blocks_of(source, [(row.line, _fields(source, row, header)) for row in body]):
        lines, cells = zip(*block, strict=True)
        words, tags = ([fields[role] for fields in cells] for role in ("word", "tag"))
        intent, split = (cells[0].get(role) or None for role in ("intent", "split"))
        tagged.append(Tagged(words, tags, lines, intent, split))
    return decode(source, tagged)


def _header(source: Source) -> _Header | None:
    filled = (line for line in source.lines if line[1].strip(DELIMITERS + " "))
    for number, line in islice(filled, _LINES_SEARCHED):
        delimiter = max(DELIMITERS, key=line.count) if set(line) & set(DELIMITERS) else " "
        cells = line.split(None if delimiter == " " else delimiter)
        names = [re.sub(r"[^a-z]", "", cell.lower()) for cell in cells]
        columns = {
            role: names.index(name)
            for role, known in _NAMES.items()
            for name in reversed(known.split())
            if name in names
        }
        if source.is_prediction and (answers := list(filter(names_a_prediction, names))):
            columns["tag"] = names.index(answers[0])
        if source.columns and "word" in columns:
            columns |= _as_given(source, source.columns, len(cells))
        if {"word", "tag"} <= columns.keys() and not (delimiter == " " and len(cells) > 4):
            return _Header(number, delimiter, len(cells), columns)
    return None


def _require_one_tag_column(source: Source, header: _Header, names: Row, body: list[Row]) -> None:
    """A system's output may carry the reference too, which must not be taken for its answer."""
    columns = zip(
        names.cells, *(row.cells for row in body if len(row.cells) == header.width), strict=False
    )
    tagged = [
        name
        for name, *cells in columns
        if all(map(looks_like_tag, filter(None, cells))) and any(cells)
    ]
    if len(tagged) > 1 and not any(map(names_a_prediction, tagged)):
        problem = f"which of {', '.join(tagged)} is the prediction? Name its column `prediction`."
        raise source.error(header.line, problem)


def _as_given(source: Source, given: str, width: int) -> dict[str, int]:
    numbers = {str(column + 1): column for column in range(width)}
    word, _, tag = given.replace(" ", "").partition(",")
    if word == tag or not {word, tag} <= numbers.keys():
        raise source.error(None, f"--columns {given} should name two of the {width} columns.")
    return {"word": numbers[word], "tag": numbers[tag]}


def _fields(source: Source, row: Row, header: _Header) -> dict[str, str]:
    if not row.filled:
        return {}
    if any(row.cells[header.width :]) or len(row.cells) <= header.columns["tag"]:
        problem = f"{len(row.cells)} cells, but the header has {header.width}."
        raise source.error(row.line, f"{problem} Fill the row; quote a word that has a separator.")
    cells = row.cells + [""] * header.width
    return {role: cells[column] for role, column in header.columns.items()}
