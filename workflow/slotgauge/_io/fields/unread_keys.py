"""Which keys of a file's records could hold labels, apart from the one that was read."""

import re
from collections.abc import Iterator
from enum import IntEnum
from typing import Any, NamedTuple

from slotgauge._io.containers.records import Record
from slotgauge._io.decoding.label_names import NUMBERED_TAG
from slotgauge._io.decoding.schemes import is_plainly_a_tag
from slotgauge._io.diagnostics import LabelField
from slotgauge._io.fields.names import (
    LABEL_ORDER_KEYS,
    names_a_prediction,
    names_something_else,
    plainly_names_a_prediction,
)
from slotgauge._io.fields.unread_columns import are_phrase_chunks
from slotgauge._io.source import Source
from slotgauge._model.corpus import unspaced

_TEXT_KEYS = ("text", "utt", "sentence", "utterance", "input", "tokens", "words")
_KEYS_OF_AN_EXAMPLE = frozenset({*_TEXT_KEYS, "annot_utt", "data"})
_KEYS_OF_A_LABEL = frozenset(
    {"label", "labels", "entity", "entity_group", "entity_type", "slot", "type", "tag", "result"}
)
_MAY_BE_AN_ANSWER = re.compile(r"output|response|completion|answer|generat|result", re.IGNORECASE)


class _Holds(IntEnum):
    NO_LABELS = 0
    PERHAPS_LABELS = 1
    LABELS = 2


def key_named_as_prediction(source: Source) -> str | None:
    """Return the first key that is named like a prediction and has the shape of one."""
    named = [
        key
        for example in _examples(source.records)
        for key, value in example.items()
        if names_a_prediction(key) and _has_a_shape_that_is_read(key, value)
    ]
    return next(iter([*filter(plainly_names_a_prediction, named), *named]), None)


def keys_that_hold_labels(source: Source) -> list[str]:
    """Return the first record's keys that hold labels in some record."""
    guesser = _Guesser(source.options.reference_slots, text="")
    return [
        key
        for key in source.first_record
        if any(guesser.holds(key, record.get(key)) == _Holds.LABELS for record in source.records)
    ]


def unread_keys(source: Source) -> list[LabelField]:
    """Return the keys that a reader has left unread, but that could hold labels."""
    found: dict[str, LabelField] = {}
    for record, key, text in _unread(source.records, text=""):
        if key in found and found[key].is_certain:
            continue
        holds = _Guesser(source.options.reference_slots, text).holds(key, record[key])
        if holds == _Holds.LABELS or (holds and key not in found):
            found[key] = LabelField(key, record.line, holds == _Holds.LABELS, key=key)
    return list(found.values())


def is_a_string_of_tags(value: object) -> bool:
    return isinstance(value, str) and bool(value.split()) and all(map(_is_a_tag, value.split()))


