"""What the rules that download, embed and tag are given."""

from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import Any
from uuid import uuid4

from slotgauge._config.configuration import Config
from slotgauge._files import file_sha256, read_json, value_sha256
from slotgauge._members.registry import Member
from slotgauge._workflow.wiring.committee import Committee
from slotgauge._workflow.wiring.fingerprints import stage_code

Wildcards = Any
Files = dict[str, dict[str, str]]  # by member, then by job


class Training:
    """A trained file's name holds a key of all that decides its contents, so it is never stale."""

    def __init__(self, config: Config, checkpoints: Any, plan: Callable[[Wildcards], Any]) -> None:
        self._config, self._checkpoints, self._plan = config, checkpoints, plan
        self._committee = Committee(config)
        self.pretrained = [name for name, one in self._committee.members.items() if one.pretrained]
        self._attempt = cache(self._uncached_attempt)

    def member(self, wildcards: Wildcards) -> Member:
        return self._committee.members[wildcards.model]

    def model_request(self, wildcards: Wildcards) -> dict[str, Any]:
        asked = self._committee.pretrained(wildcards.model)
        attempt = self._attempt(self._choice_file(wildcards, wildcards.model))
        return asked | {"files": _files_of(asked["model"]), "attempt": attempt}

    def choices(self, wildcards: Wildcards) -> dict[str, str]:
        """By member, the file that says which pretrained model it got."""
        return {name: self._choice_file(wildcards, name) for name in self.pretrained}

    def after_download(self, wildcards: Wildcards) -> list[str]:
        """Make Snakemake wait for the member's model, with no file whose date could matter.

        A cluster's job knows only the checkpoints that its own inputs ask for.
        """
        if wildcards.model in self.pretrained:
            self._choice(wildcards, wildcards.model)
        return []

    def encoder(self, wildcards: Wildcards) -> dict[str, Any]:
        return self._encoder(wildcards, wildcards.model)

    def encoder_env(self, wildcards: Wildcards) -> str:
        is_built_in = self._choice(wildcards, wildcards.model)["is_of_berts_family"]
        return f"../../envs/{'pretrained' if is_built_in else 'transformers'}.yaml"

    def tagger(self, wildcards: Wildcards) -> dict[str, Any]:
        return self._tagger(wildcards, wildcards.model)

    def tagger_env(self, wildcards: Wildcards) -> str | None:
        env = self.member(wildcards).env
        return env and f"../../envs/{env}.yaml"

    def vectors(self, wildcards: Wildcards) -> list[str]:
        return self.vectors_of(wildcards, wildcards.model)

    def any_vectors(self, wildcards: Wildcards) -> list[str]:
        names = [name for name in self.pretrained if not self.is_left_out(wildcards, name)]
        return [path for name in names for path in self.vectors_of(wildcards, name)]

    def predictions(self, wildcards: Wildcards) -> Files:
        return self._predictions(wildcards, self._plan(wildcards)["audit"])

    def training_predictions(self, wildcards: Wildcards) -> Files:
        is_asked = self._config.suspects == "all"
        return self._predictions(wildcards, self._plan(wildcards)["training"]) if is_asked else {}

    def curve_predictions(self, wildcards: Wildcards) -> dict[str, Files]:
        """By the divisor of the training split."""
        curve = self._plan(wildcards)["curve"]
        return {divisor: self._predictions(wildcards, jobs) for divisor, jobs in curve.items()}

    def is_left_out(self, wildcards: Wildcards, name: str) -> bool:
        is_pretrained = self._committee.members[name].pretrained
        return bool(is_pretrained and self._choice(wildcards, name)["why_left_out"])

    def _predictions(self, wildcards: Wildcards, digests: Mapping[str, str]) -> Files:
        paths = {}
        for name, member in self._committee.members.items():
            if not self._plan(wildcards)["audits_spans"] or self.is_left_out(wildcards, name):
                continue
            # A member that takes no seed is trained once, as seed 0.
            seed = int(wildcards.get("seed", self._config.seeds[0])) if member.seeded else 0
            folder = f"{self._folder(wildcards, name)}/seed{seed}"
            tagger = self._tagger(wildcards, name) | {"folder": None}  # its code may move
            vectors = [Path(path).name for path in self.vectors_of(wildcards, name)]
            paths[name] = {
                job: f"{folder}/{job}.{key_of(tagger, vectors, digest)}.npz"
                for job, digest in digests.items()
            }
        return paths

    def _tagger(self, wildcards: Wildcards, name: str) -> dict[str, Any]:
        takes_model = self._committee.members[name].pretrained == "checkpoint"
        return self._committee.tagger(name) | (self._model(wildcards, name) if takes_model else {})

    def vectors_of(self, wildcards: Wildcards, name: str) -> list[str]:
        if self._committee.members[name].pretrained != "vectors":
            return []
        key = key_of(self._encoder(wildcards, name), self._plan(wildcards)["sentences"])
        return [f"{self._folder(wildcards, name)}/vectors.{key}.npy"]

    def _encoder(self, wildcards: Wildcards, name: str) -> dict[str, Any]:
        return self._model(wildcards, name) | {"code": stage_code("embed")}

    def _model(self, wildcards: Wildcards, name: str) -> dict[str, Any]:
        choice = self._choice(wildcards, name)
        model = "@".join(filter(None, [choice["model"], choice["revision"]]))
        return {"model": model, "layers": choice["layers"], "files": _files_of(model)}

    def _choice(self, wildcards: Wildcards, name: str) -> Any:
        """Return what `download` found, or make Snakemake wait for it."""
        job = self._checkpoints.download.get(corpus=wildcards.corpus, model=name)
        return read_json(Path(job.output[0]))

    def _choice_file(self, wildcards: Wildcards, name: str) -> str:
        return f"{self._folder(wildcards, name)}/model.json"

    def _folder(self, wildcards: Wildcards, name: str) -> str:
        return str(Path(self._config.results, "work", wildcards.corpus, name))

    @staticmethod
    def _uncached_attempt(choice_file: str) -> str:
        """Name the attempt to get a model. After one that failed, a new name makes it run again."""
        if not Path(choice_file).exists():
            return "first"
        choice = read_json(Path(choice_file))
        return uuid4().hex if choice["why_left_out"] else str(choice["attempt"])


@cache
def _files_of(model: str) -> list[str]:
    """Return the checksums of a model that is a folder."""
    return [file_sha256(path) for path in sorted(Path(model).glob("*")) if path.is_file()]


def key_of(*parts: object) -> str:
    return value_sha256(parts)[:12]
