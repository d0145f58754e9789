"""Download a catalog corpus into the cache. The output is only a receipt."""

from pathlib import Path

from slotgauge._corpus.catalog import cache_folder, catalog
from slotgauge._corpus.download import fetch
from slotgauge._files import write_json


def run(name: str, out: Path) -> None:
    fetch(catalog()[name], cache_folder())
    write_json(out, catalog()[name]._asdict())
