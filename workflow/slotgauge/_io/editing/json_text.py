"""Changing a value inside a JSON text, and leaving all that is the same as it was written."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from copy import deepcopy
from difflib import SequenceMatcher
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple

from slotgauge._io.containers.file import File, once_per_file
from slotgauge._io.containers.json_records import object_openings
from slotgauge._io.editing.changes import Change, Edit
from slotgauge._io.editing.in_records import RecordEditor, place_of
from slotgauge._io.editing.lines import line_end

_BETWEEN = re.compile(r"\s*[,:]?\s*")
_DECODER = json.JSONDecoder()


class _Item(NamedTuple):
    """An item of a list, or a member of an object, which starts at its key."""

    start: int
    value_start: int
    end: int


def object_edit(change: Change, correct: RecordEditor) -> Edit:
    return _text_of(change.file).edit(
        place_of(change).record.number, lambda new: correct(new, change)
    )


def objects_after(file: File, number: int, objects: Sequence[Any]) -> Edit:
    """Put them after the object that has this `Record.number`, in its list or on new lines."""
    return _text_of(file).insertion(number, objects)


@once_per_file
def _text_of(file: File) -> "_JsonText":
    return _JsonText(file)


class _JsonText:
    def __init__(self, file: File) -> None:
        self._file, self._text = file, file.as_written
        self._openings = object_openings(file, self._text)

    def edit(self, number: int, correct: Callable[[Any], None]) -> Edit:
        """Correct a copy of the object that has this `Record.number`."""
        start, _ = self._openings[number]
        old, end = _DECODER.raw_decode(self._text, start)
        correct(new := deepcopy(old))
        return Edit(self._file, start, end, self._rewritten(start, end, old, new))

    def insertion(self, number: int, objects: Sequence[Any]) -> Edit:
        start, _ = self._openings[number]
        _, end = _DECODER.raw_decode(self._text, start)
        above = self._text[:start].rstrip()
        is_in_a_list = above.endswith(("[", ","))
        gap = "," + self._text[len(above) : start] if is_in_a_list else line_end(self._file)
        is_indented = "\n" in self._text[start:end]
        text = "".join(gap + self._dumped(one, start, is_indented) for one in objects)
        return Edit(self._file, end, end, text)

    def _rewritten(self, start: int, end: int, old: Any, new: Any) -> str:
        if old == new:
            return self._text[start:end]
        if not (isinstance(old, list | dict) and type(old) is type(new) and old and new):
            return self._dumped(new, start, is_indented=self._indentation is not None)
        items = list(self._items(start, isinstance(old, dict)))
        old_values, new_values = (
            list(v.values()) if isinstance(v, dict) else v for v in (old, new)
        )
        before, after = self._text[start : items[0].start], self._text[items[-1].end : end]
        parts = []
        for number, kept in enumerate(_kept_items(old, new)):
            if kept is None:
                key = (
                    self._dumped(list(new)[number], start) + self._separators[1]
                    if isinstance(new, dict)
                    else ""
                )
                is_indented = "\n" in self._text[items[0].start : items[0].end] or len(before) > 2
                parts.append(key + self._dumped(new_values[number], items[0].start, is_indented))
            else:
                item = items[kept]
                value = self._rewritten(
                    item.value_start, item.end, old_values[kept], new_values[number]
                )
                parts.append(self._text[item.start : item.value_start] + value)
        gaps = [self._text[one.end : other.start] for one, other in pairwise(items)]
        usual_gap = gaps[0] if gaps else "," + before[1:] if before[1:] else self._separators[0]
        gaps += [usual_gap] * len(parts)
        return (
            before
            + "".join(gap + part for gap, part in zip(["", *gaps], parts, strict=False))
            + after
        )

    def _items(self, start: int, have_keys: bool) -> Iterator[_Item]:
        position = self._next(start + 1)
        while self._text[position] not in "]}":
            value_start = (
                self._next(_DECODER.raw_decode(self._text, position)[1]) if have_keys else position
            )
            end = _DECODER.raw_decode(self._text, value_start)[1]
            yield _Item(position, value_start, end)
            position = self._next(end)

    def _next(self, position: int) -> int:
        between = _BETWEEN.match(self._text, position)
        return between.end() if between else position

    def _dumped(self, value: Any, near: int, is_indented: bool = False) -> str:
        """Write a new value in the file's manner, indented like the line at `near`."""
        escapes = self._file.text.isascii()
        if not (is_indented and self._indentation and isinstance(value, list | dict)):
            return json.dumps(value, ensure_ascii=escapes, separators=self._separators)
        line = self._text[self._text.rfind("\n", 0, near) + 1 : near]
        margin = line[: len(line) - len(line.lstrip(" \t"))]
        separators = (",", self._separators[1])
        text = json.dumps(
            value, ensure_ascii=escapes, indent=self._indentation, separators=separators
        )
        return text.replace("\n", line_end(self._file) + margin)

    @cached_property
    def _separators(self) -> tuple[str, str]:
        first_key = re.search(r'\{\s*"(?:[^"\\]|\\.)*"\s*:( ?)', self._text)
        return (", ", ": ") if first_key and first_key[1] else (",", ":")

    @cached_property
    def _indentation(self) -> str | None:
        """One step of it, if the file puts an object's members on lines of their own."""
        step = re.search(r"\n([ \t]+)\S", self._text) if re.search(r"\{\s*\n", self._text) else None
        return step[1] if step else None


def _kept_items(old: Any, new: Any) -> list[int | None]:
    """Return, for each new item, the old one that it is or was made from."""
    if isinstance(old, dict):
        numbers = {key: number for number, key in enumerate(old)}
        return [numbers.get(key) for key in new]
    if len(old) == len(new):
        return list(range(len(new)))
    kept: list[int | None] = []
    matcher = SequenceMatcher(
        None, list(map(json.dumps, old)), list(map(json.dumps, new)), autojunk=False
    )
    for _, first, last, new_first, new_last in matcher.get_opcodes():
        kept += [first + n if first + n < last else None for n in range(new_last - new_first)]
    return kept
