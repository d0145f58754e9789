"""doccano's JSON Lines: a text, and spans of its characters as triples or as objects.

{"text": "to Boston", "label": [[3, 9, "city"]]}
{"text": "to Boston", "entities": [{"start_offset": 3, "end_offset": 9, "label": "city"}]}
"""

from collections.abc import Iterator
from typing import Any

from slotgauge._corpus.model import Span, Utterance
from slotgauge._corpus.records import Record, first_record, records
from slotgauge._corpus.source import Source, names_a_prediction
from slotgauge._corpus.text import from_text

_TEXT_KEYS = ("text", "data")
_SPAN_KEYS = ("label", "entities", "labels", "annotations", "spans")


def recognises(source: Source) -> bool:
    first = first_record(source)
    return bool(_keys(first, _TEXT_KEYS, str) and _keys(first, _span_keys(source), list))


def read(source: Source) -> Iterator[Utterance]:
    span_keys = _span_keys(source)
    for record in records(source):
        text = record.one(next(iter(_keys(record, _TEXT_KEYS, str)), "text"), str)
        # An export may carry an empty list under a second key.
        key = max(
            _keys(record, span_keys, list), key=lambda k: len(record[k]), default=span_keys[0]
        )
        spans = [_span(record, item) for item in record.one(key, list)]
        categories = record["cats"] if isinstance(record.get("cats"), list) else []
        intent = "#".join(sorted(map(str, categories))) or record.name("intent")
        yield from from_text(source, record.line, text, spans, intent, record.name("split"))


def _span_keys(source: Source) -> tuple[str, ...]:
    """A system's output may carry the reference too, which must not be taken for its answer."""
    first = first_record(source) if source.is_prediction else {}
    return tuple(_keys(first, tuple(filter(names_a_prediction, first)), list)) or _SPAN_KEYS


def _keys(record: dict[str, Any], keys: tuple[str, ...], kind: type) -> list[str]:
    return [key for key in keys if isinstance(record.get(key), kind)]


def _span(record: Record, item: object) -> Span:
    match item:
        case (
            [int(start), int(end), str(slot) | int(slot)]
            | {"start_offset": int(start), "end_offset": int(end), "label": str(slot) | int(slot)}
            | {"start": int(start), "end": int(end), "label": str(slot) | int(slot)}
        ):
            return Span(start, end, slot if isinstance(slot, str) else f"label_{slot}")
    problem = f'expected a span such as [0, 6, "city"], not {item!r:.60}.'
    raise record.source.error(record.line, f"{problem} Export a sequence labelling project.")
