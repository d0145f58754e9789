"""Rasa's older JSON. A slot with a role is named `role.entity`.

{"rasa_nlu_data": {"common_examples": [{"text": "to Boston", "intent": "book",
    "entities": [{"start": 3, "end": 9, "entity": "city"}]}]}}
"""

from collections.abc import Iterator

from slotgauge._io.containers.records import Record, first_record, records
from slotgauge._io.decoding.entries import AnnotatedText
from slotgauge._io.decoding.places import InRecord
from slotgauge._io.decoding.quotes import in_characters
from slotgauge._io.fields.label_fields import LabelField
from slotgauge._io.fields.span_shapes import rasa_slot
from slotgauge._io.source import Source
from slotgauge._model.spans import Span


def recognises(source: Source) -> bool:
    return "rasa_nlu_data" in first_record(source)


def read(source: Source) -> Iterator[AnnotatedText]:
    span_key = source.key or "entities"
    source.field_read = LabelField(span_key, 1, key=span_key)
    for record in records(source):
        data = record.one("rasa_nlu_data", Record)
        data.pass_over("entity_synonyms", "regex_features", "lookup_tables")
        for key in ("common_examples", "intent_examples", "entity_examples"):
            for example in data.optional(key, Record):
                spans = [
                    Span(entity.one("start", int), entity.one("end", int), rasa_slot(entity))
                    for entity in example.optional(span_key, Record)
                ]
                text = example.one("text", str)
                entry = AnnotatedText(example.line, text, spans, example.facts())
                source.keep(entry, InRecord(example, span_key, "spans", in_characters(text)))
                yield entry
