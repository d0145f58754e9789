"""Which of a run's corpora are at hand. One that cannot be downloaded is left out."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Any

from slotgauge._config.configuration import Config
from slotgauge._files import read_json
from slotgauge._io.catalog.listing import catalog
from slotgauge._results.layout import folder_name
from slotgauge._workflow.wiring.checkpoints import attempt, found_by, has_succeeded
from slotgauge._workflow.wiring.training import Wildcards


class Fetching:
    """A corpus's wildcard is its folder's name."""

    def __init__(self, config: Config, checkpoints: Any) -> None:
        self._config, self._checkpoints = config, checkpoints
        self._from_catalog = [name for name, one in config.corpora.items() if one.is_from_catalog]
        self.users_own = [name for name in config.corpora if name not in self._from_catalog]

    def receipt(self, wildcards: Wildcards) -> list[str]:
        """Make Snakemake wait for a catalog corpus's download, so that its files can be hashed."""
        if wildcards.corpus not in self._from_catalog:
            return []
        return list(self._checkpoints.fetch.get(corpus=wildcards.corpus).output)

    def source(self, wildcards: Wildcards) -> dict[str, Any] | None:
        """A stage gets only its own entry of the catalog, so a change to another reruns nothing."""
        if wildcards.corpus not in self._from_catalog:
            return None
        return catalog()[wildcards.corpus].source._asdict()

    def notice(self, wildcards: Wildcards) -> str:
        return catalog()[wildcards.corpus].notice

    def attempt(self, wildcards: Wildcards) -> str:
        return attempt(_receipt_file(self._config, wildcards.corpus), "failure")

    def was_at_hand(self, corpus: str) -> bool:
        """Whether the corpus needed no download when this run started."""
        receipt = _receipt_file(self._config, corpus)
        return corpus not in self._from_catalog or has_succeeded(receipt, "failure")

    @property
    def receipts(self) -> list[str]:
        return [str(_receipt_file(self._config, name)) for name in self._from_catalog]

    def at_hand(self, wildcards: Wildcards) -> list[str]:
        return [name for name in self._config.corpora if self._is_at_hand(folder_name(name))]

    def failures(self, wildcards: Wildcards) -> list[str]:
        return list(why_not_fetched(self._config).values())

    def of_each(
        self, files: Callable[[str], Iterable[str]]
    ) -> list[Callable[[Wildcards], list[str]]]:
        """Return an input function for each corpus, so that none waits for another's download."""

        def if_at_hand(corpus: str, wildcards: Wildcards) -> list[str]:
            return list(files(corpus)) if self._is_at_hand(corpus) else []

        return [partial(if_at_hand, folder_name(name)) for name in self._config.corpora]

    def _is_at_hand(self, corpus: str) -> bool:
        if corpus not in self._from_catalog:
            return True
        return not found_by(self._checkpoints.fetch, corpus=corpus).get("failure")


def why_not_fetched(config: Config) -> dict[str, str]:
    """Say what each corpus that was left out lacks, and how to supply it."""
    return {
        name: f"{name} is left out: {failure}"
        for name, corpus in config.corpora.items()
        if corpus.is_from_catalog and (failure := _last_attempt(config, name).get("failure"))
    }


def _last_attempt(config: Config, corpus: str) -> dict[str, Any]:
    file = _receipt_file(config, corpus)
    return read_json(file) if file.exists() else {}


def _receipt_file(config: Config, corpus: str) -> Path:
    return Path(config.results, "work", corpus, "fetched.json")
