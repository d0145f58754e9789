"""A public corpus's files. This does not load the catalog, so a new entry makes no stage stale."""

import os
from pathlib import Path
from typing import NamedTuple

DATA_FOLDER = "SLOTGAUGE_DATA"  # the environment variable that moves the cache
WHOLE = "all"  # in place of a split's name, for files that are not one split each

Checksums = dict[str, str | None]


class Published(NamedTuple):
    """Each file is at `url` followed by its name, and is kept in the cache under `folder`.

    A file with no known sha256 is verified by the number of `utterances` in its split.
    """

    url: str
    folder: str
    format: str
    utterances: dict[str, int]
    files: dict[str, Checksums]  # by split
    keys: str | None = None  # as the option --keys
    columns: str | None = None  # as the option --columns
    archive: Checksums | None = None  # a zip file at `url`, if the files are inside one
    beside: Checksums | None = None  # what a reader finds beside those files, such as seq.out
    has_position_digits: bool = False  # each character is followed by its place in its word

    @property
    def checksums(self) -> Checksums:
        listed = {name: sha256 for files in self.files.values() for name, sha256 in files.items()}
        return listed | (self.beside or {})

    @property
    def downloads(self) -> Checksums:
        return self.archive or self.checksums


def cache_folder() -> Path:
    return Path(os.environ.get(DATA_FOLDER) or "data/downloads").expanduser()
