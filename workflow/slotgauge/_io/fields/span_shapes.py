"""One span of a text, in each of the shapes that tools give it."""

from collections.abc import Iterator
from typing import NamedTuple

from slotgauge._io.containers.records import Record
from slotgauge._io.decoding.entries import Value
from slotgauge._io.decoding.quotes import Quoted
from slotgauge._io.fields.label_fields import names_something_else
from slotgauge._io.fields.label_keys import is_a_string_of_tags

OFFSET_KEYS = (
    ("start_offset", "end_offset"),  # doccano
    ("start_char", "end_char"),  # spaCy, Stanza
    ("start_pos", "end_pos"),  # Flair
    ("start", "end"),  # Prodigy, Rasa, Hugging Face
    ("start", "exclusive_end"),  # Schema-Guided Dialogue
    ("begin", "end"),  # UIMA
)
PAIR_KEY = "span"  # Stockmark and NLU++ give [start, end]
POLYAI_KEY = "valueSpan"  # it holds startIndex, unless that is 0, and endIndex
SLOT_KEYS = ("label", "slot", "entity", "entity_group", "entity_type", "type")
# Rasa's `value` is no quote, since it may be a synonym.
QUOTE_KEYS = ("text", "name", "surface")
_VALUE_KEYS = ("text", "value", "word")


class Shape(NamedTuple):
    """Where a span's object keeps its parts. `start` and `end` are None if they share one key."""

    slot: str | None
    start: str | None
    end: str | None
    quote: str | None


def labels_in(record: Record, key: str) -> Iterator[Quoted | Value]:
    """Yield the labels under a key: a list of them, or an object that has them by slot."""
    source = record.source
    if source.is_prediction and key in record and record[key] is None:
        record.mark_read(key)
        source.repair(record.line, "no prediction, read as no spans", key)
    elif not isinstance(record.get(key), Record):
        for item in record.one(key, list):
            yield from labels_of(record, item)
    elif _is_by_column(record[key]):
        columns = record.one(key, Record)
        columns.mark_read(*columns)
        for row in zip(*columns.values(), strict=True):
            yield from labels_of(
                record, Record.at(source, record.line, zip(columns, row, strict=True))
            )
    elif inner := record[key].keys_with(("entities", "spans", "slots"), (list, dict)):
        yield from labels_in(record.one(key, Record), inner[0])
    else:
        yield from _by_slot(record.one(key, Record))


def shape_of(span: Record) -> Shape:
    named = span.source.keys
    pairs = [(named["start"], named["end"])] if "start" in named else OFFSET_KEYS
    start, end = next(
        (p for p in pairs if all(span.get(key) is not None for key in p)), (None, None)
    )
    slots = span.keys_with([named["slot"]] if "slot" in named else SLOT_KEYS, (str, int))
    # Beside a type, `entity` is as often the value as the slot.
    if slots[:1] == ["entity"] and len(slots) > 1 and not span.keys_with(_VALUE_KEYS, str):
        problem = f"a span has both 'entity' and {slots[1]!r}. Keep the one that is its slot."
        raise span.source.error(span.line, problem)
    quotes = [key for key in span.keys_with(QUOTE_KEYS, str) if key not in slots[:1]]
    return Shape(next(iter(slots), None), start, end, next(iter(quotes), None))


def rasa_slot(entity: Record) -> str:
    """An entity with a role is the slot `role.entity`."""
    return ".".join(filter(None, [entity.name("role"), entity.one("entity", str)]))


def _is_by_column(spans: Record) -> bool:
    """Hugging Face stores a list of objects as an object of lists."""
    lengths = {len(value) if isinstance(value, list) else -1 for value in spans.values()}
    return (
        len(lengths) == 1 and -1 not in lengths and any(set(p) <= spans.keys() for p in OFFSET_KEYS)
    )


def labels_of(record: Record, item: object, slot: str | None = None) -> Iterator[Quoted | Value]:
    match item:
        case [int(start), int(end), str(name) | int(name)]:
            yield Quoted(start, end, _named(name), None)
            return
    if isinstance(item, Record):
        shape = shape_of(item)
        slot = slot or _slot(item, shape)
        offsets, values = _offsets(item, shape), item.keys_with(_VALUE_KEYS, (str, int, float))
        numbers = [key for key, value in item.items() if isinstance(value, int) and key != "value"]
        item.pass_over("additional_info", "values", "processors", "extractor")
        if slot is not None and offsets:
            yield Quoted(*offsets, slot, item.name(shape.quote) if shape.quote else None)
            return
        if slot is not None and values and len(numbers) < 2:  # two numbers may be its offsets
            yield Value(slot, str(item[values[0]]))
            return
        if slot is not None and record.source.is_prediction and item.get("value", "") is None:
            return
    problem = f'expected a span such as [0, 6, "city"], not {item!r:.60}.'
    raise record.source.error(record.line, f"{problem} Give each span its start, end and label.")


def _slot(span: Record, shape: Shape) -> str | None:
    if shape.slot is None:
        return None
    span.mark_read(shape.slot)
    is_rasas = shape.slot == "entity" and isinstance(span["entity"], str)
    return rasa_slot(span) if is_rasas else _named(span[shape.slot])


def _offsets(span: Record, shape: Shape) -> tuple[int, int] | None:
    if shape.start and shape.end:
        return span.one(shape.start, int), span.one(shape.end, int)
    if isinstance(span.get(POLYAI_KEY), Record):
        inner = span.one(POLYAI_KEY, Record)
        return inner.one("startIndex", int) if "startIndex" in inner else 0, inner.one(
            "endIndex", int
        )
    match span.get(PAIR_KEY):
        case [int(start), int(end)]:
            span.mark_read(PAIR_KEY)
            return start, end
    return None


def _by_slot(slots: Record) -> Iterator[Quoted | Value]:
    source = slots.source
    for slot, given in slots.items():
        is_a_slot = slot in source.reference_slots or isinstance(given, Record)
        if not is_a_slot and (names_something_else(slot) or slot == "error"):
            continue
        slots.mark_read(slot)
        for value in given if isinstance(given, list) else [given]:
            if isinstance(value, Record):
                yield from labels_of(slots, value, slot)
            elif isinstance(value, list) or (
                not is_a_slot and is_a_string_of_tags(value) and not value.isdecimal()
            ):
                problem = f"the value of {slot!r} should be words of the text, not {given!r:.40}."
                raise source.error(slots.line, f"{problem} Put tags under a key beside the words.")
            elif value not in (None, "") and value is not False:
                yield Value(slot, str(value))


def _named(slot: str | int) -> str:
    return slot if isinstance(slot, str) else f"label_{slot}"
