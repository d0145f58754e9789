"""A mention, which may be a span, and the mentions that an object of JSON gives."""

import math
from collections.abc import Mapping
from contextlib import suppress
from enum import Enum, auto
from functools import lru_cache
from typing import Any, NamedTuple

from slotgauge._io.answers import names
from slotgauge._io.answers.wording import is_in
from slotgauge._io.containers.cell_values import as_items
from slotgauge._io.containers.records import at_path
from slotgauge._io.decoding.schemes import is_plainly_a_tag
from slotgauge._io.fields.names import letters_of
from slotgauge._io.fields.span_shapes import LUIS_END_KEYS, OFFSET_KEYS, PAIR_KEYS
from slotgauge._model.spans import Extent

_OFFSET_KEYS = (
    *OFFSET_KEYS,
    ("word_start_index", "word_end_index"),  # SpanMarker, when it is given words
    *((f"start_{unit}", f"end_{unit}") for unit in ("position", "token", "word")),
    ("token_start", "token_end"),
    ("starts", "ends"),
)
_LANGEXTRACT_KEYS = ("char_interval", "token_interval", "extraction_index", "group_index")
_KEYS_OF_WORDS = ("span", "tokens", "words")
# The fields that `--keys` names are given these names.
NAMED_SLOT, NAMED_QUOTE = "\0slot", "\0quote"


class Shape(Enum):
    OBJECT = auto()  # {"text": "Oslo", "type": "city"}
    TUPLE = auto()  # ["Oslo", "city"], whose fields are named "0" and "1"
    ENTRY = auto()  # "city": "Oslo", whose fields are named "key" and "value"


class Mention(NamedTuple):
    """`path` has the keys that it stands under. A pipeline's pieces have a `number`."""

    shape: Shape
    fields: Mapping[str, str]
    path: tuple[str, ...] = ()
    offsets: Extent | None = None
    score: float | None = None
    number: int | None = None
    is_listed: bool = False
    is_an_argument: bool = False


def words_of(value: Any) -> str:
    """Gemini gives a whole number as 4.0. False, like null, is no value."""
    if isinstance(value, str):
        return value.strip()
    if isinstance(value, bool) or not isinstance(value, int | float):
        return "true" if value is True else ""
    if isinstance(value, float) and (value.is_integer() or not math.isfinite(value)):
        return str(int(value)) if value.is_integer() else ""
    return str(value)


def is_a_pair(value: Any) -> bool:
    return isinstance(value, list | tuple) and list(map(type, value)) == [int, int]


def _is_flat(given: Mapping[str, Any], keys: Mapping[str, str]) -> bool:
    """Whether an object could be one span, and does not hold others."""
    if offsets_in(given, keys) or any(_named(given, keys, role) for role in ("slot", "quote")):
        return True
    inner = [key for key, value in given.items() if isinstance(value, list | Mapping)]
    own = [key for key in given if key not in inner and names.names_a_part_of_a_span(key)]
    return not inner or (bool(own) and all(_is_a_field(key, given[key], own) for key in inner))


def of_object(
    given: Mapping[str, Any],
    path: tuple[str, ...],
    is_listed: bool,
    text: str | None,
    keys: Mapping[str, str],
) -> list[Mention]:
    """Return none if the object is plainly a map of slots."""
    if not _is_flat(given, keys):
        return []
    offsets, fields = offsets_in(given, keys), dict[str, str]()
    score = next((v for k, v in given.items() if names.names_a_score(k) and _is_a_number(v)), None)
    several: tuple[str, list[Any]] | None = None
    for key, value in given.items():
        if names.names_a_slot(key) and (label := _best_label(value)):
            fields[key], score = label
        elif isinstance(value, list) and value and all(isinstance(one, str) for one in value):
            if key in _KEYS_OF_WORDS and (offsets or is_in(" ".join(value), text)):
                fields[key] = " ".join(value)
            elif not names.names_a_remark(key):
                several = key, value
        elif type(value) is int and names.names_a_slot(key):
            fields[key] = f"label_{value}"
        elif isinstance(value, list | Mapping) or key in _LANGEXTRACT_KEYS:
            fields |= {key: ""} if value == [] and names.names_a_part_of_a_span(key) else {}
        elif isinstance(value, str) or not (offsets or names.names_a_score(key)) or key == "value":
            fields[key] = words_of(value)
    for role, name in (("slot", NAMED_SLOT), ("quote", NAMED_QUOTE)):
        if named := _named(given, keys, role):
            fields[name] = named
    if keys.get("quote") == "none" and offsets:
        fields[NAMED_QUOTE] = ""
    # LangExtract says when it could match a model's words to the text only roughly.
    if offsets and given.get("alignment_status") not in (None, "match_exact"):
        fields[NAMED_QUOTE] = ""
    parts = [key for key in (*fields, *(several or ())[:1]) if not names.names_a_remark(key)]
    is_named = NAMED_SLOT in fields or NAMED_QUOTE in fields
    is_usual = bool(parts) and all(map(names.names_a_part_of_a_span, parts))
    is_placed = offsets and (is_listed or not parts or _has_a_part(given))
    is_usual &= is_listed or len(parts) > 1 or not names.names_a_wrapper("".join(parts))
    if not (is_placed or is_named or is_usual or (is_listed and len(parts) > 1)):
        return []
    index = given.get("index") if "word" in given and type(given.get("index")) is int else None
    mention = Mention(Shape.OBJECT, fields, path, offsets, score, index, is_listed)
    if several is None:
        return [mention]
    return [mention._replace(fields=fields | {several[0]: one}) for one in several[1]]


