"""Which fields of a log's records hold the message, its speaker and the live model's answer."""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any

from slotgauge._errors import SlotgaugeError, suggest
from slotgauge._io.containers.records import Record, at_path
from slotgauge._io.fields.names import USUAL_NAMES, letters_of

OPTION = "--traffic-keys"
Keys = Mapping[str, str]

_ROLES = ("text", "intent", "confidence", "speaker", "user")  # `user` is a value of `speaker`
# Names are compared by their letters alone.
_NAMES = {
    "text": f"{USUAL_NAMES['text']} messages utterances queries msg body prompt transcript value "
    "parts user_message user_input user_query user_text user_utterance user_says message_text "
    "input_text query_text input_transcript customer_message",
    "intent": f"{USUAL_NAMES['intent']} predicted_intent pred_intent intent_pred prediction "
    "predicted predicted_node predicted_label detected_intent matched_intent top_intent",
    "speaker": "role speaker sender author from event type type_name direction participant source "
    "sender_type author_type message_type",
}
_LETTERS = {role: set(map(letters_of, names.split())) for role, names in _NAMES.items()}
_USERS = frozenset({"user", "human", "customer", "client", "visitor", "inbound", "incoming", "usr"})
_OTHERS = frozenset(
    {"assistant", "bot", "chatbot", "agent", "system", "model", "ai", "gpt", "tool", "function"}
    | {"developer", "operator", "outbound", "outgoing", "action"}
)
_NAMES_ONLY_OF_SPEAKERS = ("role", "speaker")
_PLAIN_NAME = re.compile(r"[\w.-]{1,40}")


def keys_in(text: str | None) -> Keys:
    """Read `text=body,intent=answer` into the name that each role has."""
    keys = {}
    for item in filter(None, (text or "").split(",")):
        role, _, name = (part.strip() for part in item.partition("="))
        if role not in _ROLES or not name:
            raise SlotgaugeError(f"{OPTION} {item}: write ROLE=NAME. {suggest(role, _ROLES)}")
        keys[role] = name
    return keys


def names_for(role: str, names: Iterable[str]) -> list[str]:
    return [name for name in names if letters_of(name) in _LETTERS[role]]


def value_at(record: Record, path: str | None) -> Any:
    with suppress(LookupError):
        return at_path(record, path) if path else None
    return None


def text_in(value: Any) -> str | None:
    """A chat's message may be a list of blocks, of which some are no text."""
    if isinstance(value, list):
        blocks = [block.get("text") if isinstance(block, dict) else block for block in value]
        return " ".join(block for block in blocks if isinstance(block, str))
    return value if isinstance(value, str) else None


def of_users(records: Sequence[Record], keys: Keys) -> list[Record]:
    """Leave out the turns of the assistant, and whatever else a log holds."""
    users = {keys["user"].casefold()} if "user" in keys else _USERS
    for name in _given(records, keys, "speaker") or names_for("speaker", _names_in(records)):
        speakers = [_speaker(value_at(record, name)) for record in records]
        found = set(speakers)
        if found & users:
            records = [
                r for r, one in zip(records, speakers, strict=True) if one in users or not one
            ]
        elif found & _OTHERS and "user" not in keys:  # the users go by their own names
            records = [r for r, one in zip(records, speakers, strict=True) if one not in _OTHERS]
        elif name == keys.get("speaker") or (
            letters_of(name) in _NAMES_ONLY_OF_SPEAKERS and len(found - {""}) > 1
        ):
            raise records[0].error(
                f"it is not plain which {name!r} is the user. Name that value, as in "
                f"{OPTION} speaker={name},user=VALUE."
            )
    return list(records)


def paths_of(records: Sequence[Record], keys: Keys) -> dict[str, str | None]:
    """Return where the text, the intent and any named confidence are. Rivals are refused."""
    paths = {"text": _only(records, keys, "text"), "intent": _only(records, keys, "intent")}
    if not paths["text"]:
        raise records[0].error(
            f"no field is plainly the message{_listed(records)}. Name it with {OPTION} text=NAME."
        )
    return paths | {"confidence": next(iter(_given(records, keys, "confidence")), None)}


def _only(records: Sequence[Record], keys: Keys, role: str) -> str | None:
    if given := _given(records, keys, role):
        return given[0]
    kinds = (str, list) if role == "text" else (str, int, float)
    columns = {}
    for name in names_for(role, _names_in(records)):
        column = [record.get(name) for record in records]
        if any(isinstance(cell, kinds) and cell not in ("", []) for cell in column):
            columns[name] = column
    if not columns:
        return None
    first, *others = columns
    if other := next((name for name in others if columns[name] != columns[first]), None):
        raise records[0].error(
            f"both {first!r} and {other!r} could be the {role}. Name one, as in "
            f"{OPTION} {role}={first}."
        )
    return first


def _given(records: Sequence[Record], keys: Keys, role: str) -> list[str]:
    if role not in keys:
        return []
    if all(value_at(record, keys[role]) is None for record in records):
        raise records[0].error(f"no record has {keys[role]!r}{_listed(records)}. Correct {OPTION}.")
    return [keys[role]]


def _names_in(records: Sequence[Record]) -> list[str]:
    return list(dict.fromkeys(name for record in records for name in record))


def _listed(records: Sequence[Record]) -> str:
    """An error goes to a log, so it quotes no key that could be a message."""
    names = list(filter(_PLAIN_NAME.fullmatch, _names_in(records)))[:20]
    return f" (the fields are {', '.join(names)})" if names else ""


def _speaker(value: Any) -> str:
    value = value.get("role") if isinstance(value, dict) else value
    return "" if value is None else str(value).strip().casefold()
