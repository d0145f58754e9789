"""One span of a record, in each of the shapes that tools give it."""

import json
from collections.abc import Container, Iterator
from typing import Any, NamedTuple

from slotgauge._io.containers.records import Record
from slotgauge._io.decoding.entries import UnplacedValue
from slotgauge._io.decoding.quotes import Quoted
from slotgauge._io.fields.names import names_something_else
from slotgauge._io.fields.unread_keys import is_a_string_of_tags
from slotgauge._io.source import Source
from slotgauge._model.spans import Extent, Span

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
QUOTE_KEYS = ("text", "name", "surface")
GAPS_KEY = "gaps"  # a list of [start, end]
CANONICAL_KEY = "value"  # Rasa's may be a synonym, so it is no quote
_KEYS_OF_WORDS_WITH_NO_PLACE = ("text", "value", "word")

Label = Quoted | UnplacedValue


class Shape(NamedTuple):
    """Where a span's object keeps its parts. `start` and `end` are None if they share one key."""

    slot: str | None
    start: str | None
    end: str | None
    quote: str | None


def labels_in(source: Source, record: Record, key: str) -> Iterator[Label]:
    """Yield the labels under a key: a list of them, or an object that has them by slot."""
    if source.options.is_prediction and key in record and record[key] is None:
        record.mark_read(key)
        source.repair(record.line, "no prediction, read as no spans", key)
    elif not isinstance(record.get(key), Record):
        for item in record.one(key, list):
            yield from labels_of(source, record.line, item)
    elif _is_by_column(record[key]):
        columns = record.one(key, Record)
        columns.mark_read(*columns)
        for row in zip(*columns.values(), strict=True):
            item = Record.at(record.file, record.line, zip(columns, row, strict=True))
            yield from labels_of(source, record.line, item)
    elif inner := record[key].keys_with(("entities", "spans", "slots"), (list, dict)):
        yield from labels_in(source, record.one(key, Record), inner[0])
    else:
        yield from _by_slot(source, record.one(key, Record))


def labels_of(source: Source, line: int, item: object, slot: str | None = None) -> Iterator[Label]:
    """Yield the label that an item gives, if any. `slot` is the key that it stands under."""
    match item:
        case [int(start), int(end), str(name) | int(name)]:
            yield Quoted(Span(start, end, _named(name)))
            return
    if isinstance(item, Record):
        shape = shape_of(source, item)
        slot = slot or _slot(item, shape)
        item.pass_over("additional_info", "values", "processors", "extractor")
        if slot is not None and (extent := _extent(item, shape)):
            span = Span(*extent, slot, _gaps(item), canonical_value(item))
            yield Quoted(span, item.name(shape.quote) if shape.quote else None)
            return
        words = item.keys_with(_KEYS_OF_WORDS_WITH_NO_PLACE, (str, int, float))
        numbers = [key for key, value in item.items() if isinstance(value, int) and key != "value"]
        if slot is not None and words and len(numbers) < 2:  # two numbers may be its offsets
            yield UnplacedValue(slot, str(item[words[0]]))
            return
        if slot is not None and source.options.is_prediction and item.get("value", "") is None:
            return
    problem = f'expected a span such as [0, 6, "city"], not {item!r:.60}.'
    raise source.error(line, f"{problem} Give each span its start, end and label.")


def shape_of(source: Source, item: Record) -> Shape:
    named = source.keys
    pairs = [(named["start"], named["end"])] if "start" in named else OFFSET_KEYS
    filled = (pair for pair in pairs if None not in (item.get(pair[0]), item.get(pair[1])))
    start, end = next(filled, (None, None))
    slots = item.keys_with([named["slot"]] if "slot" in named else SLOT_KEYS, (str, int))
    # Beside a type, `entity` is as often the span's words as its slot.
    has_words = item.keys_with(_KEYS_OF_WORDS_WITH_NO_PLACE, str)
    if slots[:1] == ["entity"] and len(slots) > 1 and not has_words:
        raise item.error(
            f"a span has both 'entity' and {slots[1]!r}. Keep the one that is its slot."
        )
    quotes = [key for key in item.keys_with(QUOTE_KEYS, str) if key not in slots[:1]]
    return Shape(next(iter(slots), None), start, end, next(iter(quotes), None))


