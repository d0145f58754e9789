"""M2M dialogues, of which each user turn is an utterance.

[{"turns": [{"user_utterance": {"tokens": ["at", "6"],
             "slots": [{"start": 1, "exclusive_end": 2, "slot": "time"}]}}]}]
"""

from collections.abc import Iterator

from slotgauge._io.containers.records import Record
from slotgauge._io.decoding.entries import AnnotatedWords, Facts
from slotgauge._io.formats.dialogues.turns import span_of, turns
from slotgauge._io.source import Source


def recognises(source: Source) -> bool:
    return "turns" in source.first_record


def read(source: Source) -> Iterator[AnnotatedWords]:
    span_key = source.takes_labels_from(source.key or "slots")
    for group, turn in turns(source):
        turn.pass_over("dialogue_state", "user_acts")
        said = turn.one("user_utterance", Record)
        words = tuple(said.many("tokens", str))
        spans = [span_of(slot) for slot in said.optional(span_key, Record)]
        intent = "#".join(turn.optional("user_intents", str)) or None
        text = said.name("text") or ""
        yield AnnotatedWords(said.line, words, spans, Facts(intent, group=group), text)
