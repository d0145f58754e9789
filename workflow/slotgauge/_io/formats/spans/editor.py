"""Correcting a record's listed spans, each in the shape that its file gives them."""

from collections.abc import Iterator
from copy import deepcopy
from typing import Any

from slotgauge._io.containers.records import Record, as_records
from slotgauge._io.decoding.places import InRecord
from slotgauge._io.decoding.quotes import Quoted
from slotgauge._io.editing.changes import Change
from slotgauge._io.editing.in_records import Fields, place_of
from slotgauge._io.fields.span_shapes import (
    CANONICAL_KEY,
    GAPS_KEY,
    PAIR_KEY,
    POLYAI_KEY,
    Shape,
    labels_of,
    rasa_fields,
    shape_of,
)
from slotgauge._model.spans import Span

_TOKEN_KEYS = ("token_start", "token_end")  # Prodigy's; the end is included


def correct_spans(fields: Fields, change: Change) -> None:
    _SpanItems(fields, change).correct()


class _SpanItems:
    """The spans under one key: a list of them, or an object that has one for each slot."""

    def __init__(self, fields: Fields, change: Change) -> None:
        self._fields, self._change, self._source = fields, change, change.read.source
        self._record, self._key, _, counting, *_ = place_of(change)
        assert counting is not None
        self._counting = counting

    def correct(self) -> None:
        change, example = self._change, self._example()
        becomes, added = change.span_changes()
        given = self._fields.get(self._key) or []
        is_by_slot = isinstance(given or self._source.first_filled(self._key), dict)
        if is_by_slot and not all(isinstance(item, dict) for item in dict(given).values()):
            raise change.refusal("spans of this shape cannot be edited.")
        items = []
        for slot, item in (
            given.items() if isinstance(given, dict) else ((None, item) for item in given)
        ):
            old = self._span_of(item, slot)
            new = becomes.get(old, old)
            if new is None:
                self._require_unreferenced(item)
            else:
                items.append((new, item if new == old else self._moved(item, old, new)))
        for span in added:
            place = sum(other.start < span.start for other, _ in items)
            items.insert(place, (span, self._moved(self._blank(example, items), None, span)))
        by_slot = {span.slot: item for span, item in items}
        self._fields[self._key] = by_slot if is_by_slot else [item for _, item in items]

    def _span_of(self, item: Any, slot: str | None) -> Span:
        line = self._record.line
        [label] = labels_of(self._source, line, as_records(self._source.file, line, item), slot)
        assert isinstance(label, Quoted)
        return self._change.as_read(self._counting.read(label.span))

    def _example(self) -> Any:
        """Return a span of this file, to make new ones like it."""
        is_rasas = "intent" in self._fields and self._key == "entities"
        plain = {"start": 0, "end": 0, "value": "", "entity": ""} if is_rasas else [0, 0, ""]
        return next(self._items_in_file(), plain)

    def _items_in_file(self) -> Iterator[Any]:
        for place in (entry.place for entry in self._change.read.entries):
            if isinstance(place, InRecord):
                given = place.record.get(place.key) or []
                yield from given.values() if isinstance(given, dict) else given

    def _blank(self, example: Any, items: list[tuple[Span, Any]]) -> Any:
        """Copy only the fields that `_moved` fills in. The rest belong to that other span."""
        if not isinstance(example, dict):
            return list(example)
        shape = self._shape_of(example)
        filled = {
            *shape,
            PAIR_KEY,
            POLYAI_KEY,
            *_TOKEN_KEYS,
            *([CANONICAL_KEY] if "entity" in example else []),
        }
        blank = {key: _plain(value) for key, value in example.items() if key in filled | {"id"}}
        if "id" in blank:
            others = (*self._items_in_file(), *(item for _, item in items))
            numbers = [item["id"] for item in others if isinstance(item.get("id"), int)]
            number = max(numbers, default=len(others)) + 1
            blank["id"] = number if isinstance(blank["id"], int) else f"slotgauge-{number}"
        return blank

    def _moved(self, item: Any, old: Span | None, new: Span) -> Any:
        written = self._counting.write(new)
        start, end, _ = written
        if isinstance(item, list):
            self._change.require_flat([new])
            return [start, end, _like(item[2], new.slot)]
        item, words = deepcopy(item), self._change.text_of(new)
        if written.gaps or item.get(GAPS_KEY):
            item[GAPS_KEY] = list(map(list, written.gaps))
        shape = self._shape_of(item)
        if shape.start and shape.end:
            item[shape.start], item[shape.end] = start, end
        elif POLYAI_KEY in item:
            item[POLYAI_KEY] = (
                {"startIndex": start, "endIndex": end} if start else {"endIndex": end}
            )
        else:
            item[PAIR_KEY] = [start, end]
        if shape.slot == "entity":
            item.update(rasa_fields(item, new.slot))
            item = {key: part for key, part in item.items() if key != "role" or part}
        elif shape.slot:
            item[shape.slot] = _like(item[shape.slot], new.slot)
        if shape.quote:
            item[shape.quote] = words
        # A canonical value holds only for the words that it was given to.
        if item.get(CANONICAL_KEY) is not None and (old is None or old.pieces != new.pieces):
            item[CANONICAL_KEY] = words if isinstance(item[CANONICAL_KEY], str) else None
        return item | (self._token_numbers(start, end) if _TOKEN_KEYS[0] in item else {})

    def _token_numbers(self, start: int, end: int) -> dict[str, int]:
        tokens = [token for token in self._fields.get("tokens", ()) if isinstance(token, dict)]
        firsts = [number for number, token in enumerate(tokens) if token.get("start") == start]
        lasts = [number for number, token in enumerate(tokens) if token.get("end") == end]
        if not (firsts and lasts):
            raise self._change.refusal(
                "the corrected span does not fall on the record's own tokens."
            )
        return dict(zip(_TOKEN_KEYS, (firsts[0], lasts[0]), strict=True))

    def _require_unreferenced(self, item: Any) -> None:
        for relation in self._fields.get("relations") or ():
            ends = (
                [relation.get("from_id"), relation.get("to_id")]
                if isinstance(relation, dict)
                else []
            )
            if isinstance(item, dict) and "id" in item and item["id"] in ends:
                raise self._change.refusal("a relation refers to the span that would go.")

    def _shape_of(self, item: Fields) -> Shape:
        return shape_of(self._source, Record.at(self._source.file, self._record.line, item))


def _like(old: object, slot: str) -> object:
    """A slot that the file numbers is read as `label_3`."""
    number = slot.removeprefix("label_")
    return int(number) if isinstance(old, int) and number.isdecimal() else slot


def _plain(value: Any) -> Any:
    return dict(value) if isinstance(value, dict) else value
