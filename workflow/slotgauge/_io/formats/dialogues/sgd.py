"""Schema-Guided Dialogue and MultiWOZ 2.2, of which each user turn is an utterance.

[{"dialogue_id": "1_00000", "turns": [{"speaker": "USER", "utterance": "to Boston",
  "frames": [{"slots": [{"slot": "city", "start": 3, "exclusive_end": 9}]}]}]}]
"""

from collections.abc import Iterator

from slotgauge._io.containers.records import Record
from slotgauge._io.decoding.entries import AnnotatedText, Facts
from slotgauge._io.decoding.offsets import conventions_of
from slotgauge._io.decoding.quotes import MarkedText, Quoted
from slotgauge._io.formats.dialogues.turns import span_of, turns
from slotgauge._io.source import Source
from slotgauge._model.spans import Span


def recognises(source: Source) -> bool:
    match source.first_record:
        case {"turns": [{"frames": _, "utterance": _}, *_]}:
            return True
    return False


def read(source: Source) -> Iterator[AnnotatedText]:
    key = source.takes_labels_from(source.key or "slots")
    texts, facts = [], []
    for group, turn in turns(source):
        text, frames = turn.one("utterance", str), turn.many("frames", Record)
        spans = [span for frame in frames for span in _spans(source, frame, key)]
        states = [frame.one("state", Record) for frame in frames if frame.get("state")]
        intents = {state.name("active_intent") or "NONE" for state in states} - {"NONE"}
        for part in (*frames, *states):
            part.pass_over("actions", "slot_values", "service_call", "service_results")
        speaker = turn.one("speaker", str).strip().upper()
        if speaker not in ("USER", "SYSTEM"):
            raise source.error(turn.line, f"the speaker is {speaker!r}. Write USER or SYSTEM.")
        if speaker == "USER":
            texts.append(MarkedText(turn.line, text, list(map(Quoted, spans))))
            facts.append(Facts("#".join(sorted(intents)) or None, group=group))
        elif spans:
            source.repair(turn.line, "system turn with spans, left out", text)
    conventions = conventions_of(source, texts, is_stated=True)
    for marked, convention, its_facts in zip(texts, conventions, facts, strict=True):
        spans = marked.counting(convention).spans(marked.spans)
        yield AnnotatedText(marked.line, marked.text, spans, its_facts)


def _spans(source: Source, frame: Record, key: str) -> Iterator[Span]:
    for slot in frame.optional(key, Record):
        if "start" in slot:
            yield span_of(slot)
        else:  # it is copied from an earlier turn
            source.repair(
                slot.line, "value that is not in the text, left out", slot.one("slot", str)
            )
