"""One of Rasa's examples: `to [Boston](city)` or `[LA]{"entity": "city"}`."""

import json
import re

from slotgauge._io.containers.records import Record
from slotgauge._io.decoding.entries import AnnotatedText, Facts
from slotgauge._io.fields.span_shapes import rasa_slot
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


def annotated_text(source: Source, line: int, example: str, intent: str) -> AnnotatedText:
    if decodes_escapes(source):
        example = ESCAPE.sub(lambda escape: unescaped(escape[0]), example)
    spans, markup_before = [], 0
    for match in ANNOTATION.finditer(example):
        start = match.start() - markup_before
        slots = [match["slot"].strip()] if match["slot"] else _slots(source, line, match["json"])
        spans += [Span(start, start + len(match["text"]), slot) for slot in slots]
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
    return AnnotatedText(line, text, spans, Facts(intent))


def decodes_escapes(source: Source) -> bool:
    """Rasa does so in a YAML file that is all ASCII."""
    return source.path.suffix != ".md" and source.text.isascii()


def unescaped(escape: str) -> str:
    try:
        halves = escape.encode().decode("raw_unicode_escape")
    except UnicodeError:
        return escape
    return halves.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _slots(source: Source, line: int, annotation: str) -> list[str]:
    try:
        entities = json.loads(annotation if annotation[0] == "[" else f"[{annotation}]")
        return [rasa_slot(Record.at(source, line, entity)) for entity in entities]
    except (ValueError, TypeError, RecursionError) as error:
        problem = f'{annotation:.60} is not valid JSON. Write it as {{"entity": "city"}}.'
        raise source.error(line, problem) from error
