"""Which fields of a record that holds one span give its slot, its offsets and its words."""

import re
from collections.abc import Sequence
from itertools import pairwise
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
_SLOT_NAME = re.compile(r"[^\W\d][\w. -]{0,80}")
_OTHER_ROLES = ("intent", "id", "group", "split")
_RECORDS_SAMPLED, _LEAST_SPANS_UNNAMED = 500, 3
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
    if not start:
        neighbours = pairwise(name for name in names if name not in taken)
        found = (keys for keys in neighbours if _enclose_words(sample, keys, texts[0]))
        start, last = next(found, (None, None))
    values = [key for key in filled("value") if key != source.keys.get("slot")]
    if start and last:  # beside offsets, a quote may have any name
        known = {*taken, start, last, *filled("slot")}
        values += [k for k in names if k not in known and _is_as_long(sample, k, start, last)]
    value = next((key for key in values if _quotes_the_text(sample, key, texts[0])), None)
    slots = [
        k for k in filled("slot") if k != value and not source.first_record.keys_with([k], list)
    ]
    if start and last and not slots and _enclose_words(sample, (start, last), texts[0]):
        taken.update(key for role in _OTHER_ROLES for key in keys_for(source, role, names))
        slots = [k for k in names if k not in taken and _may_be_slots(sample, k, start, texts[0])]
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


def _enclose_words(records: Sequence[Record], keys: tuple[str, str], text_key: str) -> bool:
    """Whatever their names, two fields are offsets if they give whole words of every text."""
    inner = 0
    for record in (record for record in records if cell_text(record, keys[0])):
        first, last = (_offset(record, key) for key in keys)
        if not (first.isdecimal() and last.isdecimal()):
            return False
        start, end, text = int(first[:12]), int(last[:12]), str(record.get(text_key))
        words, around = text[start:end], text[max(start - 1, 0) : start] + text[end : end + 1]
        if not words or words != words.strip() or end > len(text) or any(map(str.isalnum, around)):
            return False
        inner += words != text
    return inner >= _LEAST_SPANS_UNNAMED


def _may_be_slots(records: Sequence[Record], key: str, start_key: str, text_key: str) -> bool:
    """A slot is a name in the rows that have offsets, and in no others."""
    are_beside = all(
        bool(_SLOT_NAME.fullmatch(cell_text(record, key))) == bool(cell_text(record, start_key))
        for record in records
    )
    return are_beside and not _quotes_the_text(records, key, text_key)


def _is_as_long(records: Sequence[Record], key: str, start_key: str, end_key: str) -> bool:
    """Whether most of its cells are as long as their spans, with the end or without it."""
    rows = ((cell_text(r, key), _offset(r, start_key), _offset(r, end_key)) for r in records)
    excesses = [
        len(cell) - (float(end) - float(start))
        for cell, start, end in rows
        if cell and start.isdecimal() and end.isdecimal()
    ]
    return 2 * sum(excess in (0, 1) for excess in excesses) > len(excesses)


def _quotes_the_text(records: Sequence[Record], key: str, text_key: str) -> bool:
    pairs = [(cell_text(r, key).casefold(), cell_text(r, text_key).casefold()) for r in records]
    pairs = [(value, text) for value, text in pairs if value and text]
    return 2 * sum(value in text and value != text for value, text in pairs) > len(pairs)


def span_cells(row: Record, keys: SpanColumns) -> tuple[str, ...]:
    """Return its slot, start, end and words, or nothing if its slot is O."""
    slot = cell_text(row, keys.slots[0])
    return () if slot == OUTSIDE else (slot, *_offsets(row, keys), cell_text(row, keys.value))
