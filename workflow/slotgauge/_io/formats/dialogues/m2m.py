"""M2M dialogues, of which each user turn is an utterance.

[{"turns": [{"user_utterance": {"tokens": ["at", "6"],
             "slots": [{"start": 1, "exclusive_end": 2, "slot": "time"}]}}]}]
"""

from collections.abc import Iterator

from slotgauge._io.containers.records import Record, first_record
from slotgauge._io.decoding.bounds import without_overlap
from slotgauge._io.decoding.entries import Facts
from slotgauge._io.fields.label_fields import LabelField
from slotgauge._io.formats.dialogues.turns import span_of, turns
from slotgauge._io.source import Source
from slotgauge._model.corpus import Utterance


def recognises(source: Source) -> bool:
    return "turns" in first_record(source)


def read(source: Source) -> Iterator[Utterance]:
    span_key = source.key or "slots"
    source.field_read = LabelField(span_key, 1, key=span_key)
    for group, turn in turns(source):
        turn.pass_over("dialogue_state", "user_acts")
        said = turn.one("user_utterance", Record)
        words = tuple(said.many("tokens", str))
        spans = [span_of(slot) for slot in said.optional(span_key, Record)]
        intent = "#".join(turn.optional("user_intents", str)) or None
        kept = without_overlap(source, said.line, spans, len(words))
        facts = Facts(intent, group=group)
        yield facts.utterance(words, kept, said.line, said.name("text") or "")
