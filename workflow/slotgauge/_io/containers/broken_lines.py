"""Lines of JSON Lines that were cut short or mangled, so that the others can still be read."""

import json
from collections.abc import Collection
from dataclasses import replace

from slotgauge._io.containers.file import File


def broken_lines(file: File, expected: type = object) -> set[int]:
    """Return the numbers of the lines that are not one whole JSON value of the expected type."""
    return {number for number, line in file.lines.filled() if not _holds(line, expected)}


def with_lines_emptied(file: File, numbers: Collection[int]) -> File:
    """The other lines keep their numbers."""
    text = "".join("\n" if number in numbers else f"{line}\n" for number, line in file.lines)
    contents = {**file.contents, file.path: text.encode(errors="surrogatepass")}
    return replace(file, encoding="utf-8", contents=contents)


def _holds(line: str, expected: type) -> bool:
    try:
        return isinstance(json.loads(line), expected)
    except (ValueError, RecursionError):
        return False
