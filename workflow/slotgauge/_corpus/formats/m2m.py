"""M2M dialogues, of which each user turn is an utterance.

[{"turns": [{"user_utterance": {"tokens": ["at", "6"],
             "slots": [{"start": 1, "exclusive_end": 2, "slot": "time"}]}}]}]
"""

from collections.abc import Iterator

from slotgauge._corpus.model import Span, Utterance
from slotgauge._corpus.records import Record, first_record, records
from slotgauge._corpus.source import Source
from slotgauge._corpus.spans import without_overlap


def recognises(source: Source) -> bool:
    return "turns" in first_record(source)


def read(source: Source) -> Iterator[Utterance]:
    for dialogue in records(source):
        for turn in dialogue.many("turns", Record):
            said = turn.one("user_utterance", Record)
            words = tuple(said.many("tokens", str))
            spans = [
                Span(slot.one("start", int), slot.one("exclusive_end", int), slot.one("slot", str))
                for slot in said.optional("slots", Record)
            ]
            intent = "#".join(turn.optional("user_intents", str)) or None
            kept = without_overlap(source, said.line, spans, len(words))
            yield Utterance(words, kept, intent, line=said.line)
