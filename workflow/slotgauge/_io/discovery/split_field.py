"""A field such as `set` or `fold`, which shows by its values that it holds the splits."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping

from slotgauge._io.discovery.recognising import holds_records
from slotgauge._io.fields.names import usual_roles
from slotgauge._io.formats.table.reader import named_cells
from slotgauge._io.source import Source
from slotgauge._io.split_names import SPLIT_OF

_NAME_OF_A_SPLIT = re.compile(rf"\b(?:{'|'.join(SPLIT_OF)})\b", re.IGNORECASE)
_FITS_THE_OPTION = re.compile(r"\w[^,]*(?<!\s)")  # as in --keys split=NAME
_FIRST_LINES = 5


def field_of_splits(source: Source, format: str) -> str | None:
    """Return its name, if the file was read without it and has no field that is named for it."""
    fields = _fields(source, format)
    roles = usual_roles(fields)
    if "split" in source.keys or roles["split"]:
        return None
    taken = {*source.keys.values(), *(name for names in roles.values() for name in names)}
    for name, values in fields.items():
        if name not in taken and _FITS_THE_OPTION.fullmatch(name) and _are_splits(values):
            return name
    return None


def _fields(source: Source, format: str) -> Mapping[str, Iterable[object]]:
    if holds_records(source, format):
        return {key: _values(source, key) for key in source.first_record}
    columns: dict[str, list[str]] = defaultdict(list)
    if format == "table" and any(
        map(_NAME_OF_A_SPLIT.search, source.file.lines.texts[:_FIRST_LINES])
    ):
        for name, cell in named_cells(source):
            columns[name] += [cell] if cell and cell != name else []
    return columns


def _values(source: Source, key: str) -> Iterable[object]:
    return (record.get(key) for record in source.records)


def _are_splits(values: Iterable[object]) -> bool:
    splits = set()
    for value in values:
        if not (isinstance(value, str) and value.lower() in SPLIT_OF):
            return False
        splits.add(SPLIT_OF[value.lower()])
    return len(splits) > 1
