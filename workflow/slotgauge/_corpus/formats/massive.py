"""MASSIVE. Words come from `utt`, since `annot_utt` may add spaces around its brackets.

{"partition": "test", "intent": "alarm_set", "utt": "at five", "annot_utt": "at [time : five]"}
"""

import re
from collections.abc import Iterator

from slotgauge._corpus.model import Span, Utterance
from slotgauge._corpus.records import Record, first_record, records
from slotgauge._corpus.source import Source
from slotgauge._corpus.text import from_text

_ANNOTATION = re.compile(r"\[ *([^\[\]:]+?) *:([^\[\]]*)\]")


def recognises(source: Source) -> bool:
    return "annot_utt" in first_record(source)


def read(source: Source) -> Iterator[Utterance]:
    for record in records(source):
        text, spans = _text_and_spans(record)
        intent, split = record.name("intent"), record.name("partition")
        yield from from_text(source, record.line, text, spans, intent, split)


def _text_and_spans(record: Record) -> tuple[str, list[Span]]:
    annotated = record.one("annot_utt", str)
    plain = _ANNOTATION.sub(lambda match: match[2].strip(), annotated)
    text = record.name("utt") or plain
    if _squeezed(text) != _squeezed(plain):
        if any(plain.count(bracket) > text.count(bracket) for bracket in "[]"):
            problem = "annot_utt has a bracket that is not part of [slot : value]. Correct it."
            raise record.source.error(record.line, problem)
        record.source.repair(record.line, "annot_utt differs from utt", plain)
        text = plain
    offsets = [offset for offset, character in enumerate(text) if not character.isspace()]
    before, *rest = _ANNOTATION.split(annotated)
    seen, spans = len(_squeezed(before)), []
    for slot, value, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        covered = offsets[seen : seen + len(_squeezed(value))]
        spans.append(Span(covered[0], covered[-1] + 1, slot) if covered else Span(0, 0, slot))
        seen += len(_squeezed(value + after))
    return text, spans


def _squeezed(text: str) -> str:
    return "".join(text.split())
