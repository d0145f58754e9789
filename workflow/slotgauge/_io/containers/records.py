"""JSON, JSON Lines and Parquet, read into objects that know their line (or row)."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TypeVar

from slotgauge._io.containers import arrow
from slotgauge._io.decoding.entries import Facts
from slotgauge._io.limits import MAX_NESTING, MAX_PIECES
from slotgauge._io.source import Source

T = TypeVar("T")

# A few lines of something else may come first, and are then reported as not being JSON.
_START = re.compile(
    r'(?:.*\n){0,3}?\s*(?:\[\s*(?:\{\s*["}]|\]\s*\Z|\[\s*[\["]|"(?:[^"\\\n]|\\.)*"\s*,\s*\{)|\{\s*(?:"[^\n]*"\s*:|\}\s*\Z))'
)
_ALL_BUT_STRUCTURE = re.compile(r'"(?:[^"\\\n]++|\\.)*+"?|[^\[\]{}\n"]++')
_SPACE = re.compile(r"\s*")
_ID_KEYS = ("id", "utterance_id", "sentence_id", "sent_id", "slurp_id")
_GROUP_KEYS = (
    "group",
    "document_id",
    "doc_id",
    "dialogue_id",
    "conversation_id",
    "conversationId",
    "curid",
)
_KINDS = {str: "text", int: "a whole number", list: "a list"}


class Record(dict[str, Any]):
    """An object of a file, whose fields are checked as they are read."""

    __slots__ = ("_keys_read", "line", "number", "source")
    _keys_read: tuple[str, ...]
    source: Source
    line: int
    number: int  # of a JSON object, counted in the order in which the file's objects close

    @classmethod
    def at(cls, source: Source, line: int, fields: Any) -> "Record":
        record = cls(fields)
        record.source, record.line, record._keys_read = source, line, ()
        return record

    def one(self, key: str, kind: type[T]) -> T:
        if key not in self:
            raise self.source.error(self.line, f"this record has no {key!r}. Add it.")
        self.mark_read(key)
        return self._checked(self[key], kind, repr(key))

    def many(self, key: str, kind: type[T]) -> list[T]:
        return [self._checked(item, kind, f"each of {key!r}") for item in self.one(key, list)]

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

    def facts(self) -> Facts:
        """Return the intent, split, id and group, from the keys that they usually have."""
        return Facts(
            intent=self._intent_under(self.keys_for("intent", "intent", "intents")),
            split=self.name(*self.keys_for("split", "split", "partition")),
            id=_storable(self.name(*self.keys_for("id", *_ID_KEYS))),
            group=_storable(self.name(*self.keys_for("group", *_GROUP_KEYS))),
        )

    def keys_for(self, role: str, *usual: str) -> Sequence[str]:
        """Return the key that the user has named for a role, or else the usual ones."""
        return [self.source.keys[role]] if role in self.source.keys else usual

    def _intent_under(self, keys: Sequence[str]) -> str | None:
        """Several intents are joined with #, in order of their names."""
        for key in keys:
            if isinstance(self.get(key), Record):  # Rasa's parser, or a Label Studio choice
                inner = self.one(key, Record)
                if "intent" in inner and key != "intent":  # a whole answer, with its spans
                    return inner._intent_under(["intent"])
                return (
                    inner.name("name", "label") or "#".join(inner.optional("choices", str)) or None
                )
            if isinstance(self.get(key), list):
                return self._intents_listed(key)
            if name := self.name(key):
                return "#".join(sorted(name.split("<div>")))  # as MultiDoGO joins them
        return None

    def _intents_listed(self, key: str) -> str | None:
        match self.one(key, list):
            case [str(name), float()]:  # with its confidence
                return name
            case [Record() as only] if only.name("name", "label"):
                return only.name("name", "label")
            case items if all(isinstance(item, str | int) for item in items):
                return "#".join(sorted(map(str, items))) or None
        problem = f"{key!r} should be an intent or a list of them, not {self[key]!r:.40}."
        raise self.source.error(self.line, f"{problem} Give the names alone.")

    def mark_read(self, *keys: str) -> None:
        """Any key that is not marked is checked for labels that were missed."""
        new = [key for key in keys if key in self and key not in self._keys_read]
        self._keys_read += tuple(new)
        self.source.keys_read.update(new)

    def was_read(self, key: str) -> bool:
        return key in self._keys_read

    def pass_over(self, *keys: str) -> None:
        """Drop keys that the format defines and that hold no labels of this utterance."""
        for key in keys:
            if key != self.source.key:
                self.pop(key, None)

    def _checked(self, value: object, kind: type[T], what: str) -> T:
        if isinstance(value, kind) and not isinstance(value, bool):
            return value
        wanted, found = _KINDS.get(kind, "an object"), f"{value!r:.40}"
        raise self.source.error(self.line, f"{what} should be {wanted}, not {found}. Correct it.")


