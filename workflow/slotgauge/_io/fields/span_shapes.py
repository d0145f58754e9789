"""One span of a record, in each of the shapes that tools give it."""

import json
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from slotgauge._io.containers.cell_values import as_items
from slotgauge._io.containers.records import Record
from slotgauge._io.decoding.entries import UnplacedValue
from slotgauge._io.decoding.places import SpanKeys
from slotgauge._io.decoding.quotes import Quoted
from slotgauge._io.decoding.schemes import UNNAMED_SLOT
from slotgauge._io.fields.names import letters_of, names_something_else
from slotgauge._io.fields.statuses import is_rejected
from slotgauge._io.fields.unread_keys import is_a_string_of_tags
from slotgauge._io.source import Source
from slotgauge._model.spans import Extent, Span

# As in a record, the case and the punctuation of these names do not count.
OFFSET_KEYS = (
    ("start_offset", "end_offset"),  # doccano
    ("begin_offset", "end_offset"),  # Amazon Comprehend
    ("start_char", "end_char"),  # spaCy, Stanza
    ("char_start", "char_end"),
    ("char_start_index", "char_end_index"),  # SpanMarker
    ("start_char_index", "end_char_index"),  # LUIS's API
    ("start_pos", "end_pos"),  # Flair, LangExtract, LUIS
    ("start", "end"),  # Prodigy, Rasa, Hugging Face
    ("start", "exclusive_end"),  # Schema-Guided Dialogue
    ("start_index", "end_index"),
    ("start_idx", "end_idx"),
    ("start_position", "end_position"),
    ("begin", "end"),  # UIMA
    ("offset", "length"),  # Azure
    ("start", "length"),
)
LUIS_END_KEYS = ("endPos", "endCharIndex")  # spelt just so, they give the last character
# These give [start, end], as in Stockmark and NLU++, or a list of those, as in BigBio.
PAIR_KEYS = ("span", "offsets", "offset", "position")
POLYAI_KEY = "valueSpan"  # it holds startIndex, unless that is 0, and endIndex
SLOT_KEYS = (
    *(
        "label",
        "slot",
        "slot_name",
        "slot_type",
        "entity",
        "entity_name",
        "entity_group",
        "entity_type",
    ),
    *("type", "category", "class", "tag", "extraction_class"),
)
GAPS_KEY = "gaps"  # a list of [start, end]
CANONICAL_KEY = "value"  # Rasa's may be a synonym
CHILDREN_KEY = "children"  # LUIS's spans inside a span
_KEYS_OF_WORDS_WITH_NO_PLACE = ("text", "value", "word")
_KINDS_OF_ANNOTATION = ("span", "entity", "labels")  # what `type` may say beside a slot
_SPACY_GROUP = "sc"
_BY_NAME = SpanKeys()

Label = Quoted | UnplacedValue


class Item(NamedTuple):
    """One span as the file gives it, and the key that it stands under if that may be its slot."""

    given: Any
    under: str | None = None


class Reshaped(Record):
    """An object made for a span that the file writes otherwise, so no correction fits it."""

    __slots__ = ()


class Offsets(NamedTuple):
    """Where a span's object keeps its offsets.

    `holder` is the key of an inner object that has them or, with no `start`, of a pair.
    """

    start: str | None = None
    end: str | None = None
    holder: str | None = None

    @property
    def gives_length(self) -> bool:
        return letters_of(self.end or "").endswith(("length", "len"))


def items_in(source: Source, record: Record, key: str) -> Iterator[Item]:
    """Yield the spans under a key: a list of them, or an object that has them by slot."""
    if source.options.is_prediction and key in record and record[key] is None:
        record.mark_read(key)
        source.repair(record.line, "no prediction, read as no spans", key)
    elif not isinstance(record.get(key), Record):
        yield from map(Item, record.one(key, list))
    elif _is_by_column(record[key]):
        columns = record.one(key, Record)
        columns.mark_read(*columns)
        for row in zip(*columns.values(), strict=True):
            yield Item(Record.at(record.file, record.line, zip(columns, row, strict=True)))
    elif inner := record[key].keys_with(("entities", "spans", "slots"), (list, dict)):
        yield from items_in(source, record.one(key, Record), inner[0])
    else:
        yield from _by_slot(source, record.one(key, Record))


