"""One run of the workflow: what each rule is given."""

import json
import time
from collections.abc import Callable, Mapping
from functools import cache, cached_property
from operator import itemgetter
from pathlib import Path
from typing import Any

from slotgauge._files import file_sha256, folder_name, read_json, value_sha256
from slotgauge._wiring import resources
from slotgauge._wiring.config import complete, is_from_catalog, packaged, paths_in
from slotgauge._wiring.fingerprints import code_hash, data_hashes, has_other_bytes
from slotgauge._wiring.lock import lock
from slotgauge._wiring.records import Records

Wildcards = Any

GRAMMAR_VARIANTS = ("standard", "topics-removed", "topics-restored", "whole-library")
_BYTES_PER_WORD = 10


class Run:
    """Methods that take wildcards are the rules' input, parameter and resource functions."""

    def __init__(self, config: Mapping[str, Any], checkpoints: Any) -> None:
        self.config, self.notes = complete(config)
        # In paths and wildcards, a corpus goes by its folder's name.
        self._entries = {folder_name(name): entry for name, entry in self.config["corpora"].items()}
        self.corpora = list(self._entries)
        self.with_grammar = [corpus for corpus, entry in self._entries.items() if entry["grammar"]]
        self.seeds: list[int] = self.config["seeds"]
        self.folds = range(1, self.config["folds"] + 1)
        self._checkpoints, self._records = checkpoints, Records(self.config["results"])
        self._request = cache(self._uncached_request)

    def start(self) -> None:
        self._lock = lock(Path(self.path(".lock")))
        self._started = time.time()
        self._records.sign()

    def summary(self) -> str:
        """Return the summary and the verdict, if this run wrote them."""
        paths = [Path(self.path(name)) for name in ("summary.txt", "verdict.txt")]
        new = [path for path in paths if path.exists() and path.stat().st_mtime >= self._started]
        return "\n".join(path.read_text(encoding="utf-8") for path in new)

    def path(self, relative: str) -> str:
        return str(Path(self.config["results"], relative))

    def code(self, stage: str) -> str:
        return code_hash(f"slotgauge._stages.{stage}")

    def json(self, key: str | None = None) -> Callable[[Wildcards], str]:
        """Return a parameter function: Snakemake would read the braces of a plain string."""
        return lambda wildcards: json.dumps(self.config if key is None else self.config[key])

    def before_prepare(self, wildcards: Wildcards) -> list[str]:
        if not is_from_catalog(self._entries[wildcards.corpus]):
            return [self._records.trusted_since]
        receipt = Path(self.path(f"work/{wildcards.corpus}/fetched.json"))
        plan = receipt.with_name("plan.json")
        # A few catalog files have no checksum, so their owner may have put other bytes there.
        if receipt.exists() and plan.exists() and has_other_bytes(read_json(plan)["sha256"]):
            receipt.touch()
        return [self._records.trusted_since, str(receipt)]

    def request(self, wildcards: Wildcards) -> str:
        """Users' files are no inputs of the rule: their bytes decide a rerun, not their dates."""
        return self._request(wildcards.corpus)

    def plan(self, wildcards: Wildcards) -> Any:
        """Return what `prepare` found, or make Snakemake wait for it."""
        return read_json(Path(self._checkpoints.prepare.get(corpus=wildcards.corpus).output.plan))

    def model(self, wildcards: Wildcards) -> str:
        return json.dumps(self._model(wildcards.model), sort_keys=True)

    def model_env(self, wildcards: Wildcards) -> str:
        return str(packaged("models")[wildcards.model]["env"])

    def encoder(self, wildcards: Wildcards) -> str:
        return json.dumps(self._encoder, sort_keys=True)

    def vectors(self, wildcards: Wildcards) -> list[str]:
        return self._vectors(wildcards, wildcards.model)

    def predictions(self, wildcards: Wildcards, tasks: str = "audit") -> list[str]:
        """A file's name holds a key of all that decides its contents, so it is never stale."""
        paths = []
        for model in self.config["models"]:
            seed = (
                wildcards.get("seed", self.seeds[0]) if packaged("models")[model]["seeded"] else 0
            )
            vectors = [Path(path).name for path in self._vectors(wildcards, model)]
            for task, digest in self.plan(wildcards)[tasks].items():
                name = f"{task}.{_key(self._model(model), vectors, digest)}.npz"
                paths.append(self.path(f"work/{wildcards.corpus}/{model}/seed{seed}/{name}"))
        return paths

    def training_predictions(self, wildcards: Wildcards) -> list[str]:
        return self.predictions(wildcards, "training") if self.config["suspects"] == "all" else []

    def coverage_topics(self, wildcards: Wildcards) -> str:
        return json.dumps(self._entries[wildcards.corpus].get("coverage_topics", []))

    def memory(self, kind: str | None = None) -> Callable[..., int]:
        """`kind` is a key of `resources.NEEDS`. By default it is the job's model's."""
        return lambda wildcards, attempt: resources.memory_mb(*self._size(kind, wildcards), attempt)

    def runtime(self, kind: str | None = None) -> Callable[..., int]:
        return lambda wildcards, attempt: resources.minutes(*self._size(kind, wildcards), attempt)

    def priority(self, wildcards: Wildcards) -> int:
        """The longest job starts first, so that no core is left waiting for it at the end."""
        _, words, _ = self._size(None, wildcards)
        return 1 + round(packaged("models")[wildcards.model]["effort"] * words / 1000)

    def _size(self, kind: str | None, wildcards: Wildcards) -> tuple[str, int, int]:
        """Return the kind of job, and the words and tags of its corpus or of the largest one."""
        sizes: list[tuple[int, int]] = []
        for corpus in [wildcards.corpus] if wildcards.get("corpus") else self.corpora:
            if (path := Path(self.path(f"work/{corpus}/plan.json"))).exists() and kind != "prepare":
                sizes.append(itemgetter("words", "tags")(read_json(path)))
            else:
                files = json.loads(self._request(corpus))["sha256"]
                sizes.append((sum(Path(f).stat().st_size for f in files) // _BYTES_PER_WORD, 1))
        return kind or self.model_env(wildcards), *max(sizes)

    def _uncached_request(self, corpus: str) -> str:
        entry = self._entries[corpus]
        shared = {key: self.config[key] for key in ("folds", "suspects")}
        return json.dumps({"entry": entry, "sha256": data_hashes(paths_in(entry)), **shared})

    def _model(self, name: str) -> dict[str, Any]:
        tagger = packaged("models")[name]["class"]
        code = code_hash("slotgauge._stages.tag", tagger.partition(":")[0])
        return {"class": tagger, "settings": self.config["settings"][name], "code": code}

    @cached_property
    def _encoder(self) -> dict[str, Any]:
        chosen = {key: self.config["settings"]["encoder"][key] for key in ("model", "layers")}
        files = [file_sha256(p) for p in sorted(Path(chosen["model"]).glob("*")) if p.is_file()]
        return chosen | {"files": files, "code": self.code("embed")}

    def _vectors(self, wildcards: Wildcards, model: str) -> list[str]:
        if model != "encoder":
            return []
        key = _key(self._encoder, self.plan(wildcards)["sentences"])
        return [self.path(f"work/{wildcards.corpus}/vectors.{key}.npy")]


def _key(*parts: object) -> str:
    return value_sha256(parts)[:12]
