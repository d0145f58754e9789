"""SLURP: token objects, and spans that list their tokens' indices.

{"intent": "alarm_set", "tokens": [{"surface": "at"}, {"surface": "five"}],
 "entities": [{"span": [1], "type": "time"}]}
"""

from collections.abc import Iterator

from slotgauge._io.containers.records import Record, first_record, records
from slotgauge._io.decoding.bounds import without_overlap
from slotgauge._io.fields.label_fields import LabelField
from slotgauge._io.source import Source
from slotgauge._model.corpus import Utterance
from slotgauge._model.spans import Span


def recognises(source: Source) -> bool:
    match first_record(source):
        case {"slurp_id": _} | {"tokens": [{"surface": _}, *_]}:
            return True
    return False


def read(source: Source) -> Iterator[Utterance]:
    span_key = source.key or "entities"
    source.field_read = LabelField(span_key, 1, key=span_key)
    for record in records(source):
        record.pass_over("sentence_annotation", "recordings")
        words = tuple(token.one("surface", str) for token in record.many("tokens", Record))
        spans = [span for entity in record.many(span_key, Record) for span in _spans(entity)]
        kept = without_overlap(source, record.line, spans, len(words))
        facts = record.facts()
        # SLURP's own scorer takes these two. Its `intent` sometimes lacks the scenario.
        if record.name("scenario") and record.name("action"):
            facts = facts._replace(intent=f"{record['scenario']}_{record['action']}")
        yield facts.utterance(words, kept, record.line, record.name("sentence") or "")


def _spans(entity: Record) -> list[Span]:
    slot, indices = entity.one("type", str), sorted(set(entity.many("span", int)))
    spans: list[Span] = []
    for index in indices:
        if spans and spans[-1].end == index:
            spans[-1] = spans[-1]._replace(end=index + 1)
        else:
            spans.append(Span(index, index + 1, slot))
    if len(spans) > 1:
        entity.source.repair(entity.line, "span with a gap", slot)
    return spans or [Span(0, 0, slot)]
