"""The arguments that several public functions take."""

from collections.abc import Sequence
from os import PathLike, fspath
from typing import Any, Literal

from slotgauge._io.options import READING_KEYS, ReadOptions

PathName = str | PathLike[str]
Data = Any  # a path, a list of paths, or any of the forms in memory that docs/api.md lists
Labels = PathName | Sequence[str] | None
Unit = Literal["group", "utterance"] | None


def read_options(
    format: str | None, encoding: str, labels: Labels, columns: str | None, keys: str | None
) -> ReadOptions:
    return ReadOptions(format, encoding, labels_option(labels), columns, keys=keys)


def as_keywords(reading: ReadOptions) -> dict[str, Any]:
    """Return a command's options of reading as its function takes them."""
    return {name: getattr(reading, name) for name in READING_KEYS}


def labels_option(labels: Labels) -> str | None:
    if isinstance(labels, str | PathLike):
        return fspath(labels) or None
    return ",".join(labels) if labels else None