class _Guesser(NamedTuple):
    """Says how likely a value is to be the labels of `text`, given the reference's `slots`."""

    slots: frozenset[str]
    text: str

    def holds(self, key: str, value: Any) -> _Holds:
        if key in LABEL_ORDER_KEYS and _has_no_repeats(value):
            return _Holds.NO_LABELS
        if key not in _TEXT_KEYS and self._has_plain_tags(value):
            return _Holds.LABELS
        is_a_wrapper = key == "value" and isinstance(value, dict)
        if (names_something_else(key) and not is_a_wrapper) or isinstance(value, int | float):
            return _Holds.NO_LABELS
        if plainly_names_a_prediction(key):
            return _Holds.LABELS
        if isinstance(value, list):
            return self._in_list(value)
        if isinstance(value, dict):
            return self._in_object(key, value)
        return self._in_string(key, value) if isinstance(value, str) else _Holds.NO_LABELS

    def _has_plain_tags(self, value: Any) -> bool:
        items = (
            value.split() if isinstance(value, str) else value if isinstance(value, list) else []
        )
        firsts: list[Any] = [item[0] if isinstance(item, list) and item else item for item in items]
        if not all(isinstance(tag, str) and is_plainly_a_tag(tag) for tag in firsts):
            return False
        has_a_slot = any(tag.startswith(("B-", "I-")) for tag in firsts)
        return has_a_slot and not are_phrase_chunks(set(firsts), self.slots)

    def _in_object(self, key: str, fields: dict[str, Any]) -> _Holds:
        if fields.keys() & self.slots or names_a_prediction(key):
            return _Holds.LABELS
        if not fields:  # it may be a system's empty answer
            return _Holds.NO_LABELS if key.startswith("meta") else _Holds.PERHAPS_LABELS
        return max(self.holds(*field) for field in fields.items())

    def _in_string(self, key: str, value: str) -> _Holds:
        if " " in value and is_a_string_of_tags(value):
            return _Holds.LABELS
        if unspaced(value) == unspaced(self.text):
            return _Holds.NO_LABELS
        pieces = set(re.findall(r"[\w.-]+", value)) | set(re.findall(r"\w+", value))
        quotes_the_text = not pieces.isdisjoint(re.findall(r"[^\W\d]{3,}", self.text))
        is_suggestive = names_a_prediction(key) or _MAY_BE_AN_ANSWER.search(key) or value == "O"
        if quotes_the_text or is_suggestive or pieces & self.slots:
            return _Holds.PERHAPS_LABELS
        return _Holds.NO_LABELS

    def _in_list(self, items: list[Any]) -> _Holds:
        if any(isinstance(item, float | bool) for item in items):
            return _Holds.NO_LABELS
        return _Holds.LABELS if any(map(self._is_a_label, items)) else _Holds.PERHAPS_LABELS

    def _is_a_label(self, item: Any) -> bool:
        """Whether an item of a list is a tag, a span, a value, or a list of those."""
        if isinstance(item, dict):
            has_a_labels_key = bool(item.keys() & (_KEYS_OF_A_LABEL | self.slots))
            return has_a_labels_key or any(self.holds(*f) == _Holds.LABELS for f in item.items())
        if isinstance(item, list):
            names = [part for part in item if isinstance(part, str | list | dict)]
            has_offsets = any(isinstance(part, int) for part in item)
            names_a_slot = any(isinstance(name, str) and name in self.slots for name in names)
            return bool(names) and (
                has_offsets or names_a_slot or any(map(self._is_a_label, names))
            )
        return _is_a_tag(str(item))


def _has_a_shape_that_is_read(key: str, value: object) -> bool:
    is_massive_annotation = isinstance(value, str) and "annot" in key
    return isinstance(value, list | dict) or is_a_string_of_tags(value) or is_massive_annotation


def _examples(value: Any) -> Iterator[Record]:
    """Yield the outermost objects that hold an utterance."""
    if isinstance(value, Record) and value.keys() & _KEYS_OF_AN_EXAMPLE:
        yield value
    elif isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _examples(item)


def _unread(value: Any, text: str) -> Iterator[tuple[Record, str, str]]:
    """Yield each unread key with its object, and with its utterance's text if that is beside it."""
    if isinstance(value, list) and not {str, int}.issuperset(map(type, value)):
        for item in value:
            yield from _unread(item, text)
    elif isinstance(value, Record):
        own_text = "" if text else _text_of(value)
        for key in value:
            if key in value.keys_read:
                yield from _unread(value[key], text or own_text)
            elif key not in value.keys_passed_over:
                yield value, key, own_text


def _text_of(record: Record) -> str:
    text = next((record[key] for key in _TEXT_KEYS if record.get(key)), "")
    return " ".join(map(str, text)) if isinstance(text, list) else str(text)


def _is_a_tag(text: str) -> bool:
    return is_plainly_a_tag(text) or bool(NUMBERED_TAG.fullmatch(text))


def _has_no_repeats(value: Any) -> bool:
    """A list of a model's labels has each once. A sentence's tags seldom do."""
    return isinstance(value, list) and len(set(map(str, value))) == len(value)
