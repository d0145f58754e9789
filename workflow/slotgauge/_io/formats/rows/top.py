"""TOP's bracketed parses. Every slot is a span, and the outermost intent is the utterance's.

[IN:GET_WEATHER rain in [SL:LOCATION Boston ] ]
"""

import re
from collections.abc import Iterator

from slotgauge._io.containers.records import Record
from slotgauge._io.decoding.entries import AnnotatedWords
from slotgauge._io.fields.roles import facts_of
from slotgauge._io.source import Source
from slotgauge._model.corpus import unspaced
from slotgauge._model.spans import Span

_PIECE = re.compile(r"\[(?P<kind>IN|SL):(?P<name>[^\s\]]+)|\]|[^\s\]]+", re.IGNORECASE)


def read(source: Source) -> Iterator[AnnotatedWords]:
    key = source.takes_labels_from(str(source.key))
    source.describe(f"the parse under {key!r}")
    for record in source.records:
        yield _entry(source, record, record.one(key, str))


def _entry(source: Source, record: Record, parse: str) -> AnnotatedWords:
    words: list[str] = []
    spans, intents = list[Span](), []
    open_brackets: list[tuple[str, str, int]] = []  # kind, name and first word
    for piece in _PIECE.finditer(parse):
        if piece["kind"]:
            open_brackets.append((piece["kind"].upper(), piece["name"], len(words)))
        elif piece[0] != "]":
            words.append(piece[0])
        elif not open_brackets:
            raise source.error(record.line, "a bracket is closed that was not opened. Mend it.")
        else:
            kind, name, start = open_brackets.pop()
            if not open_brackets:
                intents.append(name)
            elif kind == "IN":
                source.repair(record.line, "intent inside a slot, left out", name)
            else:  # of two on the same words, the outer closes last but comes first
                spans.insert(0, Span(start, len(words), name))
    if open_brackets or not intents:
        raise source.error(record.line, "expected a parse such as [IN:X a [SL:Y b ] ]. Mend it.")
    text = record.name(source.keys.get("text", "")) or ""
    if len(unspaced(text)) > 1.5 * len("".join(words)):
        problem = "the parse lacks the words outside its slots."
        raise source.error(record.line, f"{problem} Give the whole parse, not its decoupled form.")
    facts = facts_of(source, record)._replace(intent="#".join(intents))
    return AnnotatedWords(record.line, words, spans, facts, text)
