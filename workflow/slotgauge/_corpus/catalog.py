"""The corpora that are known by name."""

import os
from functools import cache
from pathlib import Path
from typing import NamedTuple

import yaml

MEDIA = "media"
MEDIA_FOLDER = Path("data/media")


class Entry(NamedTuple):
    url: str
    folder: str
    format: str
    utterances: dict[str, int]
    files: dict[str, dict[str, str | None]]


@cache
def catalog() -> dict[str, Entry]:
    entries = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_bytes())
    return {name: Entry(**fields) for name, fields in entries.items()}


def cache_folder() -> Path:
    return Path(os.environ.get("SLOTGAUGE_DATA") or "data/downloads").expanduser()
