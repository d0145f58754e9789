"""The records of a JSON, JSON Lines, Parquet or Arrow file."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from slotgauge._io.containers import arrow
from slotgauge._io.containers.file import File, once_per_file
from slotgauge._io.containers.records import Pair, Record, as_records
from slotgauge._io.limits import MAX_NESTING, MAX_PIECES

# A few lines of something else may come first, and are then reported as not being JSON.
# If they leave a quotation open, the JSON is in a cell of a table.
_START = re.compile(
    r'(?:(?:[^"\n]++|"[^"\n]*+")*+\n){0,3}?'
    r'\s*(?:\[\s*(?:\{\s*["}]|\]\s*\Z|\[\s*[\["]|"(?:[^"\\\n]|\\.)*"\s*,\s*\{)|\{\s*(?:"[^\n]*"\s*:|\}\s*\Z))'
)
_UP_TO_A_BRACKET = re.compile(r'(?:"(?:[^"\\\n]++|\\.)*+"?|[^\[\]{}"]++)*+([\[\]{}]|\Z)')
_INTENT = re.compile(r"[\w#+./:-]+")
_SPACE = re.compile(r"\s*")


def has_records(file: File) -> bool:
    return arrow.is_arrow_data(file) or bool(_START.match(file.text))


@once_per_file
def records_in(file: File, with_class_names: bool) -> list[Record]:
    """Return the objects of a JSON array or of JSON Lines, the file's one object, or its rows."""
    if not arrow.is_arrow_data(file):
        return list(_objects(file))
    rows = enumerate(arrow.rows(file, with_class_names), start=1)
    return [as_records(file, number, row) for number, row in rows]


@once_per_file
def json_values(file: File) -> list[tuple[int, Any]]:
    """Return each outermost JSON value after its line. The objects in it are records."""
    text = file.text
    openings = enumerate(object_openings(file, text))

    def record(pairs: list[tuple[str, Any]]) -> Record:
        number, (_, line) = next(openings)
        result = Record.at(file, line, pairs)
        result.number = number
        if len(result) < len(pairs):
            [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
            raise result.error(f"the key {key!r} is given twice. Keep one.")
        return result

    decoder = json.JSONDecoder(
        object_pairs_hook=record, parse_float=_number, parse_constant=_constant
    )
    values, line, position = [], 1, 0
    while (start := _end_of_space(text, position)) < len(text):
        line += text.count("\n", position, start)
        try:
            value, position = decoder.raw_decode(text, start)
        except ValueError as error:
            cause = getattr(error, "msg", "a number is too long")
            problem = f"this is not valid JSON ({cause}). Mend it, or export the file again."
            raise file.error(getattr(error, "lineno", line), problem) from error
        values.append((line, value))
        line += text.count("\n", start, position)
    return values


def object_openings(file: File, text: str) -> list[tuple[int, int]]:
    """Return the offset and the line at which each object opens, in the order in which they close.

    Python's decoder builds objects in that order, but does not say where they stood.
    """
    file.require_at_most(MAX_PIECES, text.count("[") + text.count("{"), "lists and objects")
    line, opened, openings = 1, [], []
    for match in _UP_TO_A_BRACKET.finditer(text):
        line += text.count("\n", *match.span())
        if match[1] in ("[", "{"):
            opened.append((match.start(1), line))
            if len(opened) > MAX_NESTING:
                raise file.error(line, f"nesting is over the limit of {MAX_NESTING} levels.")
        elif opened:
            opening = opened.pop()
            if match[1] == "}":
                openings.append(opening)
    return openings


def lines_of_lists(file: File, depth: int) -> Iterator[int]:
    """Yield the line of each list that lies this deep. The outermost value has the depth 1."""
    line, opened = 1, 0
    for match in _UP_TO_A_BRACKET.finditer(file.text):
        line += file.text.count("\n", *match.span())
        opened += 1 if match[1] in ("[", "{") else -1
        if match[1] == "[" and opened == depth:
            yield line


def _objects(file: File) -> Iterator[Record]:
    values = json_values(file)
    if len(values) == 1 and (fields := _fields_of_pairs(pairs := values[0][1])):
        for line, pair in zip(lines_of_lists(file, 2), pairs, strict=True):
            yield Pair.at(file, line, zip(fields, pair, strict=True))
        return
    for line, value in values:
        for item in _items(value):
            if not isinstance(item, Record):
                raise file.error(line, f"expected a JSON object, not {item!r:.40}.")
            yield item


def _fields_of_pairs(value: Any) -> tuple[str, str] | None:
    """Most texts have a space and no intent has, which tells these from words and their tags."""
    if not isinstance(value, list) or not all(isinstance(p, list) and len(p) == 2 for p in value):
        return None
    for fields in (("text", "intent"), ("intent", "text")):
        texts, intents = ([p[fields.index(role)] for p in value] for role in ("text", "intent"))
        are_names = all(type(one) in (str, int) and _INTENT.fullmatch(str(one)) for one in intents)
        are_texts = are_names and all(isinstance(text, str) for text in texts)
        if are_texts and 2 * sum(" " in text for text in texts) > len(texts):
            # Texts with their ids have no name twice.
            return fields if len(set(intents)) < len(intents) else None
    return None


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


def _number(text: str) -> float:
    """Offsets that have been through a data frame come back as 4.0."""
    number = float(text)
    return int(number) if number.is_integer() else number


def _constant(name: str) -> float | None:
    """pandas writes a missing value as NaN."""
    return None if name == "NaN" else float(name)


def _end_of_space(text: str, position: int) -> int:
    match = _SPACE.match(text, position)
    return match.end() if match else position