def labels_of(
    source: Source, line: int, item: object, under: str | None = None, keys: SpanKeys = _BY_NAME
) -> Iterator[Label]:
    """Yield the labels that an item gives. `under` is the key that it stands under."""
    match item:
        case [int(start), int(end), str(name) | int(name)]:
            yield Quoted(Span(start, end, _named(name)))
            return
        case UnplacedValue():
            yield item
            return
    remedy = "Give each span its start, end and label."
    if isinstance(item, Record):
        if is_rejected(item):
            item.pass_over(*item)
            return
        slot, pieces = _slot(source, item, under, keys), pieces_of(source, item)
        item.pass_over("additional_info", "values", "processors", "extractor")
        if slot is not None and pieces:
            yield _quoted(item, _span(item, pieces, slot), keys)
            for child in item.optional(CHILDREN_KEY, Record) if _has_children(item) else ():
                yield from labels_of(source, line, child, keys=keys)
            return
        words = item.keys_with([*keys.quotes, *_KEYS_OF_WORDS_WITH_NO_PLACE], (str, int, float))
        numbers = [key for key, value in item.items() if isinstance(value, int) and key != "value"]
        # Two numbers may be its offsets, unless it says that it has none.
        if slot is not None and words and (len(numbers) < 2 or "char_interval" in item):
            yield UnplacedValue(slot, str(item[words[0]]))
            return
        if slot is not None and source.options.is_prediction and item.get("value", "") is None:
            return
        if not source.options.is_prediction:
            names = "slot=NAME" if pieces else "start=NAME,end=NAME"
            remedy += f" If they have other keys, name those with --keys {names}."
    raise source.error(line, f'expected a span such as [0, 6, "city"], not {item!r:.60}. {remedy}')


def offsets_of(source: Source, item: Mapping[str, Any]) -> Offsets | None:
    named = (source.keys["start"], source.keys["end"]) if "start" in source.keys else None
    for start, end in [named] if named else _offset_keys(tuple(item)):
        if item.get(start) is not None and item.get(end) is not None:
            return Offsets(start, end)
    for key, value in item.items():
        if key == POLYAI_KEY and isinstance(value, dict):
            return Offsets("startIndex", "endIndex", key)
        if key in PAIR_KEYS and _pairs(value):
            return Offsets(holder=key)
        if isinstance(value, dict) and key != CANONICAL_KEY:
            inner = offsets_of(source, value)
            if inner and not inner.holder:
                return inner._replace(holder=key)
    return None


def pieces_of(source: Source, item: Record) -> list[Extent]:
    offsets = offsets_of(source, item)
    if offsets is None:
        return []
    if offsets.start is None or offsets.end is None:
        item.mark_read(str(offsets.holder))
        return _pairs(item[str(offsets.holder)])
    holder = item.one(offsets.holder, Record) if offsets.holder else item
    start = holder.one(offsets.start, int) if offsets.start in holder else 0
    end = holder.one(offsets.end, int)
    return [(start, start + end if offsets.gives_length else end)]


def slot_keys_of(source: Source, item: Mapping[str, Any], keys: SpanKeys) -> list[str]:
    """Return the keys that could hold a span's slot, best first."""
    named = source.keys.get("slot") or (keys.slot if keys.slot in item else None)
    names = [named] if named else usual_slot_keys(tuple(item))
    return [
        name for name in names if isinstance(item.get(name), str | int) and name not in keys.quotes
    ]


@lru_cache(maxsize=256)
def usual_slot_keys(names: tuple[str, ...]) -> list[str]:
    return [name for key in SLOT_KEYS for name in names if letters_of(name) == letters_of(key)]


def holder_of(item: Any, key: str) -> tuple[Any, str]:
    """Return the object that has a key such as `text` or `meta.text`, and its name there."""
    if key in item:
        return item, key
    outer, _, inner = key.partition(".")
    return (item[outer], inner) if inner and isinstance(item.get(outer), dict) else (item, key)


def quote_under(item: Mapping[str, Any], key: str) -> str | None:
    """A quote may be a list of words."""
    holder, key = holder_of(item, key)
    match holder.get(key):
        case str(quote):
            return quote
        case [str(), *_] as words:
            return " ".join(map(str, words))
    return None


def rasa_slot(entity: Record) -> str:
    """An entity with a role is the slot `role.entity`."""
    return ".".join(
        filter(None, [(entity.name("role") or "").strip(), entity.one("entity", str).strip()])
    )


def rasa_fields(entity: dict[str, Any], slot: str) -> dict[str, Any]:
    """Undo `rasa_slot`, if this entity has a role."""
    role, dot, name = slot.partition(".")
    if dot and entity.get("role"):
        return {"entity": name, "role": role}
    return {"entity": slot, **({"role": None} if "role" in entity else {})}


def canonical_value(item: Record) -> str | None:
    """A value that is not text, such as a number or a range, is kept as its JSON."""
    value = item.get(CANONICAL_KEY)
    if value is None or isinstance(value, str):
        return value or None
    return json.dumps(value, ensure_ascii=False, default=str)


@lru_cache(maxsize=256)
def _offset_keys(names: tuple[str, ...]) -> list[tuple[str, str]]:
    spelt = {letters_of(name): name for name in names}
    pairs = ((spelt.get(letters_of(s)), spelt.get(letters_of(e))) for s, e in OFFSET_KEYS)
    return [(start, end) for start, end in pairs if start and end]


def _pairs(value: Any) -> list[Extent]:
    pairs = [value] if isinstance(value, list) and _is_a_pair(value) else value
    if isinstance(pairs, list) and all(isinstance(p, list) and _is_a_pair(p) for p in pairs):
        return [(start, end) for start, end in pairs]
    return []


