"""Rasa's older JSON. A slot with a role is named `role.entity`.

{"rasa_nlu_data": {"common_examples": [{"text": "to Boston", "intent": "book",
    "entities": [{"start": 3, "end": 9, "entity": "city"}]}]}}
"""

from collections.abc import Iterator

from slotgauge._io.containers.records import Record
from slotgauge._io.decoding.entries import Entry
from slotgauge._io.fields.roles import facts_of
from slotgauge._io.fields.span_shapes import Item
from slotgauge._io.formats.spans.listed import Listing, entries
from slotgauge._io.source import Source


def recognises(source: Source) -> bool:
    return "rasa_nlu_data" in source.first_record


def read(source: Source) -> Iterator[Entry]:
    return entries(source, list(_listings(source)), is_stated=True)


def _listings(source: Source) -> Iterator[Listing]:
    span_key = source.takes_labels_from(source.key or "entities")
    for record in source.records:
        data = record.one("rasa_nlu_data", Record)
        data.pass_over("entity_synonyms", "regex_features", "lookup_tables")
        for key in ("common_examples", "intent_examples", "entity_examples"):
            for example in data.optional(key, Record):
                items = list(map(_item, example.optional(span_key, Record)))
                text = example.one("text", str)
                yield Listing(example, span_key, text, items, facts_of(source, example))


def _item(entity: Record) -> Item:
    """Rasa requires these keys, though other formats may name them otherwise."""
    for key, kind in (("start", int), ("end", int), ("entity", str)):
        entity.one(key, kind)
    return Item(entity)
