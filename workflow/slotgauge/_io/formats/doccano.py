"""A text, and spans of its characters, as in doccano's JSON Lines. `span_shapes` lists the others.

    {"text": "to Boston", "label": [[3, 9, "city"]]}
    {"text": "to Boston", "entities": [{"start_offset": 3, "end_offset": 9, "label": "city"}]}

A system may leave out the offsets, as language models do:

    {"text": "to Boston", "entities": [{"entity": "city", "value": "Boston"}]}
    {"text": "to Boston", "slots": {"city": "Boston"}}
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from slotgauge._io.containers.records import Record, first_filled, first_record, records
from slotgauge._io.decoding.entries import AnnotatedText, Facts, Value
from slotgauge._io.decoding.places import InRecord
from slotgauge._io.decoding.quotes import Quoted, counting_for, likeliest_counting
from slotgauge._io.fields.label_fields import LabelField, names_a_prediction
from slotgauge._io.fields.label_names import LabelNames
from slotgauge._io.fields.span_shapes import labels_in
from slotgauge._io.source import Source
from slotgauge._model.spans import OUTSIDE, Span

_TEXT_KEYS = ("text", "data", "sentence", "utterance", "input", "content")
_POLYAI_TEXT = "userInput"  # it holds the text under `text`
_SPAN_KEYS = ("label", "entities", "labels", "annotations", "spans", "slots")
_NOT_LABELS = ("relations", "Comments", "comments", "response_selector", "text_tokens", "context")
_DSTC8_TURN = re.compile(r"(?P<dialogue>\d+_\d{5})\d+")


def recognises(source: Source) -> bool:
    first = first_record(source)
    has_text = first.keys_with(first.keys_for("text", *_TEXT_KEYS), str) or _POLYAI_TEXT in first
    key = _span_key(source)
    has_spans = key is not None and any(key in record for record in records(source))
    has_intents = not (source.key or source.is_prediction) and any(
        r.facts().intent for r in records(source)
    )
    return bool(has_text) and (has_spans or has_intents)


def read(source: Source) -> Iterator[AnnotatedText]:
    file_key, names = _span_key(source), LabelNames(source)
    source.field_read = LabelField(file_key or "label", 1, key=file_key)
    source.describe(f"spans from {file_key!r}" if file_key else "texts and intents, with no spans")
    found = [_found(record, file_key) for record in records(source) if _is_accepted(record)]
    usual_way = likeliest_counting((one.text, one.spans) for one in found)
    for record, key, text, quoted, values in found:
        counting = counting_for(source, record.line, text, quoted, usual_way)
        spans = counting.spans(quoted)
        if source.is_prediction:
            spans = _pieces_joined(text, _with_names(names, record.line, spans, source))
        entry = AnnotatedText(record.line, text, spans, _facts(record), values)
        source.keep(entry, InRecord(record, key, "spans", counting))
        yield entry


class _Found(NamedTuple):
    record: Record
    key: str
    text: str
    spans: list[Quoted]
    values: list[Value]


def _found(record: Record, file_key: str | None) -> _Found:
    if isinstance(record.get(_POLYAI_TEXT), Record):
        text = record.one(_POLYAI_TEXT, Record).one("text", str)
    else:
        keys = record.keys_for("text", *_TEXT_KEYS)
        text = record.one(next(iter(record.keys_with(keys, str)), keys[0]), str)
    key = _key_in(record, file_key)
    # doccano always writes its key. Other tools leave theirs out where there are no spans.
    may_be_absent = file_key is None or (key != "label" and not names_a_prediction(key))
    labels = [] if may_be_absent and record.get(key) in (None, "") else list(labels_in(record, key))
    record.mark_read(key)
    record.pass_over(*_NOT_LABELS)
    spans = [label for label in labels if isinstance(label, Quoted)]
    return _Found(record, key, text, spans, [label for label in labels if isinstance(label, Value)])


def _is_accepted(record: Record) -> bool:
    """Prodigy keeps what its annotator rejected or skipped, too."""
    if record.get("answer") not in ("reject", "ignore") or record.source.is_prediction:
        record.mark_read(*(["answer"] if record.get("answer") == "accept" else []))
        return True
    record.source.repair(record.line, "rejected or ignored answer, left out", record["answer"])
    record.pass_over(*record)
    return False


def _facts(record: Record) -> Facts:
    facts = record.facts()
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
    keys = [key for key in _SPAN_KEYS if key != source.keys.get("intent")]
    filled = [key for key in keys if isinstance(first_filled(source, key), list | dict)]
    return source.key or next(
        iter(filled + first_record(source).keys_with(keys, (list, dict))), None
    )


def _key_in(record: Record, file_key: str | None) -> str:
    """Exports that were joined may differ in their key. A prediction has one, to mix no systems."""
    source = record.source
    if file_key and (file_key in record or source.key or source.is_prediction):
        return file_key
    return next(iter(record.keys_with(_SPAN_KEYS, (list, dict))), file_key or "spans")


def _with_names(names: LabelNames, line: int, spans: Sequence[Span], source: Source) -> list[Span]:
    """Name the slots that a model gives as `LABEL_3`, unless the reference has them so too."""
    named = []
    for span in spans:
        is_numbered = re.fullmatch(r"(?:LABEL|label)_\d+", span.slot)
        if is_numbered and span.slot not in source.reference_slots:
            [slot] = names.named([span.slot.upper()], line)
            named += [] if slot == OUTSIDE else [span._replace(slot=slot)]
        else:
            named.append(span)
    return named


def _pieces_joined(text: str, spans: Sequence[Span]) -> list[Span]:
    """A Hugging Face pipeline gives each piece of a span with its tag, such as `I-city`."""
    if not all(span.slot.startswith(("B-", "I-")) for span in spans):
        return list(spans)
    joined: list[Span] = []
    for start, end, tag in sorted(spans):
        last = joined[-1] if joined and joined[-1].slot == tag[2:] else None
        gap = text[last.end : start] if last else None
        is_inside_a_word = gap == "" and text[start - 1 : start + 1].isalnum()
        if last and (is_inside_a_word or (tag[0] == "I" and not str(gap).strip())):
            joined[-1] = last._replace(end=end)
        else:
            joined.append(Span(start, end, tag[2:]))
    return joined