def _is_a_pair(items: Iterable[object]) -> bool:
    return list(map(type, items)) == [int, int]


def _is_by_column(spans: Record) -> bool:
    """Hugging Face stores a list of objects as an object of lists."""
    lengths = {len(value) if isinstance(value, list) else -1 for value in spans.values()}
    return len(lengths) == 1 and -1 not in lengths and bool(_offset_keys(tuple(spans)))


def _has_children(item: Record) -> bool:
    children = item.get(CHILDREN_KEY)
    return isinstance(children, list) and any(isinstance(child, Record) for child in children)


def _slot(source: Source, item: Record, under: str | None, keys: SpanKeys) -> str | None:
    names = slot_keys_of(source, item, keys)
    if not names:
        return None if under == _SPACY_GROUP else under
    key = names[0]
    for other in names[1:]:
        if (
            item[other] not in (item[key], "")
            and str(item[other]).lower() not in _KINDS_OF_ANNOTATION
        ):
            raise item.error(f"a span has both {key!r} and {other!r}. {_naming(source, key)}")
    item.mark_read(key)
    slot = rasa_slot(item) if key == "entity" and isinstance(item[key], str) else _named(item[key])
    # In spaCy's `doc.spans`, a span stands under the name of its group and has its own label.
    if (
        under is None
        or under == slot
        or key == "label"
        or key in (source.keys.get("slot"), keys.slot)
    ):
        return slot or (UNNAMED_SLOT if under else slot)
    raise item.error(f"a span under {under!r} also has {key!r}. {_naming(source, key)}")


def _naming(source: Source, key: str) -> str:
    if source.options.is_prediction:
        return "Keep the one that is its slot."
    option = source.options.with_key("slot", key)
    return f"Keep the one that is its slot, or name it, as in {option}."


def _span(item: Record, pieces: list[Extent], slot: str) -> Span:
    if len(pieces) > 1:
        return Span.of_pieces(pieces, slot, canonical_value(item))
    return Span(*pieces[0], slot, _gaps(item), canonical_value(item))


def _quoted(item: Record, span: Span, keys: SpanKeys) -> Quoted:
    # LangExtract says when it could match a model's words to the text only roughly.
    is_rough = item.get("alignment_status") not in (None, "match_exact")
    for key in () if is_rough else keys.quotes:
        if quote := quote_under(item, key):
            item.mark_read(key)
            return Quoted(span, quote, key in keys.may_differ, key)
    return Quoted(span)


def _gaps(item: Record) -> list[Extent]:
    gaps = item.optional(GAPS_KEY, list) if GAPS_KEY in item else []
    if not all(_is_a_pair(gap) and gap[0] < gap[1] for gap in gaps):
        raise item.error(f"{GAPS_KEY} should be such as [[2, 4]], not {gaps!r:.40}. Correct them.")
    return [(start, end) for start, end in gaps]


def _by_slot(source: Source, slots: Record) -> Iterator[Item]:
    for slot, given in slots.items():
        is_a_slot = isinstance(given, Record)
        has_places = isinstance(given, list) and any(_is_placed(value) for value in given)
        if not (is_a_slot or has_places) and (names_something_else(slot) or slot == "error"):
            continue
        slots.mark_read(slot)
        for value in as_items(given):
            if isinstance(value, list) and _is_a_pair(value):
                yield _reshaped(slots, value, slot)
            elif isinstance(value, Record) and _has_places_by_words(value):
                value.mark_read(*value)
                for words, places in value.items():
                    yield from (_reshaped(slots, place, slot, text=words) for place in places)
            elif isinstance(value, Record):
                yield Item(value, slot)
            elif isinstance(value, list) or (
                not is_a_slot and is_a_string_of_tags(value) and not value.isdecimal()
            ):
                problem = f"the value of {slot!r} should be words of the text, not {given!r:.40}."
                raise slots.error(f"{problem} Put tags under a key beside the words.")
            elif value not in (None, "") and value is not False:
                yield Item(UnplacedValue(slot, str(value)))


def _is_placed(value: object) -> bool:
    if isinstance(value, Record):
        return bool(_offset_keys(tuple(value)))
    return isinstance(value, list) and _is_a_pair(value)


def _has_places_by_words(value: Record) -> bool:
    """CLUENER writes `{"city": {"Oslo": [[3, 6]]}}`."""
    are_places = (_pairs(places) and not _is_a_pair(places) for places in value.values())
    return bool(value) and value.keys().isdisjoint(PAIR_KEYS) and all(are_places)


def _reshaped(holder: Record, place: list[int], slot: str, **quote: str) -> Item:
    fields = {"start": place[0], "end": place[1], "label": slot, **quote}
    return Item(Reshaped.at(holder.file, holder.line, fields))


def _named(slot: str | int) -> str:
    return slot if isinstance(slot, str) else f"label_{slot}"
