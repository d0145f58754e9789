"""How to read a file."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from slotgauge._errors import SlotgaugeError, suggest
from slotgauge._io.decoding.places import Place
from slotgauge._io.source import Source

_ROLES = ("text", "words", "labels", "start", "end", "slot", "intent", "id", "group", "split")
_SAME_ROLE = {"spans": "labels", "tags": "labels", "tokens": "words", "label": "slot"}


@dataclass(frozen=True)
class ReadOptions:
    """How to read a file. `columns` and `key` say where its labels are, and `keys` is `--keys`.

    To correct a file, `places` collects where its labels stand, and `contents` stands in for files.
    """

    format: str | None = None
    encoding: str = "utf-8"
    labels: str | None = None
    columns: str | None = None
    key: str | None = None
    keys: str | None = None
    intent_key: str | None = None  # of a prediction
    places: dict[str, list[Place]] | None = None
    contents: Mapping[Path, bytes] = field(default_factory=dict)

    def source(self, path: Path) -> Source:
        keys = parsed_keys(self.keys or "")
        named_labels = keys.pop("labels", None)
        key = self.key or named_labels
        keys |= {"intent": self.intent_key} if self.intent_key else {}
        places = None if self.places is None else list[Place]()
        return Source(
            path,
            self.encoding,
            self.labels,
            self.columns,
            key,
            keys,
            places=places,
            contents=self.contents,
        )


AS_RECOGNISED = ReadOptions()


def parsed_keys(text: str) -> dict[str, str]:
    """Read `text=body,labels=marks` into the name that each role has."""
    keys = {}
    for item in filter(None, text.split(",")):
        role, _, name = (part.strip() for part in item.partition("="))
        role = _SAME_ROLE.get(role, role)
        if role not in _ROLES or not name:
            raise SlotgaugeError(f"--keys {item}: write ROLE=NAME. {suggest(role, _ROLES)}")
        keys[role] = name
    if len(keys.keys() & {"start", "end"}) == 1:
        raise SlotgaugeError(f"--keys {text}: name both start and end, or neither.")
    return keys
