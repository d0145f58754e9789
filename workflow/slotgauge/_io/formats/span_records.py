"""Records or rows that each hold one span, and so repeat their text.

    text,start,end,label              text,value,label
    Oslo to Rome,0,4,city             Oslo to Rome,Oslo,city
    Oslo to Rome,8,12,city            Oslo to Rome,Rome,city

Those of one text become one record with a list of spans, which is then read as any other.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import Any, NamedTuple

from slotgauge._io.containers.records import Record
from slotgauge._io.decoding.entries import AnnotatedText
from slotgauge._io.decoding.text import tokenise_keeping_spaces
from slotgauge._io.diagnostics import keys_option
from slotgauge._io.fields.roles import keys_for
from slotgauge._io.formats.spans import in_text
from slotgauge._io.source import Source
from slotgauge._model.spans import OUTSIDE

_OF_A_SPAN = r"(?:entity|ent|span|slot|mention|annotation|ner|char|character)?"
_PLACE = r"(?:offset|char|pos|position|index|idx)?"
_NAMES = {
    "start": re.compile(rf"{_OF_A_SPAN}(?:(?:start|begin){_PLACE}|offset(?:start|begin)?|from)"),
    "end": re.compile(rf"{_OF_A_SPAN}(?:(?:end|stop){_PLACE}|offsetend|to)"),
    "length": re.compile(rf"{_OF_A_SPAN}(?:length|len)"),
    "pair": re.compile(rf"{_OF_A_SPAN}(?:span|offsets?|position|range|indices)"),
    "value": re.compile(
        r"(?:entity|ent|span|slot|mention)?(?:value|text|words?|name|surface|string)"
        r"|entity|span|mention|quote|term|aspect(?:term)?"
    ),
    "slot": re.compile(
        r"(?:entity|ent|span|slot|mention|ner)?(?:labels?|type|tag|class|category)"
        r"|entity(?:name|group)?|slot(?:name)?|ner"
    ),
}
_SPANS_KEY = "spans"
_RECORDS_SAMPLED = 500
_EMPTY = ("", "nan", "na", "n/a", "none", "null", "-", "_", "[]")


class _Keys(NamedTuple):
    """`slots` has each key that could be the slot's. One key may hold both `start` and `end`."""

    text: str
    slots: list[str]
    start: str | None
    end: str | None
    value: str | None
    end_is_a_length: bool = False


def recognises(source: Source) -> bool:
    return _keys_of(source) is not None


def opened(source: Source) -> Source:
    if not (keys := _keys_of(source)):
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


def read(source: Source) -> Iterator[AnnotatedText]:
    """A correction would add or remove rows, so none is written back."""
    return (entry._replace(place=None) for entry in in_text.read(source))


def names_offsets(names: Sequence[str]) -> bool:
    return all(_named_as(role, names) for role in ("start", "end"))


def _named_as(role: str, names: Sequence[str]) -> list[str]:
    return [name for name in names if _NAMES[role].fullmatch(re.sub(r"[\W_]", "", name.lower()))]


def are_merged(source: Source) -> bool:
    return isinstance(source.first_record, _Merged)


class _Merged(Record):
    __slots__ = ()


def _keys_of(source: Source) -> _Keys | None:
    sample = source.records[:_RECORDS_SAMPLED]
    names = list(dict.fromkeys(key for record in sample for key in record))
    texts = source.first_record.keys_with(keys_for(source, "text", source.first_record), str)
    if not texts or source.options.is_prediction or source.key:
        return None
    taken = {texts[0], source.keys.get("intent"), source.keys.get("group")}

    def filled(role: str) -> list[str]:
        named = [source.keys[role]] if role in source.keys else _named_as(role, names)
        return [n for n in named if n not in taken and any(_cell(r, n) for r in sample)]

    start, end, length = (
        next((key for key in filled(role) if _holds_offsets(sample, key, texts[0])), None)
        for role in ("start", "end", "length")
    )
    pair = next((key for key in filled("pair") if any(_pair(r, key) for r in sample)), None)
    start, last = (start, end or length) if start and (end or length) else (pair, pair)
    values = [key for key in filled("value") if key != source.keys.get("slot")]
    value = next((key for key in values if _quotes_the_text(sample, key, texts[0])), None)
    slots = [
        k for k in filled("slot") if k != value and not source.first_record.keys_with([k], list)
    ]
    if not (slots and (start or value)) or _lists_spans(source, sample):
        return None
    return _Keys(texts[0], slots, start, last, value, end_is_a_length=last == length)


def _lists_spans(source: Source, records: Sequence[Record]) -> bool:
    keys = [key for role in ("spans", "tags") for key in keys_for(source, role, records[0])]
    return any(record.keys_with(keys, (list, dict)) for record in records)


def _cell(record: Record, key: str | None) -> str:
    """pandas writes NaN for an empty cell."""
    value = record.get(key or "")
    text = str(value).strip() if isinstance(value, str | int | float | list) else ""
    return "" if text.lower() in _EMPTY else text


def _offset(record: Record, key: str | None) -> str:
    """pandas writes 3.0 for 3 in a column that has an empty cell."""
    cell = _cell(record, key)
    is_a_number = re.fullmatch(r"\d{1,12}(?:\.\d+)?(?:E\+?0?\d)?", cell, re.IGNORECASE)
    return str(int(float(cell))) if is_a_number and float(cell).is_integer() else cell


