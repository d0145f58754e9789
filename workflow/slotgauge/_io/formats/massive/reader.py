"""MASSIVE. Words come from `utt`, since `annot_utt` may add spaces around its brackets.

{"partition": "test", "intent": "alarm_set", "utt": "at five", "annot_utt": "at [time : five]"}
"""

import re
from collections.abc import Iterator

from slotgauge._io.containers.records import Record
from slotgauge._io.decoding.entries import AnnotatedText
from slotgauge._io.decoding.places import InRecord
from slotgauge._io.decoding.text import visible_offsets
from slotgauge._io.fields.roles import facts_of
from slotgauge._io.source import Source
from slotgauge._model.corpus import unspaced
from slotgauge._model.spans import Span

_ANNOTATION = re.compile(r"\[(?P<slot>[^\[\]:]+):(?P<value>[^\[\]]*)\]")


def recognises(source: Source) -> bool:
    first = source.first_record
    return "annot_utt" in first or ("utt" in first and isinstance(first.get(source.key or ""), str))


def read(source: Source) -> Iterator[AnnotatedText]:
    key = source.takes_labels_from(source.key or "annot_utt")
    for record in source.records:
        record.pass_over("slot_method", "judgments")
        annotated = record.one(key, str)
        text = _text(source, record, key, annotated)
        spans, place = list(_spans(annotated, text)), InRecord(record, key, "brackets")
        yield AnnotatedText(record.line, text, spans, facts_of(source, record), place)


def _text(source: Source, record: Record, key: str, annotated: str) -> str:
    plain = _ANNOTATION.sub(lambda match: match["value"].strip(), annotated)
    text = record.name("utt") or plain
    if unspaced(text) == unspaced(plain):
        return text
    if any(plain.count(bracket) > text.count(bracket) for bracket in "[]"):
        problem = f"{key} has a bracket that is not part of [slot : value]. Correct it."
        raise record.error(problem)
    source.repair(record.line, "annot_utt differs from utt", plain)
    return plain


def _spans(annotated: str, text: str) -> Iterator[Span]:
    """The two differ in their spaces, so places are found by counting the other characters."""
    offsets = visible_offsets(text)
    characters_before, position = 0, 0
    for match in _ANNOTATION.finditer(annotated):
        characters_before += len(unspaced(annotated[position : match.start()]))
        length, slot = len(unspaced(match["value"])), match["slot"].strip(" ")
        covered = offsets[characters_before : characters_before + length]
        yield Span(covered[0], covered[-1] + 1, slot) if covered else Span(0, 0, slot)
        characters_before, position = characters_before + length, match.end()
