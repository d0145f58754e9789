"""Rasa's older JSON. A slot with a role is named `role.entity`.

{"rasa_nlu_data": {"common_examples": [{"text": "to Boston", "intent": "book",
    "entities": [{"start": 3, "end": 9, "entity": "city"}]}]}}
"""

from collections.abc import Iterator

from slotgauge._corpus.model import Span, Utterance
from slotgauge._corpus.records import Record, first_record, records
from slotgauge._corpus.source import Source
from slotgauge._corpus.text import from_text


def recognises(source: Source) -> bool:
    return "rasa_nlu_data" in first_record(source)


def read(source: Source) -> Iterator[Utterance]:
    for record in records(source):
        data = record.one("rasa_nlu_data", Record)
        for key in ("common_examples", "intent_examples", "entity_examples"):
            for example in data.optional(key, Record):
                spans = [
                    Span(entity.one("start", int), entity.one("end", int), slot_name(entity))
                    for entity in example.optional("entities", Record)
                ]
                text, intent = example.one("text", str), example.name("intent")
                yield from from_text(source, example.line, text, spans, intent)


def slot_name(entity: Record) -> str:
    return ".".join(filter(None, [entity.name("role"), entity.one("entity", str)]))
