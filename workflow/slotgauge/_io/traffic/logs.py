"""The turns of a log in JSON or Parquet, however deep its conversations hold them."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from slotgauge._io.answers.decisions import Decision, decisions_in
from slotgauge._io.containers.cell_values import parsed_cell
from slotgauge._io.containers.file import File
from slotgauge._io.containers.records import Record, as_records
from slotgauge._io.fields.names import letters_of
from slotgauge._io.traffic.fields import Keys, names_for, value_at

_CONVERSATIONS = frozenset({"messages", "contents", "conversation", "conversations", "input"})
_LISTS = _CONVERSATIONS | frozenset(
    {"events", "turns", "history", "utterances", "queries", "interactions", "activities"}
    | {"data", "results", "logs", "items", "records", "rows", "sessions", "dialogues"}
)
# Keys under which a turn or a conversation stands alone.
_WRAPPERS = ("jsonPayload", "event", "data", "message", "request", "body", "result", "response")


class Turns:
    def __init__(self, file: File, keys: Keys) -> None:
        self._file, self._keys = file, keys
        self._requests: Counter[int] = Counter()  # hashes of those that none has yet continued

    def within(self, line: int, value: Any) -> Iterator[Record]:
        if isinstance(value, str):
            yield Record.at(self._file, line, {"text": value})
        elif isinstance(value, list):
            for item in value:
                yield from self.within(line, item)
        elif isinstance(value, Record):
            yield from self._within_record(value)

    def _within_record(self, record: Record) -> Iterator[Record]:
        if isinstance(value_at(record, self._keys.get("text")), str):
            yield record
            return
        decisions = {} if self._keys.keys() & {"intent", "confidence"} else _decisions(record)
        fields = {key: self._parsed(record, key) for key in record}
        has_text = any(isinstance(fields[name], str) for name in names_for("text", fields))
        speakers = {name: fields[name] for name in names_for("speaker", fields)}
        # The `messages` of a platform's response are its own replies.
        for key, turns in () if has_text or "" in decisions else fields.items():
            if letters_of(key) in _LISTS and _are_turns(turns):
                new = turns[self._logged_before(turns) :] if key in _CONVERSATIONS else turns
                yield from self.within(record.line, new)
                return
        if len(decisions) == 1 and (decision := next(iter(decisions.values()))).text:
            yield Record.at(self._file, record.line, speakers | decision._asdict())
            return
        for key in () if has_text else _WRAPPERS:
            if isinstance(inner := fields.get(key), Record):
                speakers.pop(key, None)
                yield from self._within_record(Record.at(self._file, inner.line, speakers | inner))
                return
        yield record

    def _parsed(self, record: Record, key: str) -> Any:
        """A table holds JSON in a cell, as Rasa's tracker store does under `data`."""
        if isinstance(record[key], str) and letters_of(key) in _LISTS:
            return as_records(self._file, record.line, parsed_cell(record[key]))
        return record[key]

    def _logged_before(self, turns: list[Any]) -> int:
        """Each request to a chat model repeats the earlier one. Return how many turns that had."""
        so_far, known = 0, (0, 0)
        for number, turn in enumerate(turns, start=1):
            so_far = hash((so_far, repr(turn)))
            if self._requests[so_far] and number < len(turns):
                known = (number, so_far)
        if known[0]:
            self._requests[known[1]] -= 1
        if turns and isinstance(turns[-1], Record) and "role" in turns[-1]:
            self._requests[so_far] += 1
        return known[0]


def _decisions(record: Record) -> dict[str, Decision]:
    """A log of Rasa's may have left out the ranking of intents, by which its answers are known."""
    match record.get("parse_data", record):
        case {"intent": {"name": str() | None as name} as intent, **rest} if (
            "intent_ranking" not in rest and isinstance(text := record.get("text"), str)
        ):
            return {"": Decision(name, intent.get("confidence"), text=text)}
    return decisions_in(record)


def _are_turns(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], str | list | dict)
