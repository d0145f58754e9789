"""SLURP: token objects, and spans that list their tokens' indices.

{"intent": "alarm_set", "tokens": [{"surface": "at"}, {"surface": "five"}],
 "entities": [{"span": [1], "type": "time"}]}
"""

from collections.abc import Iterator

from slotgauge._io.containers.records import Record
from slotgauge._io.decoding.entries import AnnotatedWords
from slotgauge._io.fields.roles import facts_of
from slotgauge._io.source import Source
from slotgauge._model.spans import Span


def recognises(source: Source) -> bool:
    match source.first_record:
        case {"slurp_id": _} | {"tokens": [{"surface": _}, *_]}:
            return True
    return False


def read(source: Source) -> Iterator[AnnotatedWords]:
    span_key = source.takes_labels_from(source.key or "entities")
    for record in source.records:
        record.pass_over("sentence_annotation", "recordings")
        words = tuple(token.one("surface", str) for token in record.many("tokens", Record))
        spans = [_span(entity) for entity in record.many(span_key, Record)]
        facts = facts_of(source, record)
        facts = facts._replace(id=facts.id or record.name("slurp_id"))
        # SLURP's own scorer takes these two. Its `intent` sometimes lacks the scenario.
        if record.name("scenario") and record.name("action"):
            facts = facts._replace(intent=f"{record['scenario']}_{record['action']}")
        yield AnnotatedWords(record.line, words, spans, facts, record.name("sentence") or "")


def _span(entity: Record) -> Span:
    pieces = [(index, index + 1) for index in entity.many("span", int)]
    return Span.of_pieces(pieces or [(0, 0)], entity.one("type", str))
