"""Correcting a record's listed spans, each in the shape that its file gives them."""

from collections.abc import Iterator
from copy import deepcopy
from typing import Any

from slotgauge._io.containers.records import as_records
from slotgauge._io.decoding.places import InRecord
from slotgauge._io.decoding.quotes import Quoted
from slotgauge._io.editing.changes import Change
from slotgauge._io.editing.in_records import Fields, correct_values, place_of
from slotgauge._io.fields.span_shapes import (
    CANONICAL_KEY,
    GAPS_KEY,
    POLYAI_KEY,
    Offsets,
    holder_of,
    labels_of,
    offsets_of,
    rasa_fields,
    slot_keys_of,
)
from slotgauge._io.formats.spans.relations import Relations
from slotgauge._model.spans import Span

_TOKEN_KEYS = ("token_start", "token_end")  # Prodigy's; the end is included


def correct_spans(fields: Fields, change: Change) -> None:
    _SpanItems(fields, change).correct()
    correct_values(fields, change)


class _SpanItems:
    """The spans under one key: a list of them, or an object that has one for each slot."""

    def __init__(self, fields: Fields, change: Change) -> None:
        self._fields, self._change, self._source = fields, change, change.read.source
        self._place, self._relations = place_of(change), Relations(fields, change)
        assert self._place.counting is not None
        self._counting = self._place.counting

    def correct(self) -> None:
        change, example = self._change, self._example()
        becomes, added = change.span_changes()
        holder, key = _holder_of_spans(self._fields, self._place)
        given = (holder[key] if self._place.steps else holder.get(key)) or []
        usual = None if self._place.steps else self._source.first_filled(self._place.key)
        is_by_slot = isinstance(given or usual, dict)
        if is_by_slot and not all(isinstance(item, dict) for item in dict(given).values()):
            raise change.refusal("spans of this shape cannot be edited.")
        items: list[tuple[Span | None, str | None, Any]] = []
        for under, item in given.items() if isinstance(given, dict) else ((None, i) for i in given):
            written = self._written_spans(item, under)
            old = [change.as_read(self._counting.read(span)) for span in written]
            if becomes.keys().isdisjoint(old):
                items.append((next(iter(old), None), under, item))
            elif len(old) > 1:
                raise change.refusal("a span with children cannot be edited, nor can they.")
            elif (new := becomes[old[0]]) is None:
                self._relations.require_none_to(item, written[0][:2])
            else:
                moved = self._moved(item, old[0], new)
                self._relations.follow(written[0][:2], change.text_of(old[0]), old[0].slot, moved)
                items.append((new, new.slot, moved))
        for span in added:
            earlier = sum(other is None or other.start < span.start for other, _, _ in items)
            item = self._moved(self._blank(example, [item for _, _, item in items]), None, span)
            number = len(items) if self._relations.may_number_spans else earlier
            items.insert(number, (span, span.slot, item))
        by_slot = {under: item for _, under, item in items}
        holder[key] = by_slot if is_by_slot else [item for _, _, item in items]

    def _written_spans(self, item: Any, under: str | None) -> list[Span]:
        """An item that was rejected has none, and one with children has several."""
        line, keys = self._place.record.line, self._place.span_keys
        record = as_records(self._source.file, line, item)
        labels = labels_of(self._source, line, record, under, keys)
        return [label.span for label in labels if isinstance(label, Quoted)]

    def _example(self) -> Any:
        """Return a span of this file, to make new ones like it."""
        is_rasas = "intent" in self._fields and self._place.key == "entities"
        plain = {"start": 0, "end": 0, "value": "", "entity": ""} if is_rasas else [0, 0, ""]
        items = self._items_in_file()
        placed = (i for i in items if not isinstance(i, dict) or offsets_of(self._source, i))
        return next(placed, plain)

    def _items_in_file(self) -> Iterator[Any]:
        for place in (entry.place for entry in self._change.read.entries):
            if isinstance(place, InRecord) and place.key in place.record:
                holder, key = _holder_of_spans(place.record, place)
                given = holder[key] if isinstance(holder[key], list | dict) else []
                yield from given.values() if isinstance(given, dict) else given

    def _blank(self, example: Any, items: list[Any]) -> Any:
        """Copy only the fields that `_moved` fills in. The rest belong to that other span."""
        if not isinstance(example, dict):
            return list(example)
        keys = self._place.span_keys
        filled = {
            *(offsets_of(self._source, example) or ()),
            *slot_keys_of(self._source, example, keys),
            *(key for key in keys.quotes if key not in keys.may_differ),
            *_TOKEN_KEYS,
            *([CANONICAL_KEY] if "entity" in example else []),
        }
        blank = {key: _plain(value) for key, value in example.items() if key in filled | {"id"}}
        if "id" in blank:
            others = [item for item in (*self._items_in_file(), *items) if isinstance(item, dict)]
            numbers = [item["id"] for item in others if isinstance(item.get("id"), int)]
            number = max(numbers, default=len(others)) + 1
            blank["id"] = number if isinstance(blank["id"], int) else f"slotgauge-{number}"
        return blank

    def _moved(self, item: Any, old: Span | None, new: Span) -> Any:
        written, keys = self._counting.write(new), self._place.span_keys
        start, end, _ = written
        if isinstance(item, list):
            self._change.require_flat([new])
            return [start, end, _like(item[2], new.slot)]
        item, words = deepcopy(item), self._change.text_of(new)
        _set_offsets(item, offsets_of(self._source, item) or Offsets("start", "end"), written)
        slot_keys = slot_keys_of(self._source, item, keys)
        for key in [key for key in slot_keys if item[key] == item[slot_keys[0]]]:
            if key == "entity":
                item.update(rasa_fields(item, new.slot))
                item = {key: part for key, part in item.items() if key != "role" or part}
            else:
                item[key] = _like(item[key], new.slot)
        if old is None or old.pieces != new.pieces:
            for holder, key in (holder_of(item, key) for key in keys.quotes):
                if holder.get(key) is not None:
                    holder[key] = words.split() if isinstance(holder[key], list) else words
            # A canonical value holds only for the words that it was given to.
            if item.get(CANONICAL_KEY) is not None:
                item[CANONICAL_KEY] = words if isinstance(item[CANONICAL_KEY], str) else None
        has_tokens = item.get(_TOKEN_KEYS[0]) is not None
        return item | (self._token_numbers(start, end) if has_tokens else {})

    def _token_numbers(self, start: int, end: int) -> dict[str, int]:
        tokens = [token for token in self._fields.get("tokens", ()) if isinstance(token, dict)]
        firsts = [number for number, token in enumerate(tokens) if token.get("start") == start]
        lasts = [number for number, token in enumerate(tokens) if token.get("end") == end]
        if not (firsts and lasts):
            raise self._change.refusal(
                "the corrected span does not fall on the record's own tokens."
            )
        return dict(zip(_TOKEN_KEYS, (firsts[0], lasts[0]), strict=True))


