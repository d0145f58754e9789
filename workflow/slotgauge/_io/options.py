"""How to read a file."""

import shlex
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Self

from slotgauge._errors import SlotgaugeError, suggest

# The options that a configuration sets for a corpus.
READING_KEYS = frozenset({"format", "encoding", "labels", "columns", "keys"})
_ROLES = ("text", "words", "labels", "start", "end", "slot", "intent", "id", "group", "split")
# `--keys` also takes these, whose values need not be keys of the file.
_SETTINGS = ("offsets", "quote", "confidence")
# A prediction may hold the reference's labels too, so their keys are not passed on to it.
_SHARED = ("text", "words", "start", "end", "slot", "quote", "id", "confidence")
_SAME_ROLE = {"spans": "labels", "tags": "labels", "tokens": "words", "label": "slot"}


@dataclass(frozen=True)
class ReadOptions:
    """`labels` names numbered tags. `columns` or `key` says where the labels are.

    `keys` is the text of `--keys`. `contents` has bytes that stand in for files.
    """

    format: str | None = None
    encoding: str = "utf-8"
    labels: str | None = None
    columns: str | None = None
    key: str | None = None
    keys: str | None = None
    intent_key: str | None = None
    contents: Mapping[Path, bytes] = field(default_factory=dict)
    prediction_keys: str | None = None  # those of `--keys` that only a prediction has
    is_prediction: bool = False
    names_intents: bool = False  # whether `intent_key` is plainly a prediction's
    # They help to tell which unread fields hold labels, and never change what is read.
    reference_slots: frozenset[str] = frozenset()
    reference_columns: str | None = None
    reference_offsets: str | None = None

    def for_predictions(self, columns: str | None, key: str | None, intent_key: str | None) -> Self:
        """Return how to read a system's output on the corpus that is read with these options."""
        shared = {role: name for role, name in self.named_keys.items() if role in _SHARED}
        keys = as_keys(shared | _parsed_keys(self.prediction_keys or ""))
        own = type(self)(None, self.encoding, self.labels, columns, key, keys, intent_key)
        return replace(own, reference_columns=self.columns, reference_offsets=self.offsets)

    @property
    def named_keys(self) -> dict[str, str]:
        return _parsed_keys(self.keys or "")

    def keys_by_role(self) -> dict[str, str]:
        """Return the keys or columns that the user has named."""
        named = {"labels": self.key, "intent": self.intent_key}
        keys = {role: key for role, key in _parsed_keys(self.keys or "").items() if role in _ROLES}
        return keys | {role: key for role, key in named.items() if key}

    @property
    def offsets(self) -> str | None:
        """The name that the user gave to the convention of the offsets."""
        return _parsed_keys(self.keys or "").get("offsets")

    @property
    def quote(self) -> str | None:
        """The key that the user named as holding each span's words, or `none`."""
        return _parsed_keys(self.keys or "").get("quote")

    def with_key(self, role: str, name: str) -> str:
        """Return the option for a message to advise, which keeps the keys that are given now."""
        keys = _parsed_keys(self.keys or "") | {role: name}
        return "--keys " + shlex.quote(",".join(map("=".join, keys.items())))


AS_RECOGNISED = ReadOptions()


def as_list(paths: str | list[str] | None) -> list[str]:
    """A configuration gives one path, or a list of them."""
    return [paths] if isinstance(paths, str) else paths or []


def as_keys(names: Mapping[str, str]) -> str | None:
    return ",".join(map("=".join, names.items())) or None


def _parsed_keys(text: str) -> dict[str, str]:
    """Read `text=body,labels=marks` into the name that each role has."""
    keys = {}
    for item in filter(None, text.split(",")):
        role, _, name = (part.strip() for part in item.partition("="))
        role = _SAME_ROLE.get(role, role)
        if role not in (known := _ROLES + _SETTINGS) or not name:
            raise SlotgaugeError(f"--keys {item}: write ROLE=NAME. {suggest(role, known)}")
        keys[role] = name
    if len(keys.keys() & {"start", "end"}) == 1:
        raise SlotgaugeError(f"--keys {text}: name both start and end, or neither.")
    return keys
