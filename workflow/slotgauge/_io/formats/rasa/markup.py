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
from slotgauge._io.source import Source
from slotgauge._model.spans import Span

ANNOTATION = re.compile(
    r"\[(?P<text>[^\[\]]+)\]"
    r"(?:\((?P<slot>[^:()]+)(?P<synonym>:[^)]*)?\)|(?P<json>\{[^{}]*\}|\[\s*\{[^\[\]]*\}\s*\]))"
)
ESCAPE = re.compile(
    r"\\u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w|\\u[0-9a-fA-F]{4}|\\U000[0-9a-fA-F]{5}"
)
_NEAR_MISS = re.compile(r"\[[^\[\]]+\] +(?:\(\w[\w.:-]*\)|\{ *\"entity)|\([^()]+\)\[\w+\]")


def annotated_text(source: Source, line: int, intent: str, place: InExample) -> AnnotatedText:
    example = place.written
    if decodes_escapes(source.file):
        example = ESCAPE.sub(lambda escape: unescaped(escape[0]), example)
    spans, markup_before = [], 0
    for match in ANNOTATION.finditer(example):
        start = match.start() - markup_before
        spans += spans_of_annotation(source.file, line, match, start)
        markup_before += len(match[0]) - len(match["text"])
    text = ANNOTATION.sub(r"\g<text>", example)
    if re.search(r"\][({]", text):
        problem = "an annotation is not closed. Write [words](slot), or [words]{...} with JSON."
        raise source.error(line, problem)
    if near_miss := _NEAR_MISS.search(text):
        source.warn(
            line,
            f"Rasa reads {near_miss[0]!r:.60} as plain words. Write [words](slot), with no space.",
        )
    return AnnotatedText(line, text, spans, Facts(intent), place)


def decodes_escapes(file: File) -> bool:
    """Rasa does so in a YAML file that is all ASCII."""
    return file.path.suffix != ".md" and file.text.isascii()


def unescaped(escape: str) -> str:
    try:
        halves = escape.encode().decode("raw_unicode_escape")
    except UnicodeError:
        return escape
    return halves.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def entities_of(annotation: re.Match[str]) -> list[Any]:
    """Return what follows the brackets, as JSON's objects. Several may label the same words."""
    if annotation["slot"]:
        synonym = {"value": annotation["synonym"][1:]} if annotation["synonym"] else {}
        return [{"entity": annotation["slot"].strip(), **synonym}]
    given = json.loads(annotation["json"])
    return given if isinstance(given, list) else [given]


def label_for(entities: Sequence[dict[str, Any]], may_be_short: bool = True) -> str:
    """Return what follows the brackets: `(city)` if that can say it all, and otherwise JSON."""
    match entities:
        case [{"entity": slot, **rest}] if may_be_short and not rest and not set(slot) & set(":()"):
            return f"({slot})"
    return json.dumps(entities[0] if len(entities) == 1 else entities, ensure_ascii=False)


def spans_of_annotation(file: File, line: int, annotation: re.Match[str], start: int) -> list[Span]:
    try:
        entities = [Record.at(file, line, entity) for entity in entities_of(annotation)]
    except (ValueError, TypeError, RecursionError) as error:
        problem = f'{annotation["json"]:.60} is not valid JSON. Write it as {{"entity": "city"}}.'
        raise file.error(line, problem) from error
    end = start + len(annotation["text"])
    return [Span(start, end, rasa_slot(one), value=canonical_value(one)) for one in entities]