def offsets_in(given: Mapping[str, Any], keys: Mapping[str, str]) -> Extent | None:
    named = [(keys["start"], keys["end"])] if "start" in keys and "end" in keys else []
    for start_key, end_key in named or _offset_keys(tuple(given)):
        start, end = (_whole_number(_at(given, key)) for key in (start_key, end_key))
        # `start` and `end` may also be slots, as of a meeting, whose values are numbers.
        are_slots = isinstance(_at(given, start_key), str) and not (named or _has_a_part(given))
        if start is not None and end is not None and not are_slots:
            gives_length = letters_of(end_key).endswith(("length", "len"))
            return start, start + end if gives_length else end + (end_key in LUIS_END_KEYS)
    for key, value in given.items():
        if key in PAIR_KEYS and isinstance(value, list):
            pair = value[0] if len(value) == 1 else value
            if is_a_pair(pair):
                return pair[0], pair[1]
        is_a_holder = isinstance(value, Mapping) and len(value) == 2 and key != "value"
        if is_a_holder and _offset_keys(tuple(value)) and _has_a_part(given):
            return offsets_in(value, {})
    return None


def _has_a_part(given: Mapping[str, Any]) -> bool:
    return any(map(names.names_a_part_of_a_span, given))


@lru_cache(maxsize=1024)
def _offset_keys(keys: tuple[str, ...]) -> list[tuple[str, str]]:
    spelt = {letters_of(key): key for key in keys}
    pairs = ((spelt.get(letters_of(s)), spelt.get(letters_of(e))) for s, e in _OFFSET_KEYS)
    return [(start, end) for start, end in pairs if start and end]


def _is_a_field(key: str, value: Any, own: list[str]) -> bool:
    """Whether a list or an object is a part of a span, such as Flair's `labels`."""
    if names.names_a_remark(key) or key in _LANGEXTRACT_KEYS:
        return True
    if names.names_a_slot(key) and _best_label(value):
        return not names.names_a_wrapper(key)
    are_words = isinstance(value, list) and all(isinstance(item, str) for item in value)
    has_a_slot = any(names.names_a_slot(one) or names.names_a_slot_or_a_quote(one) for one in own)
    is_of_the_span = names.names_a_part_of_a_span(key) or names.names_a_wrapper(key)
    if names.names_a_slot(key):
        return (
            are_words
            and not names.names_a_wrapper(key)
            and not any(map(is_plainly_a_tag, value[1:]))
        )
    return are_words and has_a_slot and is_of_the_span


def _best_label(value: Any) -> tuple[str, float] | None:
    """Flair gives labels as objects with a value and a confidence."""
    labels = as_items(value)
    if not labels or not all(isinstance(label, Mapping) for label in labels):
        return None
    if not all({"value"} <= set(label) <= {"value", "confidence", "score"} for label in labels):
        return None
    scores = [label.get("confidence", label.get("score")) for label in labels]
    scored = zip(labels, (score if _is_a_number(score) else 1 for score in scores), strict=True)
    return max(((words_of(label["value"]), score) for label, score in scored), key=lambda p: p[1])


def _named(given: Mapping[str, Any], keys: Mapping[str, str], role: str) -> str:
    return words_of(_at(given, keys[role])) if role in keys else ""


def _at(given: Mapping[str, Any], path: str) -> Any:
    with suppress(LookupError):
        return at_path(given, path)
    return None


def _is_a_number(value: Any) -> bool:
    return type(value) in (int, float)


def _whole_number(value: Any) -> int | None:
    words = words_of(value)
    return int(words) if len(words) < 10 and words.removeprefix("-").isdecimal() else None
