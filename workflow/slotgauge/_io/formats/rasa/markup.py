"""One of Rasa's examples: `to [Boston](city)` or `[LA]{"entity": "city"}`."""

import json
import re
from collections.abc import Sequence
from typing import Any

from slotgauge._io.containers.file import File
from slotgauge._io.containers.records import Record
from slotgauge._io.decoding.entries import AnnotatedText, Facts
from slotgauge._io.decoding.places import InExample
from slotgauge._io.fields.span_shapes import canonical_value, rasa_slot
from slotgauge._io.formats.rasa.escapes import decoded
from slotgauge._io.limits import MAX_UTTERANCE_WORDS
from slotgauge._io.source import Source
from slotgauge._model.spans import Span

Entity = dict[str, Any]

# As in Rasa, each part runs up to the first bracket that could close it.
ANNOTATION = re.compile(
    r"\[(?P<text>[^\]]++)\]"
    r"(?:\((?P<slot>[^:)]++)(?P<synonym>:[^)]++)?\)|(?P<json>\{[^}]++\}|\[[^\]\n]*+\]))"
)
_OBJECT = re.compile(r"\{[^}]++\}")
_LABEL_OPENS = re.compile(r"\][({]")
_NOT_CLOSED = re.compile(r"\](?:\([^)]*+|\{[^}]*+)\Z")
_NEAR_MISS = re.compile(
    r"\[[^\[\]]*+\](?: +\(\w[\w.:-]*\)| +\{ *\"entity|\([^()]*+\)|\{[^{}]*+\})|\([^()]+\)\[\w+\]"
    r"|\]\(\w[\w.:-]*\)|\]\{ *\"entity"
)
_REMEDY = "Write [words](slot), or [words]{...} with JSON."


def annotated_text(source: Source, line: int, intent: str, place: InExample) -> AnnotatedText:
    example = decoded(source.file, place.written)
    source.file.require_at_most(
        MAX_UTTERANCE_WORDS, example.count("["), "brackets in one example", line
    )
    text, annotations = without_markup(example)
    spans = []
    for start, annotation in annotations:
        its_spans = spans_of_annotation(source.file, line, annotation, start)
        _check(source, line, annotation, its_spans, text)
        spans += its_spans
    if "]" in text and _NOT_CLOSED.search(text):
        raise source.error(line, f"an annotation is not closed. {_REMEDY}")
    if "]" in text and (near_miss := _NEAR_MISS.search(text)):
        source.warn(
            line,
            f"Rasa reads {near_miss[0]!r:.60} as plain words. Write [words](slot), with no space.",
        )
    return AnnotatedText(line, text, spans, Facts(intent), place)


def without_markup(example: str) -> tuple[str, list[tuple[int, re.Match[str]]]]:
    """Return the example's text, and each annotation after its start in that text."""
    annotations, markup_before = [], 0
    for match in ANNOTATION.finditer(example):
        annotations.append((match.start() - markup_before, match))
        markup_before += len(match[0]) - len(match["text"])
    return ANNOTATION.sub(r"\g<text>", example) if annotations else example, annotations


def entities_of(annotation: re.Match[str]) -> list[Entity]:
    """Return what follows the brackets, as JSON's objects. Several may label the same words."""
    if annotation["slot"]:
        synonym = {"value": annotation["synonym"][1:]} if annotation["synonym"] else {}
        return [{"entity": annotation["slot"].strip(), **synonym}]
    return [json.loads(written) for written in _OBJECT.findall(annotation["json"])]


def spans_of_annotation(file: File, line: int, annotation: re.Match[str], start: int) -> list[Span]:
    try:
        entities = [Record.at(file, line, entity) for entity in entities_of(annotation)]
    except (ValueError, RecursionError) as error:
        problem = f"{annotation['json']:.60} is not valid JSON, as far as the first }}."
        raise file.error(line, f'{problem} Write it as {{"entity": "city"}}.') from error
    for entity in entities:
        _require_kinds(entity)
    end = start + len(annotation["text"])
    return [Span(start, end, rasa_slot(one), value=canonical_value(one)) for one in entities]


def label_for(entities: Sequence[Entity], may_be_short: bool = True) -> str:
    """Return what follows the brackets: `(city)` if that can say it all, and otherwise JSON."""
    match entities:
        case [{"entity": slot, **rest}] if may_be_short and not rest and is_short(slot):
            return f"({slot})"
        case [entity]:
            return _as_json(entity, "}")
    return "[" + ", ".join(_as_json(entity, "}]") for entity in entities) + "]"


def is_short(slot: str, value: str = "") -> bool:
    """Whether they can be written as `(slot:value)`."""
    return not re.search(r"[:()\]\n]", slot) and not re.search(r"[)\]\n]", value)


def _as_json(entity: Entity, closing: str) -> str:
    """Rasa takes a closing bracket for the end even inside a string, unless it is escaped."""
    inside = json.dumps(entity, ensure_ascii=False)[1:-1]
    return "{" + inside.translate({ord(c): f"\\u{ord(c):04x}" for c in closing}) + "}"


def _require_kinds(entity: Record) -> None:
    for key in entity.keys() & {"role", "group", "value"}:
        if type(entity[key]) not in ((str, int, float) if key == "value" else (str,)):
            problem = f"Rasa refuses {json.dumps(entity[key]):.40} as an entity's {key}."
            raise entity.error(f"{problem} Put it in quotes, or leave it out.")


def _check(
    source: Source, line: int, annotation: re.Match[str], spans: Sequence[Span], text: str
) -> None:
    """Rasa reads each of these without complaint, but not as it was meant."""
    slot, words = annotation["slot"] or "", annotation["text"]
    if _LABEL_OPENS.search(slot + (annotation["synonym"] or "")):
        raise source.error(line, f"an annotation is not closed. {_REMEDY}")
    if words.count("[") and _LABEL_OPENS.search(text):
        problem = "Rasa cannot read one annotation inside another. Keep one of them."
        raise source.error(line, problem)
    if words.count("["):
        source.warn(line, f"Rasa reads {words!r:.60} as one entity. Close or remove the first [.")
    if not spans:
        source.repair(line, "brackets with no entity, left out as Rasa does", annotation[0])
    if slot != slot.strip():
        source.repair(line, "stray whitespace", slot.strip())
