"""Records or rows that each hold one span, and so repeat their text.

    text,start,end,label              text,value,label
    Oslo to Rome,0,4,city             Oslo to Rome,Oslo,city
    Oslo to Rome,8,12,city            Oslo to Rome,Rome,city

Those of one text become one record with a list of spans, which is then read as any other.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from slotgauge._io.containers.records import Record
from slotgauge._io.decoding.entries import Entry
from slotgauge._io.decoding.values import places_of
from slotgauge._io.diagnostics import keys_option
from slotgauge._io.fields.roles import keys_for
from slotgauge._io.fields.span_columns import SpanColumns, cell_text, span_cells, span_columns_of
from slotgauge._io.formats.spans import in_text
from slotgauge._io.source import Source

_SPANS_KEY = "spans"


def recognises(source: Source) -> bool:
    return span_columns_of(source) is not None


def opened(source: Source) -> Source:
    if not (keys := span_columns_of(source)):
        problem = "expected a text with a span's start, end and label, or its value and label."
        raise source.error(1, f"{problem} Name them, as in --keys start=NAME,end=NAME,slot=NAME.")
    if len(keys.slots) > 1:
        problem = f"{' and '.join(keys.slots)} could each be the span's slot."
        remedy = f"Name one, as in {keys_option('slot', keys.slots[0])}."
        raise source.first_record.error(f"{problem} {remedy}")
    given = " and ".join(repr(key) for key in dict.fromkeys(keys[2:5]) if key)
    source.describe(f"a span a row, from {given}, with its slot from {keys.slots[0]!r}")
    records = list(_merged(source, keys))
    return replace(source, rows=records).naming(labels=_SPANS_KEY, start=None, end=None, slot=None)


def read(source: Source) -> Iterator[Entry]:
    """A correction would add or remove rows, so none is written back."""
    return (entry._replace(place=None) for entry in in_text.read(source))


def are_merged(source: Source) -> bool:
    return isinstance(source.first_record, _Merged)


class _Merged(Record):
    __slots__ = ()


def _merged(source: Source, keys: SpanColumns) -> Iterator[Record]:
    of_the_span = {*keys.slots, keys.start, keys.end, keys.value}
    faulty: list[tuple[int, str]] = []
    for rows in _rows_by_utterance(source, keys):
        fields = {key: value for key, value in rows[0].items() if key not in of_the_span}
        with_a_span = [row for row in rows if any(span_cells(row, keys))]
        spans = list(_spans(with_a_span, keys, faulty))
        yield _Merged.at(source.file, rows[0].line, fields | {_SPANS_KEY: spans})
    source.refuse_each(sorted(faulty))


def _rows_by_utterance(source: Source, keys: SpanColumns) -> list[list[Record]]:
    """A span that its text already has belongs to a copy of that text."""
    roles = ["intent", "split", "group"]
    ids = keys_for(source, "id", source.first_record)[:1]
    given_ids = [cell_text(record, key) for record in source.records for key in ids]
    if len(set(given_ids)) < len(given_ids):  # if not, they number the rows
        roles.append("id")
    names = [name for role in roles for name in keys_for(source, role, source.first_record)]
    utterances: list[list[Record]] = []
    latest: dict[object, tuple[list[Record], set[object]]] = {}
    above: list[str] = []
    for row in source.records:
        own = [str(row.get(name) or "") for name in (keys.text, *names)]
        # A spreadsheet may leave empty the cells that would repeat those above.
        if not above or any(cell not in ("", its) for cell, its in zip(own, above, strict=True)):
            above = own
        rows, spans = latest.get(tuple(above), ([], set()))
        if not rows or _is_repeated(row, rows, spans, keys):
            rows, spans = latest[tuple(above)] = [], set()
            utterances.append(rows)
        rows.append(row)
        spans.add(span_cells(row, keys))
    return utterances


def _is_repeated(
    row: Record, rows: Sequence[Record], spans: set[object], keys: SpanColumns
) -> bool:
    """A value with no offsets may be given once for each place that has it."""
    cells = span_cells(row, keys)
    if cells not in spans or keys.start or not any(cells):
        return cells in spans
    given = sum(span_cells(other, keys) == cells for other in rows)
    return given >= len(places_of(cells[-1], str(rows[0].get(keys.text)), given + 1))


def _spans(
    rows: Sequence[Record], keys: SpanColumns, faulty: list[tuple[int, str]]
) -> Iterator[Record]:
    """Add the rows that cannot be read to `faulty`."""
    for row in rows:
        slot, start, end, value = span_cells(row, keys)
        fields: dict[str, Any] = {"label": slot} | ({"text": value} if value else {})
        if not slot or not (start.isdecimal() and end.isdecimal() if keys.start else value):
            problem = "this row has only a part of its span. Fill its cells, or empty them all."
            faulty.append((row.line, problem))
        elif keys.start:
            offsets = {"start": int(start[:12]), "end": int(end[:12])}
            yield Record.at(row.file, row.line, fields | offsets)
        else:
            yield Record.at(row.file, row.line, fields)
