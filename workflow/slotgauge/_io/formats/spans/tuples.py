"""Spans written as lists in another shape than `[start, end, slot]`.

["city", 3, 9]
[3, 9, "city", "Boston"]
["Boston", "city", 3, 9]
["3", "9", "city"]

The last is how Parquet holds a triple, since its lists cannot mix numbers and text.
"""

import re
from collections.abc import Sequence
from typing import Any

from slotgauge._io.containers.records import Record
from slotgauge._io.fields.span_shapes import Item, Reshaped

_OFFSET = re.compile(r"[0-9]{1,12}")
# For each list of types, where its start stands and where its texts do.
_SHAPES = {
    (str, int, int): (1, [0]),
    (str, str, str): (0, [2]),
    (int, int, str, str): (0, [2, 3]),
    (str, int, int, str): (1, [0, 3]),
    (str, str, int, int): (2, [0, 1]),
}


def fields_of_tuples(texts: Sequence[tuple[str, Sequence[Item]]]) -> dict[str, int] | None:
    """Return where each field stands, if all spans have one shape and only one is a quote."""
    first = next((items[0].given for _, items in texts if items), None)
    if (shape := _shape_of(first)) not in _SHAPES:
        return None
    spans = [(text, item.given) for text, items in texts for item in items]
    if any(_shape_of(span) != shape for _, span in spans):
        return None
    start, strings = _SHAPES[shape]
    fields = {"start": start, "end": start + 1}
    if not all(_OFFSET.fullmatch(str(span[p])) for _, span in spans for p in fields.values()):
        return None
    if len(strings) == 1:
        return fields | {"label": strings[0]}
    quoted = {place: sum(span[place] in text for text, span in spans) for place in strings}
    slot, quote = sorted(strings, key=quoted.__getitem__)
    is_clear = 2 * quoted[quote] > len(spans) and quoted[quote] > quoted[slot]
    return fields | {"label": slot, "text": quote} if is_clear else None


def as_objects(record: Record, items: Sequence[Item], fields: dict[str, int]) -> list[Item]:
    def as_object(span: list[Any]) -> Record:
        given = {name: span[place] for name, place in fields.items()}
        offsets = {name: int(given[name]) for name in ("start", "end")}
        return Reshaped.at(record.file, record.line, given | offsets)

    return [Item(as_object(item.given)) for item in items]


def _shape_of(span: Any) -> tuple[type, ...]:
    return tuple(map(type, span)) if isinstance(span, list) else ()
