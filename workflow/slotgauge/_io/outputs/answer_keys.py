"""Which key of a file's rows holds their answers, by its name and its shape."""

import re
from itertools import chain
from typing import Any

from slotgauge._io.containers.records import at_path
from slotgauge._io.fields.names import (
    names_a_prediction,
    names_something_else,
    plainly_names_a_prediction,
    usual_roles,
)
from slotgauge._io.fields.roles import keys_for
from slotgauge._io.fields.unread_keys import is_a_string_of_tags
from slotgauge._io.source import Source

_ID = re.compile(r"(?:.*[_ .-])?(?:id|idx|index|key|uid|guid|uuid|qid)|.*[a-z](?-i:I[Dd])", re.I)
_ANSWER = re.compile(
    r"(?:.*_)?(?:responses?|resps|completions?|answers?|reply|generated(?:_\w+)?|generations?"
    r"|results?|outputs?|tool_calls|function_call)(?:_text|_json|_raw)?",
    re.IGNORECASE,
)
_ABOUT_THE_REQUEST = re.compile(
    r"prompt|instruction|^model$|^error$|^status|usage|^meta|split|partition|latency|reason", re.I
)
_TRUTH = re.compile(
    r"(?:gold|ground[_ ]?truth|truth|true|expected)(?:$|[_ ](?:ent|lab|out|ans))", re.I
)
_JSON = re.compile(r"""\s*(?:\{|```|\[\s*[\[\]{"'])""")
_STRUCTURE = re.compile(r"\s*[\[{]|(?s:.*)```")
_RECORDS_SAMPLED = 200


def names_an_id(key: str) -> bool:
    return bool(_ID.fullmatch(key))


def holds_more_than_intents(source: Source, key: str) -> bool:
    values = (under(record, key) for record in source.records[:_RECORDS_SAMPLED])
    return not key.lower().startswith("intent") and any(map(_is_more_than_a_name, values))


def may_name_an_answer(key: str) -> bool:
    return bool(_ANSWER.fullmatch(key))


def plainly_names_the_truth(key: str) -> bool:
    """A slot may be called `target` or `reference`, but hardly so."""
    return bool(_TRUTH.match(key))


def _keys(source: Source) -> list[str]:
    return list(dict.fromkeys(chain.from_iterable(source.records[:_RECORDS_SAMPLED])))


def _possible_keys(source: Source) -> list[str]:
    """Return the keys that hold text or structure, but no id, and no intent alone."""

    def may_hold_answers(key: str) -> bool:
        values = [record.get(key) for record in source.records[:_RECORDS_SAMPLED]]
        if key == source.keys.get("intent"):
            return holds_more_than_intents(source, key)
        return not names_an_id(key) and any(isinstance(v, str | list | dict) for v in values)

    named = [source.keys.get(role) for role in ("text", "words", "id", "group", "split")]
    return [key for key in _keys(source) if key not in named and may_hold_answers(key)]


def _is_more_than_a_name(value: Any) -> bool:
    if isinstance(value, list):
        return any(map(_is_more_than_a_name, value))
    if isinstance(value, dict):
        return "arguments" in value or value.keys().isdisjoint(("name", "label"))
    return isinstance(value, str) and bool(_STRUCTURE.match(value))


def answer_key(source: Source) -> str | None:
    """Return the key that is named most like a prediction, or else the only one that is left."""
    keys, intent = _possible_keys(source), source.keys.get("intent")
    if intent and intent not in _keys(source) and holds_more_than_intents(source, intent):
        return intent  # it is a path
    roles = usual_roles(keys)
    usual = [key for key in roles["spans"] + roles["tags"] if _holds_structure(source, key)]
    is_text = {*roles["text"], *roles["words"]}
    left = [
        key
        for key in keys
        if not (names_something_else(key) or _ABOUT_THE_REQUEST.search(key) or key in is_text)
    ]
    ranked = [
        *filter(plainly_names_a_prediction, keys),
        *filter(names_a_prediction, left),
        *sorted(usual, key=lambda key: not source.first_filled(key)),
        *filter(may_name_an_answer, left),
    ]
    ranked += [key for key in roles["spans"] if key != "label" and key in left]
    ranked += [key for key in keys if key == intent]
    if ranked:
        return ranked[0]
    left = [key for key in left if _holds_structure(source, key)]
    left = [key for key in left if not plainly_names_the_truth(key)] or left
    if not left and len(keys) == 1 and _JSON.match(str(source.first_filled(keys[0]))):
        left = [key for key in keys if isinstance(source.first_filled(key), str)]
    has_a_text = any(keys_for(source, role, _keys(source)) for role in ("text", "words"))
    is_in_every_row = len(left) == 1 and all(left[0] in record for record in source.records)
    return left[0] if is_in_every_row and (has_a_text or _holds_spans(source, left[0])) else None


def _holds_structure(source: Source, key: str) -> bool:
    values = (record.get(key) for record in source.records[:_RECORDS_SAMPLED])
    return any(
        isinstance(value, list | dict)
        or (isinstance(value, str) and (_STRUCTURE.match(value) or "</" in value or "](" in value))
        or (is_a_string_of_tags(value) and " " in str(value))
        for value in values
    )


def _holds_spans(source: Source, key: str) -> bool:
    """A list of strings under a key of no known name may be one slot's values."""
    value = source.first_filled(key)
    is_of_strings = isinstance(value, list) and all(isinstance(item, str) for item in value)
    return not is_of_strings or is_a_string_of_tags(" ".join(value))  # type: ignore[arg-type]


def under(value: Any, key: str) -> Any:
    try:
        return at_path(value, key)
    except LookupError:
        return None
