"""SLURP: token objects, and spans that list their tokens' indices.

{"intent": "alarm_set", "tokens": [{"surface": "at"}, {"surface": "five"}],
 "entities": [{"span": [1], "type": "time"}]}
"""

from collections.abc import Iterator
from itertools import groupby

from slotgauge._corpus.model import Span, Utterance
from slotgauge._corpus.records import Record, first_record, records
from slotgauge._corpus.source import Source
from slotgauge._corpus.spans import without_overlap


def recognises(source: Source) -> bool:
    match first_record(source):
        case {"slurp_id": _} | {"tokens": [{"surface": _}, *_]}:
            return True
    return False


def read(source: Source) -> Iterator[Utterance]:
    for record in records(source):
        words = tuple(token.one("surface", str) for token in record.many("tokens", Record))
        spans = [span for entity in record.many("entities", Record) for span in _spans(entity)]
        kept = without_overlap(source, record.line, spans, len(words))
        yield Utterance(words, kept, record.name("intent"), line=record.line)


def _spans(entity: Record) -> list[Span]:
    slot, indices = entity.one("type", str), sorted(set(entity.many("span", int)))
    runs = [list(run) for _, run in groupby(enumerate(indices), lambda pair: pair[1] - pair[0])]
    if len(runs) > 1:
        entity.source.repair(entity.line, "span with a gap", slot)
    return [Span(run[0][1], run[-1][1] + 1, slot) for run in runs] or [Span(0, 0, slot)]
