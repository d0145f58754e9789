"""Reading a finished audit."""

from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd

from slotgauge._errors import SlotgaugeError, suggest
from slotgauge._files import read_json
from slotgauge._report.tsv import read_table

FORMAT_VERSION = 1


class Results:
    """The folder that an audit wrote."""

    def __init__(self, folder: str | PathLike[str]) -> None:
        self.folder = Path(folder)
        if not (self.folder / "manifest.json").is_file():
            raise SlotgaugeError(f"{folder} holds no finished audit. Name an audit's --out folder.")
        self.manifest: dict[str, Any] = read_json(self.folder / "manifest.json")
        if self.manifest["format_version"] > FORMAT_VERSION:
            raise SlotgaugeError(f"{folder} was written by a later slotgauge. Upgrade to read it.")

    def __repr__(self) -> str:
        return f"Results({str(self.folder)!r})"

    def table(self, name: str) -> pd.DataFrame:
        """Return one of the tables, such as `indicators` or `tagging`."""
        if name not in (known := sorted(path.stem for path in self.folder.glob("*.tsv"))):
            raise SlotgaugeError(f"There is no table {name!r}. {suggest(name, known)}")
        return read_table(self.folder / f"{name}.tsv")

    def words(self, corpus: str | None = None) -> pd.DataFrame:
        """Return a row for each test word. The corpus need not be named if there is only one."""
        return pd.read_parquet(self._folder_of(corpus) / "words.parquet")

    def _folder_of(self, corpus: str | None) -> Path:
        known = list(self.manifest["settings"]["corpora"])
        if corpus is None and len(known) == 1:
            corpus = known[0]
        if corpus not in known:
            raise SlotgaugeError(f"Name a corpus of this audit. {suggest(corpus or '', known)}")
        return self.folder / "corpora" / str(corpus)
