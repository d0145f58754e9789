"""A file of traffic as its users' messages, with any answers of the model that was in service."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from slotgauge._io.containers.arrow import is_arrow_data
from slotgauge._io.containers.file import File
from slotgauge._io.containers.json_records import json_values, records_in
from slotgauge._io.containers.records import Record
from slotgauge._io.limits import MAX_MESSAGE_CHARACTERS, MAX_UTTERANCES
from slotgauge._io.outputs.confidences import UnusableAt, confidences_in
from slotgauge._io.traffic.fields import (
    OPTION,
    Keys,
    keys_in,
    of_users,
    paths_of,
    text_in,
    value_at,
)
from slotgauge._io.traffic.logs import Turns
from slotgauge._io.traffic.tables import line_records, table_records
from slotgauge._model.normal_form import composed, without_strays
from slotgauge._model.scope import OUT_OF_SCOPE

_JSON = (".json", ".jsonl", ".ndjson")
_OPENS_AS_JSON = re.compile(r'\s*(?:\[\s*)*\{\s*"')
_PACKED = (b"PK\x03\x04", b"\x1f\x8b", b"\xd0\xcf\x11\xe0")  # zip and xlsx, gzip, xls
# What a button or an event sends: `/greet`, `/inform{"size": 2}`, JSON, or `GET_STARTED`.
_PAYLOAD = re.compile(
    r'/[\w./-]+(?:@[\d.]+)?(?:\s*\{.*\}|\(.*\))?|\{\s*".*\}|[A-Z]+(?:_[A-Z]+)+|EXTERNAL: \S+',
    re.DOTALL,
)
_UNSTORABLE = re.compile(r"[\0\ud800-\udfff]")


class Message(NamedTuple):
    line: int
    text: str
    live_intent: str | None = None
    live_confidence: float | None = None


class Traffic(NamedTuple):
    """`left_out` counts other_turns, empty, payloads and too_long. `read_as` names the fields."""

    messages: list[Message]
    left_out: Counter[str]
    read_as: str


def read_traffic(path: Path, keys: str | None = None, encoding: str | None = None) -> Traffic:
    file, named = File(path, encoding or "utf-8", {}, "--traffic-encoding"), keys_in(keys)
    turns, has_fields = _turns(file, named)
    records = of_users(turns, named) if turns else []
    file.require_at_most(MAX_UTTERANCES, len(records), "messages")
    if not records:
        raise file.error(None, "it has no message of a user. Give a message a line, or a log.")
    paths = paths_of(records, named)
    messages, left_out = [], Counter(other_turns=len(turns) - len(records))
    confidences = _confidences(records, paths["intent"], paths["confidence"])
    for record, confidence in zip(records, confidences, strict=True):
        text = _storable(text_in(value_at(record, paths["text"])) or "")
        if reason := _why_left_out(text):
            left_out[reason] += 1
        else:
            messages.append(
                Message(record.line, text, _intent(record, paths["intent"]), confidence)
            )
    if not messages:
        problem = "each message is empty, too long or a button's payload"
        raise file.error(None, f"{problem}. Name their field with {OPTION} text=NAME.")
    fields = ",".join(f"{role}={path}" for role, path in paths.items() if path)
    return Traffic(messages, left_out, fields if has_fields else "lines")


def _turns(file: File, keys: Keys) -> tuple[list[Record], bool]:
    """Return a record for each turn, and whether the file has fields or only lines."""
    if file.data.startswith(_PACKED):
        raise file.error(None, "this is a workbook or an archive. Save it as CSV, or unpack it.")
    values: Sequence[tuple[int, Any]]
    if is_arrow_data(file):
        values = [(record.line, record) for record in records_in(file, True)]
    elif file.path.suffix.lower() in _JSON or _is_json(file):
        values = json_values(file)
    elif (records := table_records(file, keys)) is not None:
        values = [(record.line, record) for record in records]
    else:
        return line_records(file, keys), False
    turns = Turns(file, keys)
    return [turn for line, value in values for turn in turns.within(line, value)], True


def _is_json(file: File) -> bool:
    """The first of many messages may be a button's payload, which is JSON too."""
    return bool(_OPENS_AS_JSON.match(file.text)) and file.text.rstrip().endswith(("}", "]"))


def _storable(text: str) -> str:
    return composed(_UNSTORABLE.sub("\ufffd", text)).strip()


def _why_left_out(text: str) -> str | None:
    if len(text) > MAX_MESSAGE_CHARACTERS:
        return "too_long"
    if not without_strays(text):
        return "empty"
    return "payloads" if _PAYLOAD.fullmatch(text) else None


def _intent(record: Record, path: str | None) -> str | None:
    """In a log that has answers, a message with no intent was rejected."""
    if path is None or (path not in record and value_at(record, path) is None):
        return None
    intent = value_at(record, path)
    name = _storable(str(intent)) if isinstance(intent, str | int) else ""
    return name or OUT_OF_SCOPE


def _confidences(
    records: Sequence[Record], intent: str | None, named: str | None
) -> list[float | None]:
    try:
        found = confidences_in(records, intent, named) if intent else None
    except UnusableAt as error:
        raise records[error.row].error(
            "the confidences are not plainly one field of numbers from 0 to 1 or to 100. Mend "
            f"them, or name their field with {OPTION} confidence=NAME."
        ) from error
    return found or [None] * len(records)
