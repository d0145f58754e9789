"""Hugging Face token lists, in JSON Lines or Parquet. Tags are names or numbers.

{"tokens": ["to", "Boston"], "ner_tags": [0, 1]}

A system may also give its tags as one string, and its words as a text with spaces between them.
"""

from collections.abc import Iterator, Sequence

from slotgauge._io.containers.records import Record
from slotgauge._io.decoding.entries import AnnotatedWords
from slotgauge._io.decoding.label_names import LabelNames
from slotgauge._io.decoding.places import InRecord
from slotgauge._io.decoding.schemes import TagRow, decode
from slotgauge._io.fields.names import usual_roles
from slotgauge._io.fields.roles import VALUES_KEY, facts_of, keys_for, with_values
from slotgauge._io.fields.statuses import (
    MISSING_TAG,
    PARTLY_ANNOTATED,
    annotated,
    is_null,
    leave_out,
)
from slotgauge._io.fields.unread_keys import is_a_string_of_tags
from slotgauge._io.source import Source
from slotgauge._model.spans import OUTSIDE


def recognises(source: Source) -> bool:
    if not source.key:
        # Beside a text, lists that are all empty may as well be of spans.
        keys = [
            key for key in _tag_keys(source) if source.first_filled(key) or not _text_key(source)
        ]
        return bool(_word_key(source) and keys)
    tags = source.first_filled(_tag_keys(source)[0])
    is_tags = _is_flat_list(tags) or (isinstance(tags, str) and source.rows is not None)
    has_words = _word_key(source) or _text_key(source)
    return bool(tags and has_words) and (is_tags or is_a_string_of_tags(tags))


def read(source: Source) -> Iterator[AnnotatedWords]:
    text_key, tag_keys = _text_key(source), _tag_keys(source) or ["ner_tags"]
    word_key = _word_key(source) or (text_key if source.key else None) or "tokens"
    source.takes_labels_from("+".join(tag_keys))
    source.describe(f"words from {word_key!r}, tags from {' and '.join(map(repr, tag_keys))}")
    names, rows = LabelNames(source), []
    records = list(_fully_tagged(source, list(annotated(source, tag_keys)), tag_keys))
    for record in records:
        words = _items(source, record, word_key, str)
        layers = [_tags(source, record, key, names) for key in tag_keys]
        if isinstance(record[word_key], str):
            words = words_for(record[word_key], len(layers[0]))
        lines, text = [record.line] * max(len(words), 1), record.name(text_key or "") or ""
        place = InRecord(record, tag_keys[0], "tags", further_keys=tag_keys[1:])
        rows.append(TagRow(words, layers, lines, facts_of(source, record), text, place))
        record.pass_over(VALUES_KEY)
    for record, entry in zip(records, decode(source, rows), strict=True):
        yield with_values(source, entry, record.get(VALUES_KEY))


def words_for(text: str, tags: int) -> list[str]:
    """Some corpora cut at each space alone, so that a line break or nothing at all is a word."""
    return text.split(" ") if len(text.split()) != tags == text.count(" ") + 1 else text.split()


def _fully_tagged(
    source: Source, records: Sequence[Record], keys: Sequence[str]
) -> Iterator[Record]:
    """spaCy tags a word with a dash if it is not known to be in a span or outside one."""

    def tags_of(record: Record) -> list[object]:
        layers = (record.get(key) for key in keys)
        return [tag for tags in layers if isinstance(tags, list) for tag in tags]

    has_outside = any(OUTSIDE in tags_of(record) for record in records)
    for record in records:
        lacks_tags = any(isinstance(record.get(k), list) and MISSING_TAG in record[k] for k in keys)
        if lacks_tags and has_outside and not source.options.is_prediction:
            leave_out(source, record, PARTLY_ANNOTATED)
        else:
            yield record


def _tags(source: Source, record: Record, key: str, names: LabelNames) -> list[str]:
    tags = _items(source, record, key, object)
    if not source.options.is_prediction:  # a copy of the tags is no unused label
        record.mark_read(*[other for other, value in record.items() if value == record[key]])
    are_names = {*map(type, tags)} <= {str} and not any(map(str.isdecimal, tags))
    return tags if are_names else names.named(tags, record.line)


def _items(source: Source, record: Record, key: str, kind: type) -> list[str]:
    if source.key and isinstance(record.get(key), str):
        return record.one(key, str).split()
    return record.one(key, list) if kind is object else record.many(key, kind)


def _tag_keys(source: Source) -> list[str]:
    """`a+b` names two layers."""
    if source.key:
        return [source.key] if source.key in source.first_record else source.key.split("+")
    return _flat_lists(source, usual_roles(source.first_record)["tags"])[:1]


def _word_key(source: Source) -> str | None:
    keys = [*keys_for(source, "words", source.first_record), source.keys.get("text", "")]
    return next(iter(_flat_lists(source, keys)), None)


def _text_key(source: Source) -> str | None:
    first = source.first_record
    keys = [*keys_for(source, "text", first), source.keys.get("words", "")]
    return next(iter(first.keys_with(keys, str)), None)


def _flat_lists(source: Source, keys: Sequence[str]) -> list[str]:
    """Return the keys that hold a flat list: other formats keep spans under the same names."""
    first = source.first_record
    # A first record that nobody has annotated has null for its tags.
    lists = [
        key
        for key in keys
        if isinstance(first.get(key), list)
        or (key in first and is_null(first[key]) and source.first_filled(key))
    ]
    return [key for key in lists if _is_flat_list(source.first_filled(key) or [])]


def _is_flat_list(value: object) -> bool:
    return isinstance(value, list) and not any(isinstance(item, list | dict) for item in value)
