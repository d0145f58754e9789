"""A list of words, and spans that count them.

{"tokens": ["to", "Boston"], "entity_mentions": [{"start": 1, "end": 2, "entity_type": "city"}]}
{"tokenized_text": ["to", "Boston"], "ner": [[1, 1, "city"]]}

Beside a text, spans may count either. `in_text` reads those records, and finds out which.
"""

from collections.abc import Iterator

from slotgauge._io.containers.records import Record
from slotgauge._io.decoding.countings import Convention
from slotgauge._io.decoding.entries import Entry
from slotgauge._io.fields.names import names_a_prediction, usual_roles
from slotgauge._io.fields.roles import facts_of, keys_for
from slotgauge._io.fields.span_shapes import items_in
from slotgauge._io.fields.statuses import annotated, is_null
from slotgauge._io.formats.spans.listed import Listing, entries
from slotgauge._io.source import Source

_KEYS_THAT_COUNT_WORDS = ("word_spans", "entity_mentions")
_GLINER_WORDS = "tokenized_text"  # GLiNER's spans include their last word


def recognises(source: Source) -> bool:
    first, word_key, key = source.first_record, key_of_words(source), _span_key(source)
    if word_key and not key:
        return _has_intents_alone(source, word_key)
    # GLiNER's `label` lists the slots to ask for, and is no list of tags.
    may_have_tags = not source.key and (word_key, key) != (_GLINER_WORDS, "ner")
    if not (word_key and key) or (may_have_tags and _has_tags(source)):
        return False
    has_text = first.keys_with(keys_for(source, "text", first), str)
    return not has_text or word_key == _GLINER_WORDS or bool(first.keys() & _KEYS_THAT_COUNT_WORDS)


def read(source: Source) -> Iterator[Entry]:
    word_key = key_of_words(source) or "tokens"
    span_key = _span_key(source) or source.key
    key = source.takes_labels_from(span_key or "spans")
    labels = f"spans of them from {key!r}" if span_key else "with no spans"
    source.describe(f"words from {word_key!r}, {labels}")
    records = annotated(source, [key] if span_key else [])
    listings = [_listing(source, record, word_key, key) for record in records]
    return entries(source, listings, Convention("words", includes_end=word_key == _GLINER_WORDS))


def key_of_words(source: Source) -> str | None:
    first = source.first_record
    lists = first.keys_with([*keys_for(source, "words", first), source.keys.get("text", "")], list)
    return next((key for key in lists if all(isinstance(word, str) for word in first[key])), None)


def _listing(source: Source, record: Record, word_key: str, key: str) -> Listing:
    is_absent = key not in record or (is_null(record[key]) and not source.options.is_prediction)
    items = [] if is_absent and not names_a_prediction(key) else [*items_in(source, record, key)]
    text = record.name(*keys_for(source, "text", record)) or ""
    return Listing(record, key, text, items, facts_of(source, record), record.many(word_key, str))


def _has_intents_alone(source: Source, word_key: str) -> bool:
    first = source.first_record
    intent_keys = keys_for(source, "intent", first)
    has_other_lists = {*first.keys_with(first, list)} - {word_key, *intent_keys}
    has_text = first.keys_with(keys_for(source, "text", first), str)
    may_have_labels = source.key or source.options.is_prediction or _has_tags(source)
    if has_text or may_have_labels or (has_other_lists and "intent" not in source.keys):
        return False
    return source.rows is None and any(key in first for key in intent_keys)


def _has_tags(source: Source) -> bool:
    filled = map(source.first_filled, usual_roles(source.first_record)["tags"])
    return any(isinstance(tags, str | list) and isinstance(tags[0], str | int) for tags in filled)


def _span_key(source: Source) -> str | None:
    """Return the first key that lists spans. A file with none may still have a key for them."""
    keys = [source.key] if source.key else usual_roles(source.first_record)["spans of words"]
    for key in keys:
        match source.first_filled(key):
            case [[int(), int(), str() | int()] | Record(), *_] | Record():
                return key
            case [[_, _, _] | [_, _, _, _] as span, *_] if any(str(n).isdecimal() for n in span):
                return key
            case None if key in _KEYS_THAT_COUNT_WORDS or key in ("entities", "spans", "ner"):
                return key
    return None
