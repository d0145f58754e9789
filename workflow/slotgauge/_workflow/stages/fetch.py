"""Download a catalog corpus into the cache. The output is only a receipt."""

import logging
from pathlib import Path
from typing import Any

from slotgauge._files import write_json
from slotgauge._io.catalog.download import DownloadError, fetch
from slotgauge._io.catalog.published import Published, cache_folder

_log = logging.getLogger(__name__)


def run(source: dict[str, Any], notice: str, attempt: str, out: Path) -> None:
    """A failure is only recorded, so that the run goes on with any other corpora."""
    _log.info("note: %s", notice)
    failure = None
    try:
        fetch(Published(**source), cache_folder())
    except DownloadError as error:
        _log.info("warning: it cannot be downloaded.")
        failure = str(error)
    write_json(out, {"source": source, "attempt": attempt, "failure": failure})
