"""A text, and spans of its characters, as in doccano's JSON Lines. `span_shapes` lists the others.

    {"text": "to Boston", "label": [[3, 9, "city"]]}
    {"text": "to Boston", "entities": [{"start_offset": 3, "end_offset": 9, "label": "city"}]}

A system may leave out the offsets, as language models do:

    {"text": "to Boston", "entities": [{"entity": "city", "value": "Boston"}]}
    {"text": "to Boston", "slots": {"city": "Boston"}}
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from slotgauge._io.containers.records import Record
from slotgauge._io.decoding.entries import Entry, Facts
from slotgauge._io.diagnostics import LabelField
from slotgauge._io.fields.names import names_a_prediction, usual_roles
from slotgauge._io.fields.roles import facts_of, keys_for
from slotgauge._io.fields.span_shapes import items_in, pieces_of
from slotgauge._io.fields.statuses import annotated, is_null
from slotgauge._io.fields.unread_span_fields import fields_of_spans
from slotgauge._io.formats.spans.in_words import key_of_words
from slotgauge._io.formats.spans.listed import Listing, entries
from slotgauge._io.source import Source
from slotgauge._model.spans import Extent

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


def read(source: Source) -> Iterator[Entry]:
    file_key, word_key = _span_key(source), key_of_words(source)
    source.diagnostics.field_read = LabelField(file_key or "label", 1, key=file_key)
    source.describe(f"spans from {file_key!r}" if file_key else "texts and intents, with no spans")
    keys = [source.key] if source.key else _usual_span_keys(source) if file_key else []
    listings = [_listing(source, one, file_key, word_key) for one in annotated(source, keys)]
    _refuse_rival_keys(source, listings, keys)
    if not (file_key or source.options.is_prediction) and source.rows is None:
        for text_key in keys_for(source, "text", source.first_record)[:1]:
            source.diagnostics.fields_unread += fields_of_spans(source, text_key)
    # `convert` writes these keys, and counts characters.
    is_converted = file_key == "label" and word_key == "words"
    return entries(source, listings, is_stated=is_converted)


def _listing(source: Source, record: Record, file_key: str | None, word_key: str | None) -> Listing:
    if isinstance(record.get(_POLYAI_TEXT), Record):
        text = record.one(_POLYAI_TEXT, Record).one("text", str)
    else:
        keys = keys_for(source, "text", record)
        text = record.one(next(iter([*record.keys_with(keys, str), *keys]), "text"), str)
    key = _key_in(source, record, file_key)
    # doccano always writes its key. Other tools leave theirs out where there are no spans.
    may_be_absent = file_key is None or (key != "label" and not names_a_prediction(key))
    is_absent = record.get(key) == "" or is_null(record.get(key))
    is_empty = is_absent and (may_be_absent or (key in record and not source.options.is_prediction))
    items = [] if is_empty else list(items_in(source, record, key))
    record.mark_read(key)
    if record.get("answer") == "accept":
        record.mark_read("answer")
    if word_key and word_key in source.keys.values():
        record.mark_read(word_key)
    record.pass_over(*_NOT_LABELS)
    listed = record.get(word_key or "words")
    words = listed if isinstance(listed, list) and {*map(type, listed)} == {str} else ()
    return Listing(record, key, text, items, facts_with_cats(source, record), words)


def _refuse_rival_keys(source: Source, listings: Sequence[Listing], keys: Sequence[str]) -> None:
    """doccano, whose export has `Comments`, keeps imported labels beside those that were edited."""
    if len(keys) < 2 or source.options.is_prediction or "Comments" in source.first_record:
        return
    for one in listings:
        own = _extents(source, [item.given for item in one.items])
        for other in one.record.keys_with(keys, list):
            if other != one.key and _extents(source, one.record[other]) - own:
                problem = f"{one.key!r} and {other!r} both hold spans. Name one, as in"
                raise one.record.error(f"{problem} {source.options.with_key('labels', one.key)}.")


def _extents(source: Source, items: Iterable[object]) -> set[Extent]:
    extents = set()
    for item in items:
        match item:
            case [int(start), int(end), str() | int()]:
                extents.add((start, end))
            case Record():
                extents.update(pieces_of(source, item))
    return extents


def facts_with_cats(source: Source, record: Record) -> Facts:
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
    keys = _usual_span_keys(source)
    filled = [key for key in keys if isinstance(source.first_filled(key), list | dict)]
    return source.key or next(
        iter(filled + source.first_record.keys_with(keys, (list, dict))), None
    )


def _usual_span_keys(source: Source) -> list[str]:
    roles = usual_roles(dict.fromkeys(chain.from_iterable(source.records)))
    keys = roles["spans"] + (roles["spans of words"] if key_of_words(source) else [])
    return [key for key in dict.fromkeys(keys) if key != source.keys.get("intent")]


def _key_in(source: Source, record: Record, file_key: str | None) -> str:
    """Exports that were joined may differ in their key. A prediction has one, to mix no systems."""
    if file_key and (file_key in record or source.key or source.options.is_prediction):
        return file_key
    keys = record.keys_with(usual_roles(record)["spans"], (list, dict))
    return next(iter(keys), file_key or "spans")
