"""The arguments that several public functions take."""

from collections.abc import Iterable, Sequence
from os import PathLike, fspath
from pathlib import Path
from typing import Any, Literal

from slotgauge._errors import SlotgaugeError
from slotgauge._io.discovery.folders import files_read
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


def as_names(given: str | Iterable[str] | None) -> tuple[str, ...]:
    return (given,) if isinstance(given, str) else tuple(dict.fromkeys(given or ()))


def is_an_audit(path: Path) -> bool:
    """One that did not finish has no manifest, but should still be told so."""
    return any((path / mark).exists() for mark in ("verdict.txt", "audit.yaml", ".written"))


def refuse_existing(path: Path, force: bool = False, inputs: Sequence[Path | None] = ()) -> None:
    """Even with `force`, an output never replaces one of the command's `inputs`."""
    files = [file for given in inputs if given for file in files_read(given) if file.exists()]
    if path.exists() and any(map(path.samefile, files)):
        raise SlotgaugeError(f"{path} is an input of this command. Name another file.")
    if (path.exists() or path.is_symlink()) and not force:
        raise SlotgaugeError(f"{path} is already there. Name another file, or remove it first.")
