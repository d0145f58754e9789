"""The corpora that are known by name."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import yaml

from slotgauge._io.catalog.published import Published


class KnownCorpus(NamedTuple):
    kind: str  # slots, intents or NER
    language: str
    words: int  # in all splits
    credit: str
    terms: str
    source: Published
    is_a_copy: bool = False  # the repository is not its authors' own
    note: str = ""
    out_of_scope: Sequence[str] = ()  # as the configuration's key
    grammar: bool = False  # the grammar experiment runs on it by default

    @property
    def notice(self) -> str:
        """What anyone who uses it should know."""
        copy = "It comes from a third party's copy." if self.is_a_copy else ""
        return " ".join(filter(None, [f"By {self.credit}. Terms: {self.terms}.", copy, self.note]))


class Licensed(NamedTuple):
    """A corpus that cannot be fetched, and the folder in which a licensee puts a copy."""

    title: str
    folder: Path


LICENSED = {"media": Licensed("MEDIA", Path("data/media"))}


@cache
def catalog() -> dict[str, KnownCorpus]:
    entries = yaml.safe_load(Path(__file__).with_name("catalog.yaml").read_bytes())
    return {
        name: KnownCorpus(**fields | {"source": Published(**fields["source"])})
        for name, fields in entries.items()
    }
