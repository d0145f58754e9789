"""Correcting a record's character spans, each in the shape that its file gives them."""

from collections.abc import Iterator
from copy import deepcopy
from typing import Any

from slotgauge._io.containers.records import Record, as_records, first_filled
from slotgauge._io.decoding.places import InRecord
from slotgauge._io.decoding.quotes import Quoted
from slotgauge._io.editing.changes import Change, paired, trimmed
from slotgauge._io.fields.span_shapes import PAIR_KEY, POLYAI_KEY, labels_of, shape_of
from slotgauge._model.spans import Span

_TOKEN_KEYS = ("token_start", "token_end")  # Prodigy's; the end is included


class SpanItems:
    """The spans under one key: a list of them, or an object that has one for each slot."""

    def __init__(self, fields: dict[str, Any], change: Change, where: InRecord) -> None:
        assert where.counting is not None
        self._fields, self._change, self._where = fields, change, where
        self._units_before, self._counting = where.counting.units_before, where.counting

    def correct(self) -> None:
        change, example = self._change, self._example()
        becomes, added = paired(
            change.in_characters(change.before), change.in_characters(change.after)
        )
        given = self._fields.get(self._where.key) or []
        is_by_slot = isinstance(given or first_filled(change.place.file, self._where.key), dict)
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
        self._fields[self._where.key] = by_slot if is_by_slot else [item for _, item in items]

    def _span_of(self, item: Any, slot: str | None) -> Span:
        record = self._where.record
        [label] = labels_of(record, as_records(record.source, record.line, item), slot)
        assert isinstance(label, Quoted)
        return trimmed(self._change.text, self._counting.span(label))

    def _example(self) -> Any:
        """Return a span of this file, to make new ones like it."""
        is_rasas = "intent" in self._fields and self._where.key == "entities"
        plain = {"start": 0, "end": 0, "value": "", "entity": ""} if is_rasas else [0, 0, ""]
        return next(self._items_in_file(), plain)

    def _items_in_file(self) -> Iterator[Any]:
        for place in self._change.place.file.places or ():
            if isinstance(place.where, InRecord):
                given = place.where.record.get(place.where.key) or []
                yield from given.values() if isinstance(given, dict) else given

    def _blank(self, example: Any, items: list[tuple[Span, Any]]) -> Any:
        """Copy only the fields that `_moved` fills in. The rest belong to that other span."""
        if not isinstance(example, dict):
            return list(example)
        shape = shape_of(self._as_record(example))
        filled = {
            *shape,
            PAIR_KEY,
            POLYAI_KEY,
            *_TOKEN_KEYS,
            *(["value"] if "entity" in example else []),
        }
        blank = {key: _plain(value) for key, value in example.items() if key in filled | {"id"}}
        if "id" in blank:
            others = (*self._items_in_file(), *(item for _, item in items))
            numbers = [item["id"] for item in others if isinstance(item.get("id"), int)]
            number = max(numbers, default=len(others)) + 1
            blank["id"] = number if isinstance(blank["id"], int) else f"slotgauge-{number}"
        return blank

    def _moved(self, item: Any, old: Span | None, new: Span) -> Any:
        start, end = self._units_before[new.start], self._units_before[new.end]
        if isinstance(item, list):
            return [start, end, _like(item[2], new.slot)]
        item, value = deepcopy(item), self._change.text[new.start : new.end]
        shape = shape_of(self._as_record(item))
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
            item[shape.quote] = value
        has_same_words = old is not None and old[:2] == new[:2]
        if isinstance(item.get("value"), str) and not has_same_words:  # or it keeps its synonym
            item["value"] = value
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

    def _as_record(self, item: dict[str, Any]) -> Record:
        return Record.at(self._where.record.source, self._where.record.line, item)


def rasa_fields(
    entity: dict[str, Any], slot: str, roles: frozenset[str] = frozenset()
) -> dict[str, Any]:
    """Split the slot `role.entity`, if this entity has a role or the file has that one."""
    role, dot, name = slot.partition(".")
    if dot and (entity.get("role") or role in roles):
        return {"entity": name, "role": role}
    return {"entity": slot, **({"role": None} if "role" in entity else {})}


def _like(old: object, slot: str) -> object:
    """A slot that the file numbers is read as `label_3`."""
    number = slot.removeprefix("label_")
    return int(number) if isinstance(old, int) and number.isdecimal() else slot


def _plain(value: Any) -> Any:
    return dict(value) if isinstance(value, dict) else value
