"""The downloaded files of a catalog's corpus. They are never edited, but a patch can name them."""

import os
from pathlib import Path
from typing import Any, NamedTuple

from slotgauge._errors import SlotgaugeError
from slotgauge._io.catalog.listing import catalog
from slotgauge._io.catalog.published import DATA_FOLDER, WHOLE, cache_folder
from slotgauge._io.editing.changes import OTHER_WAY
from slotgauge._results.folder import Results
from slotgauge._review.writing_back import folder_of_the_run, is_from_the_catalog


class PublishedFiles(NamedTuple):
    """They lie in `folder` as they do at `url`. `entry` names them as a configuration does."""

    url: str
    folder: Path
    entry: dict[str, Any]


def published_files(results: Results, name: str) -> PublishedFiles | None:
    """Return None if the corpus is the user's own."""
    if not (is_from_the_catalog(results, name) and name in catalog()):
        return None
    source = catalog()[name].source
    if source.has_position_digits:
        raise SlotgaugeError(f"{name} was audited with other words than its files'. {OTHER_WAY}")
    base = Path() if os.environ.get(DATA_FOLDER) else folder_of_the_run(results)
    folder = base / cache_folder() / source.folder
    if missing := next((file for file in source.checksums if not (folder / file).is_file()), None):
        raise SlotgaugeError(
            f"A patch needs {folder / missing}, which is not there. Set {DATA_FOLDER} to the "
            f"folder that the audit downloaded it to. {OTHER_WAY}"
        )
    paths = {
        "path" if split == WHOLE else split: [str(folder / file) for file in files]
        for split, files in source.files.items()
    }
    reading = {"format": source.format, "keys": source.keys, "columns": source.columns}
    return PublishedFiles(source.url, folder, paths | reading)
