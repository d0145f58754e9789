"""Rasa's older JSON. A slot with a role is named `role.entity`.

{"rasa_nlu_data": {"common_examples": [{"text": "to Boston", "intent": "book",
    "entities": [{"start": 3, "end": 9, "entity": "city"}]}]}}
"""

from collections.abc import Iterator

from slotgauge._io.containers.records import Record
from slotgauge._io.decoding.entries import AnnotatedText
from slotgauge._io.decoding.places import InRecord
from slotgauge._io.decoding.quotes import in_characters
from slotgauge._io.fields.roles import facts_of
from slotgauge._io.fields.span_shapes import canonical_value, rasa_slot
from slotgauge._io.source import Source
from slotgauge._model.spans import Span


def recognises(source: Source) -> bool:
    return "rasa_nlu_data" in source.first_record


def read(source: Source) -> Iterator[AnnotatedText]:
    span_key = source.takes_labels_from(source.key or "entities")
    for record in source.records:
        data = record.one("rasa_nlu_data", Record)
        data.pass_over("entity_synonyms", "regex_features", "lookup_tables")
        for key in ("common_examples", "intent_examples", "entity_examples"):
            for example in data.optional(key, Record):
                spans = list(map(_span, example.optional(span_key, Record)))
                text = example.one("text", str)
                place = InRecord(example, span_key, "spans", in_characters(text))
                yield AnnotatedText(example.line, text, spans, facts_of(source, example), place)


def _span(entity: Record) -> Span:
    start, end = entity.one("start", int), entity.one("end", int)
    return Span(start, end, rasa_slot(entity), value=canonical_value(entity))
