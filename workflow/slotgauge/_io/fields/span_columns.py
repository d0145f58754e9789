"""Which fields of a record that holds one span give its slot, its offsets and its words."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from slotgauge._io.containers.records import Record
from slotgauge._io.fields.roles import keys_for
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
_RECORDS_SAMPLED = 500
_EMPTY = ("", "nan", "na", "n/a", "none", "null", "-", "_", "[]")


class SpanColumns(NamedTuple):
    """`slots` has each key that could be the slot's. One key may hold both `start` and `end`."""

    text: str
    slots: list[str]
    start: str | None
    end: str | None
    value: str | None
    end_is_a_length: bool = False


def names_offsets(names: Sequence[str]) -> bool:
    return all(_named_as(role, names) for role in ("start", "end"))


def _named_as(role: str, names: Sequence[str]) -> list[str]:
    return [name for name in names if _NAMES[role].fullmatch(re.sub(r"[\W_]", "", name.lower()))]


def span_columns_of(source: Source) -> SpanColumns | None:
    sample = source.records[:_RECORDS_SAMPLED]
    names = list(dict.fromkeys(key for record in sample for key in record))
    texts = source.first_record.keys_with(keys_for(source, "text", source.first_record), str)
    if not texts or source.options.is_prediction or source.key:
        return None
    taken = {texts[0], source.keys.get("intent"), source.keys.get("group")}

    def filled(role: str) -> list[str]:
        named = [source.keys[role]] if role in source.keys else _named_as(role, names)
        return [n for n in named if n not in taken and any(cell_text(r, n) for r in sample)]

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
    return SpanColumns(texts[0], slots, start, last, value, end_is_a_length=last == length)


def _lists_spans(source: Source, records: Sequence[Record]) -> bool:
    keys = [key for role in ("spans", "tags") for key in keys_for(source, role, records[0])]
    return any(record.keys_with(keys, (list, dict)) for record in records)


def cell_text(record: Record, key: str | None) -> str:
    """pandas writes NaN for an empty cell."""
    value = record.get(key or "")
    text = str(value).strip() if isinstance(value, str | int | float | list) else ""
    return "" if text.lower() in _EMPTY else text


def _offset(record: Record, key: str | None) -> str:
    """pandas writes 3.0 for 3 in a column that has an empty cell."""
    cell = cell_text(record, key)
    is_a_number = re.fullmatch(r"\d{1,12}(?:\.\d+)?(?:E\+?0?\d)?", cell, re.IGNORECASE)
    return str(int(float(cell))) if is_a_number and float(cell).is_integer() else cell


def _pair(record: Record, key: str | None) -> tuple[str, str] | None:
    pair = re.fullmatch(r"[(\[]?(\d+) ?[,:-] ?(\d+)[)\]]?", cell_text(record, key))
    return (pair[1], pair[2]) if pair else None


def _offsets(row: Record, keys: SpanColumns) -> tuple[str, str]:
    start, end = _offset(row, keys.start), _offset(row, keys.end)
    if keys.start == keys.end:
        return _pair(row, keys.start) or (start, "")
    is_counted = keys.end_is_a_length and start.isdecimal() and end.isdecimal()
    return start, str(int(start[:12]) + int(end[:12])) if is_counted else end


def _holds_offsets(records: Sequence[Record], key: str, text_key: str) -> bool:
    """The start of a recording, or of a sentence in its document, lies beyond the text."""
    cells = [(_offset(r, key), cell_text(r, text_key)) for r in records if cell_text(r, key)]
    fit = sum(cell.isdecimal() and float(cell) <= (4 * len(text) or 1e9) for cell, text in cells)
    return 2 * fit > len(cells)


def _quotes_the_text(records: Sequence[Record], key: str, text_key: str) -> bool:
    pairs = [(cell_text(r, key).casefold(), cell_text(r, text_key).casefold()) for r in records]
    pairs = [(value, text) for value, text in pairs if value and text]
    return 2 * sum(value in text and value != text for value, text in pairs) > len(pairs)


def span_cells(row: Record, keys: SpanColumns) -> tuple[str, ...]:
    """Return its slot, start, end and words, or nothing if its slot is O."""
    slot = cell_text(row, keys.slots[0])
    return () if slot == OUTSIDE else (slot, *_offsets(row, keys), cell_text(row, keys.value))
