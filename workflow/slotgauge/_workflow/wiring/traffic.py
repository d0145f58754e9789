"""What the rules about traffic are given.

Traffic that has been read, and its vectors, are named after all that decides them and belong to
no corpus. So a corpus that changes, or another with the same traffic, uses them again.
"""

from collections.abc import Callable
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from slotgauge._config.configuration import Config, CorpusConfig
from slotgauge._files import file_sha256, value_sha256
from slotgauge._members.registry import Needs
from slotgauge._results.layout import TRAFFIC, TRAFFIC_TOPICS, TRAFFIC_WORK, folder_name
from slotgauge._workflow.wiring.fingerprints import stage_code
from slotgauge._workflow.wiring.resources import memory_mb, minutes
from slotgauge._workflow.wiring.training import Training, Wildcards

_NEEDS = Needs(2000, 2500, 20)
_BYTES_PER_WORD = 6


def traffic_keys(config: Config) -> dict[str, str]:
    """Return the key of each corpus's traffic, by the corpus's folder."""
    return {folder_name(name): _key_of(one) for name, one in config.corpora.items() if one.traffic}


def _key_of(corpus: CorpusConfig) -> str:
    path = Path(str(corpus.traffic))
    reading = [path.suffix, corpus.traffic_keys, corpus.traffic_encoding]
    return value_sha256([file_sha256(path), reading, stage_code("read_traffic")])[:12]


class TrafficWiring:
    """The wildcard `traffic` is one of `traffic_keys`, and `key` stands for a pretrained model."""

    def __init__(self, config: Config, checkpoints: Any, training: Training) -> None:
        self._config, self._checkpoints, self._training = config, checkpoints, training
        self._corpora = {folder_name(name): corpus for name, corpus in config.corpora.items()}
        self._keys = traffic_keys(config)
        self.all_messages = sorted(
            {self._path(key, "messages.json") for key in self._keys.values()}
        )

    def after_reading(self, wildcards: Wildcards) -> list[str]:
        """Make a corpus wait for its traffic, so that a bad file is refused before any training."""
        if key := self._keys.get(wildcards.corpus):
            self._checkpoints.read_traffic.get(traffic=key)
        return []

    def source(self, wildcards: Wildcards) -> dict[str, str | None]:
        one = self._corpora[self._users(wildcards)[0].corpus]
        return {"path": one.traffic, "keys": one.traffic_keys, "encoding": one.traffic_encoding}

    def messages(self, wildcards: Wildcards) -> str:
        return self._path(self._keys[wildcards.corpus], "messages.json")

    def vectors(self, wildcards: Wildcards) -> list[str]:
        """The corpus's and the traffic's, or none if there is no pretrained model."""
        if not (key := self._model_key(wildcards)):
            return []
        own = Path(self._config.results, "work", wildcards.corpus, "plain-vectors.npy")
        return [str(own), self._path(self._keys[wildcards.corpus], f"vectors.{key}.npy")]

    def after_download(self, wildcards: Wildcards) -> list[str]:
        self.encoder(wildcards)
        return []

    def encoder(self, wildcards: Wildcards) -> dict[str, Any] | None:
        return self._training.sentence_model(self._asking(wildcards))

    def encoder_env(self, wildcards: Wildcards) -> str:
        return self._training.sentence_env(self._asking(wildcards))

    def settings(self, wildcards: Wildcards) -> dict[str, Any]:
        encoder = self._training.sentence_model(wildcards)
        return {
            "model": encoder and encoder["model"].partition("@")[0],
            "threshold": self._corpora[wildcards.corpus].threshold,
            "unit": self._config.unit,
        }

    def outputs(self, wildcards: Wildcards) -> dict[str, str]:
        if wildcards.corpus not in self._keys:
            return {}
        own = Path(self._config.results, "corpora", wildcards.corpus)
        rows = Path(self._config.results, "work", wildcards.corpus, "traffic.json")
        return {"rows": str(rows), **{name: str(own / name) for name in (TRAFFIC, TRAFFIC_TOPICS)}}

    def memory(self) -> Callable[..., int]:
        return lambda wildcards, attempt: memory_mb(_NEEDS, self._words(wildcards), 1, attempt)

    def runtime(self) -> Callable[..., int]:
        return lambda wildcards, attempt: minutes(_NEEDS, self._words(wildcards), 1, attempt)

    def _users(self, wildcards: Wildcards) -> list[Wildcards]:
        """Return the wildcards of each corpus that a job serves."""
        if wildcards.get("corpus"):
            return [wildcards]
        return [
            SimpleNamespace(corpus=c) for c, key in self._keys.items() if key == wildcards.traffic
        ]

    def _asking(self, wildcards: Wildcards) -> Wildcards:
        key = wildcards.get("key")
        return next(one for one in self._users(wildcards) if key in (None, self._model_key(one)))

    def _model_key(self, wildcards: Wildcards) -> str | None:
        encoder = self._training.sentence_model(wildcards)
        return value_sha256([encoder, stage_code("embed_plain")])[:12] if encoder else None

    def _words(self, wildcards: Wildcards) -> int:
        path = self._corpora[self._users(wildcards)[0].corpus].traffic
        return Path(str(path)).stat().st_size // _BYTES_PER_WORD

    def _path(self, key: str, name: str) -> str:
        return str(Path(self._config.results, TRAFFIC_WORK, key, name))
