"""Reading a finished audit."""

from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd

from slotgauge._errors import SlotgaugeError, suggest
from slotgauge._files import file_sha256, read_json
from slotgauge._model.corpus import Corpus
from slotgauge._results import layout, stored_traffic, upgrade
from slotgauge._results.manifest import FORMAT_VERSION
from slotgauge._results.tables import CORPUS_TABLES, TABLES
from slotgauge._suspects.columns import INTENT_SUSPECT_COLUMNS


class Results:
    """The folder that an audit wrote, or the folder of one of its corpora."""

    def __init__(self, folder: str | PathLike[str]) -> None:
        self.folder = Path(folder)
        if not (self.folder / layout.MANIFEST).is_file():
            raise SlotgaugeError(f"{folder} holds no finished audit. Name an audit's --out folder.")
        self.manifest: dict[str, Any] = read_json(self.folder / layout.MANIFEST)
        if self.manifest["format_version"] > FORMAT_VERSION:
            raise SlotgaugeError(f"{folder} was written by a later slotgauge. Upgrade to read it.")

    def __repr__(self) -> str:
        return f"Results({str(self.folder)!r})"

    def table(self, name: str) -> pd.DataFrame:
        """Return one of the tables, such as `tagging`. One that does not apply has no rows."""
        known = CORPUS_TABLES if self.manifest.get("is_corpus_folder") else TABLES
        if name not in known:
            raise SlotgaugeError(f"There is no table {name!r}. {suggest(name, sorted(known))}")
        table = known[name]
        if name not in upgrade.tables_written(self.manifest, self.folder):
            return table.empty()
        folder = upgrade.folder_of_table(self.manifest, self.folder, table.file)
        path, checksum = folder / table.file, self.manifest.get("tables", {}).get(name)
        if not path.is_file():
            raise SlotgaugeError(f"{path} is missing. Run the audit again.")
        if checksum and file_sha256(path) != checksum:
            raise SlotgaugeError(f"{path} has changed. Move it, and run the audit again.")
        return table.read(folder)

    def words(self, corpus: str | None = None) -> pd.DataFrame:
        """Return a row for each test word. The corpus need not be named if there is only one."""
        return pd.read_parquet(self._file(corpus, layout.WORDS))

    def utterances(self, corpus: str | None = None) -> pd.DataFrame:
        """Return a row for each test utterance, with its id, group, file and line."""
        is_stored = layout.UTTERANCES in self.manifest["files"][chosen_corpus(self, corpus)]
        stored = pd.read_parquet(self._file(corpus, layout.UTTERANCES)) if is_stored else None
        if stored is not None and not upgrade.has_only_tags(self.manifest):
            return stored
        return upgrade.utterances(stored, self.corpus(corpus), self.words(corpus))

    def suspects(self, corpus: str | None = None) -> pd.DataFrame:
        """Return the labels that may be wrong, likeliest first."""
        return pd.read_parquet(self._file(corpus, layout.SUSPECTS))

    def intent_suspects(self, corpus: str | None = None) -> pd.DataFrame:
        """Return the intents that may be wrong, likeliest first. It may have no rows."""
        if layout.INTENT_SUSPECTS not in self.manifest["files"][chosen_corpus(self, corpus)]:
            return pd.DataFrame(columns=INTENT_SUSPECT_COLUMNS)
        return pd.read_parquet(self._file(corpus, layout.INTENT_SUSPECTS))

    def traffic(self, corpus: str | None = None) -> pd.DataFrame:
        """Return the traffic's different messages, in the order in which to label them."""
        if layout.TRAFFIC not in self.manifest["files"][chosen_corpus(self, corpus)]:
            return pd.DataFrame(columns=stored_traffic.MESSAGE_COLUMNS)
        return pd.read_parquet(self._file(corpus, layout.TRAFFIC))

    def traffic_topics(self, corpus: str | None = None) -> pd.DataFrame:
        """Return the topics of the traffic that training lacks, largest first."""
        if layout.TRAFFIC not in self.manifest["files"][chosen_corpus(self, corpus)]:
            return pd.DataFrame(columns=stored_traffic.TOPIC_COLUMNS)
        return stored_traffic.read_topics(self._file(corpus, layout.TRAFFIC_TOPICS))

    def corpus(self, corpus: str | None = None) -> Corpus:
        """Return the corpus as it was read for the audit."""
        return upgrade.corpus(read_json(self._file(corpus, layout.CORPUS)))

    def _file(self, corpus: str | None, file: str) -> Path:
        """Refuse a file that a later run removed or replaced, since the tables are not about it."""
        name = chosen_corpus(self, corpus)
        inner = "" if self.manifest.get("is_corpus_folder") else layout.corpus_folder(name)
        path = self.folder / inner / file
        if not path.exists() or file_sha256(path) != self.manifest["files"][name][file]:
            raise SlotgaugeError(f"The last audit in {self.folder} did not finish. Run it again.")
        return path


def rows_of(results: Results, table: str, corpus: str) -> pd.DataFrame:
    rows = results.table(table)
    return rows[rows["corpus"] == corpus]


def chosen_corpus(results: Results, name: str | None) -> str:
    known = list(results.manifest["settings"]["corpora"])
    if name is None and len(known) == 1:
        return str(known[0])
    if name is None or name not in known:
        raise SlotgaugeError(f"Name a corpus of this audit. {suggest(name or '', known)}")
    return name
