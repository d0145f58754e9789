"""A text, and spans of its characters, as in doccano's JSON Lines. `span_shapes` lists the others.

    {"text": "to Boston", "label": [[3, 9, "city"]]}
    {"text": "to Boston", "entities": [{"start_offset": 3, "end_offset": 9, "label": "city"}]}

A system may leave out the offsets, as language models do:

    {"text": "to Boston", "entities": [{"entity": "city", "value": "Boston"}]}
    {"text": "to Boston", "slots": {"city": "Boston"}}
"""

import re
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from slotgauge._io.containers.records import Record
from slotgauge._io.decoding.entries import AnnotatedText, Facts, UnplacedValue
from slotgauge._io.decoding.places import InRecord
from slotgauge._io.decoding.quotes import Quoted, counting_for, likeliest_counting
from slotgauge._io.diagnostics import LabelField
from slotgauge._io.fields.names import names_a_prediction, usual_roles
from slotgauge._io.fields.roles import VALUES_KEY, facts_of, keys_for, with_values
from slotgauge._io.fields.span_shapes import labels_in
from slotgauge._io.source import Source
from slotgauge._model.corpus import unspaced

_POLYAI_TEXT = "userInput"  # it holds the text under `text`
_NOT_LABELS = ("relations", "Comments", "comments", "response_selector", "text_tokens", "context")
_DSTC8_TURN = re.compile(r"(?P<dialogue>\d+_\d{5})\d+")


def recognises(source: Source) -> bool:
    first, key = source.first_record, _span_key(source)
    has_text = first.keys_with(keys_for(source, "text", first), str) or _POLYAI_TEXT in first
    has_spans = key is not None and any(key in record for record in source.records)
    may_have_intents_alone = not (source.key or source.options.is_prediction)
    return bool(has_text) and (
        has_spans
        or (may_have_intents_alone and any(facts_of(source, r).intent for r in source.records))
    )


def read(source: Source) -> Iterator[AnnotatedText]:
    file_key = _span_key(source)
    source.diagnostics.field_read = LabelField(file_key or "label", 1, key=file_key)
    source.describe(f"spans from {file_key!r}" if file_key else "texts and intents, with no spans")
    found = [_found(source, one, file_key) for one in source.records if _is_accepted(source, one)]
    usual_way = likeliest_counting((one.text, one.spans) for one in found)
    for record, key, text, quoted, values in found:
        counting = counting_for(source, record.line, text, quoted, usual_way)
        facts, place = _facts(source, record), InRecord(record, key, "spans", counting)
        words = _own_words(record, text)
        entry = AnnotatedText(
            record.line, text, counting.spans(quoted), facts, place, values, words
        )
        yield with_values(source, entry, record.get(VALUES_KEY))


class _Found(NamedTuple):
    record: Record
    key: str
    text: str
    spans: list[Quoted]
    values: list[UnplacedValue]


def _found(source: Source, record: Record, file_key: str | None) -> _Found:
    if isinstance(record.get(_POLYAI_TEXT), Record):
        text = record.one(_POLYAI_TEXT, Record).one("text", str)
    else:
        keys = keys_for(source, "text", record)
        text = record.one(next(iter([*record.keys_with(keys, str), *keys]), "text"), str)
    key = _key_in(source, record, file_key)
    # doccano always writes its key. Other tools leave theirs out where there are no spans.
    may_be_absent = file_key is None or (key != "label" and not names_a_prediction(key))
    is_absent = may_be_absent and record.get(key) in (None, "")
    labels = [] if is_absent else list(labels_in(source, record, key))
    record.mark_read(key)
    record.pass_over(*_NOT_LABELS, VALUES_KEY)
    spans = [label for label in labels if isinstance(label, Quoted)]
    return _Found(
        record, key, text, spans, [label for label in labels if isinstance(label, UnplacedValue)]
    )


def _own_words(record: Record, text: str) -> list[str]:
    """Return the record's `words`, if they spell its text."""
    words = record.get("words")
    if not (isinstance(words, list) and all(isinstance(w, str) and w.strip() for w in words)):
        return []
    return record.one("words", list) if unspaced("".join(words)) == unspaced(text) else []


def _is_accepted(source: Source, record: Record) -> bool:
    """Prodigy keeps what its annotator rejected or skipped, too."""
    if record.get("answer") not in ("reject", "ignore") or source.options.is_prediction:
        record.mark_read(*(["answer"] if record.get("answer") == "accept" else []))
        return True
    source.repair(record.line, "rejected or ignored answer, left out", record["answer"])
    record.pass_over(*record)
    return False


def _facts(source: Source, record: Record) -> Facts:
    facts = facts_of(source, record)
    match record.get("cats"):
        case [_, *_] as names:
            facts = facts._replace(intent="#".join(sorted(map(str, names))))
        case dict(scores) if chosen := sorted(name for name in scores if scores[name] == 1):
            facts = facts._replace(intent="#".join(chosen))
    record.mark_read("cats")
    turn = _DSTC8_TURN.fullmatch(facts.id or "") if _POLYAI_TEXT in record else None
    return facts._replace(group=turn["dialogue"]) if turn else facts


def _span_key(source: Source) -> str | None:
    """Return the first usual key that has spans anywhere in the file, or else that is there."""
    usual = usual_roles(dict.fromkeys(chain.from_iterable(source.records)))["spans"]
    keys = [key for key in usual if key != source.keys.get("intent")]
    filled = [key for key in keys if isinstance(source.first_filled(key), list | dict)]
    return source.key or next(
        iter(filled + source.first_record.keys_with(keys, (list, dict))), None
    )


def _key_in(source: Source, record: Record, file_key: str | None) -> str:
    """Exports that were joined may differ in their key. A prediction has one, to mix no systems."""
    if file_key and (file_key in record or source.key or source.options.is_prediction):
        return file_key
    keys = record.keys_with(usual_roles(record)["spans"], (list, dict))
    return next(iter(keys), file_key or "spans")
