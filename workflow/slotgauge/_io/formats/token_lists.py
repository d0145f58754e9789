"""Hugging Face token lists, in JSON Lines or Parquet. Tags are names or numbers.

{"tokens": ["to", "Boston"], "ner_tags": [0, 1]}

A system may also give its tags as one string, and its words as a text with spaces between them.
"""

from collections.abc import Iterator, Sequence

from slotgauge._io.containers.records import Record, first_filled, first_record, records
from slotgauge._io.decoding.places import InRecord
from slotgauge._io.decoding.schemes import TagRow, decode
from slotgauge._io.fields.label_fields import LabelField
from slotgauge._io.fields.label_keys import is_a_string_of_tags
from slotgauge._io.fields.label_names import LabelNames
from slotgauge._io.source import Source
from slotgauge._model.corpus import Utterance

_WORD_KEYS = ("tokens", "words")
_TAG_KEYS = ("ner_tags", "slot_tags", "slot_labels", "tags", "labels", "slots", "ner", "label")


def recognises(source: Source) -> bool:
    if not source.key:
        return bool(_word_key(source) and _flat_list(source, _TAG_KEYS))
    tags = first_filled(source, source.key)
    is_tags = _is_flat_list(tags) or (isinstance(tags, str) and source.table_cells is not None)
    return bool(tags and (_word_key(source) or _text_key(source))) and (
        is_tags or is_a_string_of_tags(tags)
    )


def read(source: Source) -> Iterator[Utterance]:
    word_key = _word_key(source) or (_text_key(source) if source.key else None) or _WORD_KEYS[0]
    tag_key = source.key or _flat_list(source, _TAG_KEYS) or _TAG_KEYS[0]
    source.field_read = LabelField(tag_key, 1, key=tag_key)
    source.describe(f"words from {word_key!r}, tags from {tag_key!r}")
    text_key = _text_key(source)
    names, rows = LabelNames(source), []
    for record in records(source):
        words, tags = _items(record, word_key, str), _items(record, tag_key, object)
        if isinstance(record[word_key], str):
            words = words_for(record[word_key], len(tags))
        if not source.is_prediction:  # a copy of the tags is no unused label
            record.mark_read(*(key for key, value in record.items() if value == record[tag_key]))
        if not all(isinstance(tag, str) and not tag.isdecimal() for tag in tags):
            tags = names.named(tags, record.line)
        lines, text = [record.line] * max(len(words), 1), record.name(text_key or "") or ""
        rows.append(
            TagRow(words, tags, lines, record.facts(), text, InRecord(record, tag_key, "tags"))
        )
    return decode(source, rows)


def words_for(text: str, tags: int) -> list[str]:
    """Some corpora cut at each space alone, so that a line break or nothing at all is a word."""
    return text.split(" ") if len(text.split()) != tags == text.count(" ") + 1 else text.split()


def _items(record: Record, key: str, kind: type) -> list[str]:
    if record.source.key and isinstance(record.get(key), str):
        return record.one(key, str).split()
    return record.many(key, kind)


def _word_key(source: Source) -> str | None:
    first = first_record(source)
    return _flat_list(source, [*first.keys_for("words", *_WORD_KEYS), *first.keys_for("text")])


def _text_key(source: Source) -> str | None:
    first = first_record(source)
    return next(
        iter(first.keys_with([*first.keys_for("text", "text"), *first.keys_for("words")], str)),
        None,
    )


def _flat_list(source: Source, keys: Sequence[str]) -> str | None:
    """Return the first key that holds a flat list: other formats keep spans under these names."""
    lists = first_record(source).keys_with(keys, list)
    return next((key for key in lists if _is_flat_list(first_filled(source, key) or [])), None)


def _is_flat_list(value: object) -> bool:
    return isinstance(value, list) and not any(isinstance(item, list | dict) for item in value)
