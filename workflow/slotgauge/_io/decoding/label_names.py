"""Names for tags that a file gives as numbers, or as `LABEL_3`."""

import json
import os
import re
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from slotgauge._io.containers.file import File
from slotgauge._io.source import Source

NUMBERED_TAG = re.compile(r"(?:LABEL_)?(?P<number>-?\d+)")
_HOW_TO_NAME = (
    "Put a label.json beside the file, or give --labels with a file or the names in order "
    "(O,B-city,I-city)."
)
_OF_A_PIECE = (-100, "-100")
_IGNORED = (*_OF_A_PIECE, -1, "-1")


def lists_names(labels: str) -> bool:
    """`--labels` is a file, or else the names themselves with commas between."""
    return "," in labels and not os.path.exists(labels)  # noqa: PTH110 (Path raises on long names)


class LabelNames:
    def __init__(self, source: Source) -> None:
        self._source = source

    def named(self, tags: Sequence[object], line: int) -> list[str]:
        """-100, which marks a word piece, and -1, which marks a missing label, stay as they are."""
        are_names = all(
            tag in _IGNORED or (isinstance(tag, str) and not NUMBERED_TAG.fullmatch(tag))
            for tag in tags
        )
        if not (are_names or self._by_number) and any(tag in _OF_A_PIECE for tag in tags):
            problem = "the tags are numbers, with -100 for word pieces, and nothing names them."
            raise self._source.error(line, f"{problem} {_HOW_TO_NAME}")
        return [str(tag) if are_names or tag in _IGNORED else self._name(tag, line) for tag in tags]

    def in_order(self) -> list[str]:
        """Return the names by their numbers, or none if the numbers have a gap."""
        names = [self._by_number.get(str(number)) for number in range(len(self._by_number))]
        return [] if None in names else list(map(str, names))

    def number_of(self, name: str) -> int | None:
        return next((int(number) for number, its in self._by_number.items() if its == name), None)

    def _name(self, tag: object, line: int) -> str:
        if not isinstance(tag, str | int):
            raise self._source.error(line, f"{tag!r:.40} is no tag. Give the word one, or O.")
        if not self._by_number:
            problem = f"the tag {tag!r} is a number, and nothing names it."
            raise self._source.error(line, f"{problem} {_HOW_TO_NAME}")
        match = NUMBERED_TAG.fullmatch(str(tag))
        if match and match["number"] in self._by_number:
            return self._by_number[match["number"]]
        if tag in self._by_number.values():
            return str(tag)
        problem = f"the tag {tag!r} is not among the {len(self._by_number)} labels."
        raise self._source.error(line, f"{problem} Check the labels.")

    @cached_property
    def _by_number(self) -> dict[str, str]:
        labels, beside = self._source.options.labels, self._source.path.with_name("label.json")
        if labels and lists_names(labels):
            return _in_order(labels.split(","))
        if labels or beside.is_file():
            return _in_file(self._source.file.beside(Path(labels or beside)))
        return {}


def _in_file(file: File) -> dict[str, str]:
    if not file.text.lstrip().startswith(("{", "[")):
        return _in_order([line for _, line in file.lines.filled()])
    try:
        given = json.loads(file.text)
    except (ValueError, RecursionError) as error:
        raise file.error(getattr(error, "lineno", 1), "this is not valid JSON. Mend it.") from error
    if isinstance(given, list):
        return _in_order(given)
    given = given.get("id2label") or given.get("label2id") or given
    if all(isinstance(value, int) for value in given.values()):
        names = {str(number): name for name, number in given.items()}
    else:
        names = {number: str(name) for number, name in given.items()}
    if len(names) < len(given) or not all(map(str.isdecimal, names)):
        raise file.error(1, 'expected a different number for each label, as in {"O": 0, "B-x": 1}.')
    return names


def _in_order(names: list[Any]) -> dict[str, str]:
    return {str(number): str(name).strip() for number, name in enumerate(names)}