def rasa_slot(entity: Record) -> str:
    """An entity with a role is the slot `role.entity`."""
    return ".".join(filter(None, [entity.name("role"), entity.one("entity", str)]))


def rasa_fields(entity: dict[str, Any], slot: str, roles: Container[str] = ()) -> dict[str, Any]:
    """Undo `rasa_slot`, if this entity has a role or the slot starts with one of `roles`."""
    role, dot, name = slot.partition(".")
    if dot and (entity.get("role") or role in roles):
        return {"entity": name, "role": role}
    return {"entity": slot, **({"role": None} if "role" in entity else {})}


def canonical_value(item: Record) -> str | None:
    """A value that is not text, such as a number or a range, is kept as its JSON."""
    value = item.get(CANONICAL_KEY)
    if value is None or isinstance(value, str):
        return value or None
    return json.dumps(value, ensure_ascii=False, default=str)


def _is_by_column(spans: Record) -> bool:
    """Hugging Face stores a list of objects as an object of lists."""
    lengths = {len(value) if isinstance(value, list) else -1 for value in spans.values()}
    has_offsets = any(set(pair) <= spans.keys() for pair in OFFSET_KEYS)
    return len(lengths) == 1 and -1 not in lengths and has_offsets


def _slot(item: Record, shape: Shape) -> str | None:
    if shape.slot is None:
        return None
    item.mark_read(shape.slot)
    is_rasas = shape.slot == "entity" and isinstance(item["entity"], str)
    return rasa_slot(item) if is_rasas else _named(item[shape.slot])


def _extent(item: Record, shape: Shape) -> Extent | None:
    if shape.start and shape.end:
        return item.one(shape.start, int), item.one(shape.end, int)
    if isinstance(item.get(POLYAI_KEY), Record):
        inner = item.one(POLYAI_KEY, Record)
        start = inner.one("startIndex", int) if "startIndex" in inner else 0
        return start, inner.one("endIndex", int)
    match item.get(PAIR_KEY):
        case [int(start), int(end)]:
            item.mark_read(PAIR_KEY)
            return start, end
    return None


def _gaps(item: Record) -> list[Extent]:
    gaps = item.optional(GAPS_KEY, list)
    if not all(list(map(type, gap)) == [int, int] and gap[0] < gap[1] for gap in gaps):
        raise item.error(f"{GAPS_KEY} should be such as [[2, 4]], not {gaps!r:.40}. Correct them.")
    return [(start, end) for start, end in gaps]


def _by_slot(source: Source, slots: Record) -> Iterator[Label]:
    for slot, given in slots.items():
        is_a_slot = slot in source.options.reference_slots or isinstance(given, Record)
        if not is_a_slot and (names_something_else(slot) or slot == "error"):
            continue
        slots.mark_read(slot)
        for value in given if isinstance(given, list) else [given]:
            if isinstance(value, Record):
                # In spaCy's `doc.spans`, the key names a group, and each span has its own label.
                is_in_a_group = isinstance(given, list) and "label" in value
                yield from labels_of(source, slots.line, value, None if is_in_a_group else slot)
            elif isinstance(value, list) or (
                not is_a_slot and is_a_string_of_tags(value) and not value.isdecimal()
            ):
                problem = f"the value of {slot!r} should be words of the text, not {given!r:.40}."
                raise slots.error(f"{problem} Put tags under a key beside the words.")
            elif value not in (None, "") and value is not False:
                yield UnplacedValue(slot, str(value))


def _named(slot: str | int) -> str:
    return slot if isinstance(slot, str) else f"label_{slot}"
