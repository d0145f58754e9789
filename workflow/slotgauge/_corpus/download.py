"""Fetching a catalog corpus into the cache, and verifying it."""

from pathlib import Path

import pooch

from slotgauge._corpus.catalog import Entry
from slotgauge._corpus.reading import read
from slotgauge._errors import SlotgaugeError
from slotgauge._files import file_sha256, whole


def fetch(entry: Entry, cache: Path) -> dict[str, list[Path]]:
    """Return each split's files. One that is already there and right is not touched."""
    folder = cache / entry.folder
    for split, files in entry.files.items():
        for name, sha256 in files.items():
            if not _is_there(folder / name, sha256):
                _download(entry, name, sha256, folder / name)
        if None in files.values():
            _verify_count(entry, split, folder)
    return {split: [folder / name for name in files] for split, files in entry.files.items()}


def _is_there(path: Path, sha256: str | None) -> bool:
    return path.is_file() and sha256 in (None, file_sha256(path))


def _download(entry: Entry, name: str, sha256: str | None, path: Path) -> None:
    pooch.get_logger().setLevel("WARNING")
    try:
        with whole(path) as scratch:
            pooch.retrieve(entry.url + name, sha256, scratch.name, scratch.parent)
            if sha256 is None:
                read(scratch, entry.format)
    except (OSError, ValueError, SlotgaugeError) as error:
        cause = str(error) if isinstance(error, OSError) else "it is not the expected file"
        state = "The copy there has other bytes. " if path.exists() else ""
        raise SlotgaugeError(
            f"could not download {entry.url}{name} ({cause:.200}). "
            f"{state}Fetch it by hand and put it at {path}"
        ) from error


def _verify_count(entry: Entry, split: str, folder: Path) -> None:
    files = entry.files[split]
    found = sum(len(read(folder / name, entry.format).utterances) for name in files)
    if found != entry.utterances[split]:
        name = next(name for name, sha256 in files.items() if sha256 is None)
        raise SlotgaugeError(
            f"the {split} split has {found} utterances, not {entry.utterances[split]}. "
            f"Fetch {entry.url}{name} by hand and put it at {folder / name}"
        )
