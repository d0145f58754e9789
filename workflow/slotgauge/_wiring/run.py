"""One run of the workflow: what each rule is given."""

import json
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from slotgauge._files import read_json
from slotgauge._wiring.config import complete, is_from_catalog, packaged, paths_in
from slotgauge._wiring.fingerprints import code_hash, data_hashes
from slotgauge._wiring.lock import lock

Wildcards = Any
TABLES = (
    "corpora",
    "tagging",
    "clusters",
    "cluster_slots",
    "predictability",
    "indicators",
    "grammar",
    "grammar_coverage",
)
GRAMMAR_VARIANTS = ("standard", "topics-removed", "topics-restored", "whole-library")


class Run:
    """Methods that take wildcards are the rules' input, parameter and resource functions."""

    def __init__(self, config: Mapping[str, Any], checkpoints: Any) -> None:
        self.config, self.notes = complete(config)
        self.corpora: list[str] = list(self.config["corpora"])
        self.with_grammar = [c for c in self.corpora if self.config["corpora"][c]["grammar"]]
        self.seeds: list[int] = self.config["seeds"]
        self.folds = range(1, self.config["folds"] + 1)
        self._checkpoints = checkpoints

    def start(self) -> None:
        self._lock = lock(Path(self.path(".lock")))
        self._started = time.time()

    def summary(self) -> str:
        """Return the summary, if this run wrote one."""
        path = Path(self.path("summary.txt"))
        is_new = path.exists() and path.stat().st_mtime >= self._started
        return path.read_text(encoding="utf-8") if is_new else ""

    def path(self, relative: str) -> str:
        return str(Path(self.config["results"], relative))

    def code(self, stage: str) -> str:
        return code_hash(f"slotgauge._stages.{stage}")

    def receipt(self, wildcards: Wildcards) -> list[str]:
        from_catalog = is_from_catalog(self.config["corpora"][wildcards.corpus])
        return [self.path(f"work/{wildcards.corpus}/fetched.json")] if from_catalog else []

    def request(self, wildcards: Wildcards) -> str:
        """Users' files are no inputs of the rule: their bytes decide a rerun, not their dates."""
        entry = self.config["corpora"][wildcards.corpus]
        shared = {key: self.config[key] for key in ("folds", "suspects")}
        return json.dumps({"entry": entry, "sha256": data_hashes(paths_in(entry)), **shared})

    def plan(self, wildcards: Wildcards) -> Any:
        """Return what `prepare` found, or make Snakemake wait for it."""
        return read_json(Path(self._checkpoints.prepare.get(corpus=wildcards.corpus).output.plan))

    def task_digest(self, wildcards: Wildcards) -> str:
        plan = self.plan(wildcards)
        return str((plan["audit"] | plan["training"])[wildcards.task])

    def model(self, wildcards: Wildcards) -> str:
        tagger = packaged("models")[wildcards.model]["class"]
        code = code_hash("slotgauge._stages.tag", tagger.partition(":")[0])
        settings = self.config["settings"][wildcards.model]
        return json.dumps({"class": tagger, "settings": settings, "code": code}, sort_keys=True)

    def model_env(self, wildcards: Wildcards) -> str:
        return str(packaged("models")[wildcards.model]["env"])

    def predictions(self, wildcards: Wildcards) -> list[str]:
        paths = []
        for model in self.config["models"]:
            seed = wildcards.seed if packaged("models")[model]["seeded"] else 0
            folder = f"work/{wildcards.corpus}/{model}/seed{seed}"
            paths += [self.path(f"{folder}/{task}.npz") for task in self.plan(wildcards)["audit"]]
        return paths

    def coverage_topics(self, wildcards: Wildcards) -> str:
        return json.dumps(self.config["corpora"][wildcards.corpus].get("coverage_topics", []))

    def json(self, key: str | None = None) -> Any:
        """Return a parameter function: Snakemake would read the braces of a plain string."""
        return lambda wildcards: json.dumps(self.config if key is None else self.config[key])
