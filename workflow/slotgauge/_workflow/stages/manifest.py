"""Mark a corpus's folder as finished, with checksums of its results and its suspects."""

from pathlib import Path
from typing import Any

from slotgauge._files import read_json
from slotgauge._results.manifest import write_corpus_manifest


def run(plan: Path, table_list: Path, settings: dict[str, Any], out: Path) -> None:
    write_corpus_manifest(out.parent, settings, read_json(plan)["sha256"], read_json(table_list))
