"""A record: an object of JSON, or a row of Parquet or of a table, that knows its line."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Self, TypeVar

from slotgauge._errors import SlotgaugeError
from slotgauge._io.containers.cell_values import parsed_cell
from slotgauge._io.containers.file import File

T = TypeVar("T")

_KINDS = {str: "text", int: "a whole number", list: "a list"}
_STEP = re.compile(r"\[(?P<index>-?\d{1,9})\]\.?|(?P<key>[^.\[]+)\.?")


class Record(dict[str, Any]):
    """Its fields are checked as they are read. Those left unread are searched for missed labels."""

    __slots__ = ("file", "keys_passed_over", "keys_read", "line", "number")
    file: File
    line: int
    number: int  # of a JSON object, counted in the order in which the file's objects close
    keys_read: tuple[str, ...]
    keys_passed_over: tuple[str, ...]

    @classmethod
    def at(cls, file: File, line: int, fields: Any) -> Self:
        record = cls(fields)
        record.file, record.line = file, line
        record.keys_read = record.keys_passed_over = ()
        return record

    def error(self, problem: str) -> SlotgaugeError:
        return self.file.error(self.line, problem)

    def one(self, key: str, kind: type[T]) -> T:
        if key not in self:
            raise self.error(f"this record has no {key!r}. Add it.")
        self.keys_read += (key,)
        if not _is_a(self[key], kind):
            raise self._wrong_kind(repr(key), self[key], kind)
        return self[key]

    def many(self, key: str, kind: type[T]) -> list[T]:
        items = self.one(key, list)
        if not {*map(type, items)} <= {kind}:
            for item in (item for item in items if not _is_a(item, kind)):
                raise self._wrong_kind(f"each of {key!r}", item, kind)
        return items

    def optional(self, key: str, kind: type[T]) -> list[T]:
        self.mark_read(key)
        return [] if self.get(key) is None else self.many(key, kind)

    def name(self, *keys: str) -> str | None:
        """Return the first of these fields that is filled, as text: intents may be numbers."""
        filled = [key for key in keys if isinstance(self.get(key), str | int) and self[key] != ""]
        self.mark_read(*filled)
        return str(self[filled[0]]) if filled else None

    def keys_with(self, keys: Iterable[str], kind: type | tuple[type, ...]) -> list[str]:
        """Return those of the keys that hold a value of this kind, in the order given."""
        return [key for key in keys if isinstance(self.get(key), kind)]

    def mark_read(self, *keys: str) -> None:
        self.keys_read += keys

    def pass_over(self, *keys: str) -> None:
        """Mark keys that the format defines and that hold no labels of this utterance."""
        self.keys_passed_over += keys

    def _wrong_kind(self, what: str, value: object, kind: type) -> SlotgaugeError:
        wanted = _KINDS.get(kind, "an object")
        return self.error(f"{what} should be {wanted}, not {value!r:.40}. Correct it.")


class TableRecord(Record):
    """A row of a table. An editor finds its fields again by its header and its cells."""

    __slots__ = ("cells", "header")
    header: Sequence[str]
    cells: Sequence[str]


class Pair(Record):
    """A text and its intent that the file gives as a list, so no correction fits it."""

    __slots__ = ()


def as_records(file: File, line: int, value: Any) -> Any:
    """Return a value with each dictionary in it made a record."""
    if isinstance(value, dict):
        return Record.at(file, line, {k: as_records(file, line, v) for k, v in value.items()})
    if isinstance(value, list) and any(isinstance(item, list | dict) for item in value):
        return [as_records(file, line, item) for item in value]
    return value


def at_path(value: Any, path: str) -> Any:
    """Return what stands at a path such as `a.b[0].c`. Raise LookupError if nothing does.

    A key may itself have dots. A path also leads into an object that is saved as a string.
    """
    while path:
        value = parsed_cell(value.strip()) if isinstance(value, str) else value
        if isinstance(value, dict) and path in value:
            return value[path]
        step = _STEP.match(path)
        if step and step["key"] and isinstance(value, dict):
            value = value[step["key"]]
        elif step and isinstance(value, list) and (step["index"] or step["key"].isdecimal()):
            value = value[int(step["index"] or step["key"])]
        else:
            raise LookupError(path)
        path = path[step.end() :]
    return value


def all_keys_read(value: Any) -> Iterator[str]:
    """Yield the keys that were read in these records, or in any record inside them."""
    if isinstance(value, Record):
        yield from (key for key in value.keys_read if key in value)
    if isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from all_keys_read(item)


def _is_a(value: object, kind: type) -> bool:
    return isinstance(value, kind) and not isinstance(value, bool)
