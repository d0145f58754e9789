"""SNIPS: chunks of text under each intent. As in the paper, each is split at whitespace.

    {"PlayMusic": [{"data": [{"text": "play "}, {"text": "jazz", "entity": "genre"}]}]}

A Snips NLU dataset holds the same under `intents` and `utterances`, and names slots `slot_name`.
"""

from collections.abc import Iterator

from slotgauge._io.containers.records import Record
from slotgauge._io.decoding.entries import AnnotatedWords, Facts
from slotgauge._io.source import Source
from slotgauge._model.spans import Span


def recognises(source: Source) -> bool:
    record = source.first_record
    return isinstance(record.get("intents"), dict) or any(
        isinstance(value, list) and value and isinstance(value[0], dict) and "data" in value[0]
        for value in record.values()
    )


def read(source: Source) -> Iterator[AnnotatedWords]:
    source.takes_labels_from(source.key or "entity")
    for record in source.records:
        if isinstance(record.get("intents"), Record):
            record.pass_over("entities")
            intents = record.one("intents", Record)
            queries = {i: intents.one(i, Record).many("utterances", Record) for i in intents}
        else:
            queries = {intent: record.many(intent, Record) for intent in record}
        for intent, examples in queries.items():
            yield from (_entry(source, example, intent) for example in examples)


def _entry(source: Source, query: Record, intent: str) -> AnnotatedWords:
    words: list[str] = []
    spans, chunks = [], query.many("data", Record)
    slot_keys = [source.key] if source.key else ["slot_name", "entity"]
    for chunk in chunks:
        start, slot = len(words), chunk.name(*slot_keys)
        words += chunk.one("text", str).split()
        if slot and len(words) > start:
            spans.append(Span(start, len(words), slot))
        elif slot:
            source.repair(chunk.line, "span with no word", slot)
    text = "".join(chunk["text"] for chunk in chunks)
    return AnnotatedWords(query.line, words, spans, Facts(intent), text)
