"""Download a catalog corpus into the cache. The output is only a receipt."""

import logging
from pathlib import Path
from typing import Any

from slotgauge._files import write_json
from slotgauge._io.catalog.download import fetch
from slotgauge._io.catalog.published import Published, cache_folder


def run(source: dict[str, Any], notice: str, out: Path) -> None:
    logging.getLogger(__name__).info("note: %s", notice)
    fetch(Published(**source), cache_folder())
    write_json(out, source)