def _pair(record: Record, key: str | None) -> tuple[str, str] | None:
    pair = re.fullmatch(r"[(\[]?(\d+) ?[,:-] ?(\d+)[)\]]?", _cell(record, key))
    return (pair[1], pair[2]) if pair else None


def _offsets(row: Record, keys: _Keys) -> tuple[str, str]:
    start, end = _offset(row, keys.start), _offset(row, keys.end)
    if keys.start == keys.end:
        return _pair(row, keys.start) or (start, "")
    is_counted = keys.end_is_a_length and start.isdecimal() and end.isdecimal()
    return start, str(int(start[:12]) + int(end[:12])) if is_counted else end


def _holds_offsets(records: Sequence[Record], key: str, text_key: str) -> bool:
    """The start of a recording, or of a sentence in its document, lies beyond the text."""
    cells = [(_offset(r, key), _cell(r, text_key)) for r in records if _cell(r, key)]
    fit = sum(cell.isdecimal() and float(cell) <= (4 * len(text) or 1e9) for cell, text in cells)
    return 2 * fit > len(cells)


def _quotes_the_text(records: Sequence[Record], key: str, text_key: str) -> bool:
    pairs = [(_cell(r, key).casefold(), _cell(r, text_key).casefold()) for r in records]
    pairs = [(value, text) for value, text in pairs if value and text]
    return 2 * sum(value in text and value != text for value, text in pairs) > len(pairs)


def _merged(source: Source, keys: _Keys) -> Iterator[Record]:
    of_the_span = {*keys.slots, keys.start, keys.end, keys.value}
    faulty: list[tuple[int, str]] = []
    for rows in _rows_by_utterance(source, keys):
        fields = {key: value for key, value in rows[0].items() if key not in of_the_span}
        with_a_span = [row for row in rows if any(_span_cells(row, keys))]
        spans = list(_spans(str(fields.get(keys.text)), with_a_span, keys, faulty))
        yield _Merged.at(source.file, rows[0].line, fields | {_SPANS_KEY: spans})
    source.refuse_each(sorted(faulty))


def _span_cells(row: Record, keys: _Keys) -> tuple[str, ...]:
    slot = _cell(row, keys.slots[0])
    return () if slot == OUTSIDE else (slot, *_offsets(row, keys), _cell(row, keys.value))


def _rows_by_utterance(source: Source, keys: _Keys) -> list[list[Record]]:
    """A span that its text already has belongs to a copy of that text."""
    roles = ["intent", "split", "group"]
    ids = keys_for(source, "id", source.first_record)[:1]
    given_ids = [_cell(record, key) for record in source.records for key in ids]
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
        spans.add(_span_cells(row, keys))
    return utterances


def _is_repeated(row: Record, rows: Sequence[Record], spans: set[object], keys: _Keys) -> bool:
    """A value with no offsets may be given once for each place that has it."""
    cells = _span_cells(row, keys)
    if cells not in spans or keys.start or not any(cells):
        return cells in spans
    given = sum(_span_cells(other, keys) == cells for other in rows)
    return given >= len(_places_of(cells[-1], str(rows[0].get(keys.text))))


def _spans(
    text: str, rows: Sequence[Record], keys: _Keys, faulty: list[tuple[int, str]]
) -> Iterator[Record]:
    """Add the rows that cannot be read to `faulty`."""
    for number, row in enumerate(rows):
        slot, start, end, value = cells = _span_cells(row, keys)
        fields: dict[str, Any] = {"label": slot} | ({"text": value} if value else {})
        if not slot or not (start.isdecimal() and end.isdecimal() if keys.start else value):
            problem = "this row has only a part of its span. Fill its cells, or empty them all."
            faulty.append((row.line, problem))
        elif keys.start:
            offsets = {"start": int(start[:12]), "end": int(end[:12])}
            yield Record.at(row.file, row.line, fields | offsets)
        else:
            places = _places_of(value, text)
            alike = [n for n, other in enumerate(rows) if _span_cells(other, keys) == cells]
            if len(places) == len(alike):
                yield Record.at(row.file, row.line, fields | places[alike.index(number)])
            else:
                problem = (
                    f"the text has {value!r:.60} {len(places)} times, so its place is unknown."
                )
                faulty.append((row.line, f"{problem} Add the columns start and end."))


def _places_of(value: str, text: str) -> list[dict[str, int]]:
    """Prefer whole words to parts of words, and the same case to another."""
    words = tokenise_keeping_spaces(text)
    starts = list(accumulate(map(len, words), initial=len(text) - len("".join(words))))
    edges = {
        *starts,
        *(start + len(word.rstrip()) for start, word in zip(starts, words, strict=False)),
    }
    same, any_case = (
        [match.span() for match in re.finditer(re.escape(value), text, flags)]
        for flags in (re.NOFLAG, re.IGNORECASE)
    )
    whole = ([place for place in found if edges.issuperset(place)] for found in (same, any_case))
    return [{"start": start, "end": end} for start, end in next(filter(None, whole), same)]