def _storable(name: str | None) -> str | None:
    return name and re.sub(r"[\0\ud800-\udfff]", "\ufffd", name)


def first_filled(source: Source, key: str) -> Any:
    """Return the first value under this key that is not empty, since an empty one has no shape."""
    return next((record[key] for record in records(source) if record.get(key)), None)


def has_records(source: Source) -> bool:
    return (
        source.parsed is not None or arrow.is_arrow_data(source) or bool(_START.match(source.text))
    )


def first_record(source: Source) -> Record:
    """Return the first record, or an empty one if the file has none."""
    found = records(source) if has_records(source) else []
    return found[0] if found else Record.at(source, 1, {})


def records(source: Source) -> list[Record]:
    """Return the objects of a JSON array or of JSON Lines, or the file's one object."""
    if source.parsed is None and arrow.is_arrow_data(source):
        rows = enumerate(arrow.rows(source), start=1)
        source.parsed = [as_records(source, number, row) for number, row in rows]
    if source.parsed is None:
        source.parsed = []
        for line, value in _values(source):
            for item in _items(value):
                if not isinstance(item, Record):
                    raise source.error(line, f"expected a JSON object, not {item!r:.40}.")
                source.parsed.append(item)
    return source.parsed


def _items(value: Any) -> Iterator[Any]:
    """spaCy's examples are pairs of a text and an object, which are read as one record."""
    match value:
        case [str(text), Record() as labels]:
            labels.setdefault("text", text)
            yield labels
        case {"classes": list(), "annotations": list(pairs)}:  # NER Annotator wraps such pairs
            yield from (item for pair in pairs if pair for item in _items(pair))
        case list():
            for item in value:
                yield from _items(item) if isinstance(item, list) and len(item) == 2 else [item]
        case _:
            yield value


def as_records(source: Source, line: int, value: Any) -> Any:
    """Return a value with each dictionary in it made a record."""
    if isinstance(value, dict):
        return Record.at(source, line, {k: as_records(source, line, v) for k, v in value.items()})
    if isinstance(value, list) and any(isinstance(item, list | dict) for item in value):
        return [as_records(source, line, item) for item in value]
    return value


def _values(source: Source) -> Iterator[tuple[int, Any]]:
    text, lines = source.text, enumerate(_lines_of_objects(source))

    def record(pairs: list[tuple[str, Any]]) -> Record:
        number, line = next(lines)
        result = Record.at(source, line, pairs)
        result.number = number
        if len(result) < len(pairs):
            [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
            raise source.error(result.line, f"the key {key!r} is given twice. Keep one.")
        return result

    decoder = json.JSONDecoder(object_pairs_hook=record, parse_float=_number)
    line, position = 1, 0
    while (start := _end_of_space(text, position)) < len(text):
        line += text.count("\n", position, start)
        try:
            value, position = decoder.raw_decode(text, start)
        except ValueError as error:
            cause = getattr(error, "msg", "a number is too long")
            problem = f"this is not valid JSON ({cause}). Mend it, or export the file again."
            raise source.error(getattr(error, "lineno", line), problem) from error
        yield line, value
        line += text.count("\n", start, position)


def _number(text: str) -> float:
    """Offsets that have been through a data frame come back as 4.0."""
    number = float(text)
    return int(number) if number.is_integer() else number


def _end_of_space(text: str, position: int) -> int:
    match = _SPACE.match(text, position)
    return match.end() if match else position


def _lines_of_objects(source: Source) -> list[int]:
    """Return the line on which each object opens, in the order in which they close."""
    structure = _ALL_BUT_STRUCTURE.sub("", source.text)
    containers = structure.count("[") + structure.count("{")
    source.require_at_most(MAX_PIECES, containers, "lists and objects")
    line, opened, lines = 1, [], []
    for mark in structure:
        if mark == "\n":
            line += 1
        elif mark in "[{":
            opened.append(line)
            if len(opened) > MAX_NESTING:
                raise source.error(line, f"nesting is over the limit of {MAX_NESTING} levels.")
        elif opened:
            start = opened.pop()
            if mark == "}":
                lines.append(start)
    return lines