def _holder_of_spans(fields: Fields, place: InRecord) -> tuple[Any, Any]:
    """Return the object or the list that has the spans, and their key or number in it."""
    holder: Any = fields
    *steps, last = place.key, *place.steps
    for step in steps:
        holder = holder[step]
    return holder, last


def _set_offsets(item: Fields, offsets: Offsets, written: Span) -> None:
    start, end, _ = written
    if offsets.holder and not offsets.start and isinstance(item[offsets.holder][0], list):
        item[offsets.holder] = list(map(list, written.pieces))
        return
    if written.gaps or item.get(GAPS_KEY):
        item[GAPS_KEY] = list(map(list, written.gaps))
    if offsets.holder == POLYAI_KEY:
        item[POLYAI_KEY] = {"startIndex": start, "endIndex": end} if start else {"endIndex": end}
    elif offsets.start and offsets.end:
        holder = item[offsets.holder] if offsets.holder else item
        holder[offsets.start] = start
        holder[offsets.end] = end - start if offsets.gives_length else end
    elif offsets.holder:
        item[offsets.holder] = [start, end]


def _like(old: object, slot: str) -> object:
    """A slot that the file numbers is read as `label_3`."""
    number = slot.removeprefix("label_")
    return int(number) if isinstance(old, int) and number.isdecimal() else slot


def _plain(value: Any) -> Any:
    return dict(value) if isinstance(value, dict) else value
