"""TOP's bracketed parses, of which the outermost slots are the spans. `rows` finds their column.

[IN:GET_WEATHER rain in [SL:LOCATION Boston ] ]
"""

import re
from collections.abc import Iterator

from slotgauge._io.containers.records import Record, records
from slotgauge._io.fields.label_fields import LabelField
from slotgauge._io.source import Source
from slotgauge._model.corpus import Utterance, unspaced
from slotgauge._model.spans import Span

_PIECE = re.compile(r"\[(?P<kind>IN|SL):(?P<name>[^\s\]]+)|\]|[^\s\]]+", re.IGNORECASE)


def read(source: Source) -> Iterator[Utterance]:
    key = str(source.key)
    source.field_read = LabelField(key, 1, key=key)
    source.describe(f"the parse under {key!r}")
    for record in records(source):
        yield _utterance(record, record.one(key, str))


def _utterance(record: Record, parse: str) -> Utterance:
    source = record.source
    words: list[str] = []
    spans, intents = [], []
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
            elif kind == "IN" or len(open_brackets) > 1:
                source.repair(record.line, "nested intent or slot, left out", name)
            elif start < len(words):
                spans.append(Span(start, len(words), name))
            else:
                source.repair(record.line, "span with no word", name)
    if open_brackets or not intents:
        raise source.error(record.line, "expected a parse such as [IN:X a [SL:Y b ] ]. Mend it.")
    text = record.name(source.keys.get("text", "")) or ""
    if len(unspaced(text)) > 1.5 * len("".join(words)):
        problem = "the parse lacks the words outside its slots."
        raise source.error(record.line, f"{problem} Give the whole parse, not its decoupled form.")
    facts = record.facts()._replace(intent="#".join(intents))
    return facts.utterance(tuple(words), spans, record.line, text)
