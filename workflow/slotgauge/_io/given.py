"""A corpus as the Python API is given it: paths, or data in memory."""

from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

from slotgauge._io.in_memory import as_file
from slotgauge._io.options import ReadOptions
from slotgauge._io.reading import read
from slotgauge._model.corpus import Corpus


def paths_in(data: Any) -> list[Path]:
    """Return nothing for data in memory."""
    items = data if isinstance(data, list | tuple) else [data]
    return list(map(Path, items)) if all(isinstance(item, str | PathLike) for item in items) else []


def read_given(data: Any, name: str, options: ReadOptions) -> Corpus:
    if isinstance(data, Corpus):
        return data
    if paths := paths_in(data):
        return read(paths, options)
    return read(*in_memory(data, name, options))


def in_memory(data: Any, name: str, options: ReadOptions) -> tuple[Path, ReadOptions]:
    """Return a path that stands for the data in messages, and options that give its bytes."""
    path = Path(f"<{name.replace('/', ' ')}>")
    return path, replace(options, encoding="utf-8", contents={path: as_file(data, name)})
