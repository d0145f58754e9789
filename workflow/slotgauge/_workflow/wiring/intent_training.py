"""What the rules that classify intents are given."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from slotgauge._config.configuration import Config
from slotgauge._members.registry import classifiers
from slotgauge._results.layout import folder_name
from slotgauge._workflow.wiring.fingerprints import code_hash
from slotgauge._workflow.wiring.training import Files, Training, Wildcards, key_of


class IntentTraining:
    def __init__(
        self, config: Config, training: Training, plan: Callable[[Wildcards], Any]
    ) -> None:
        self._config, self._training, self._plan = config, training, plan
        self._systems = {folder_name(n): c.predictions or {} for n, c in config.corpora.items()}

    def names(self, wildcards: Wildcards) -> list[str]:
        """With no taggers, nothing is trained unless asked. An outside system keeps its name."""
        models, listed = self._config.models or [], self._config.intent_models
        usual = [name for name, one in classifiers().items() if one.vectors_of in (None, *models)]
        names = listed if listed is not None else usual if models else []
        return [name for name in names if name not in self._systems[wildcards.corpus]]

    def classifier(self, wildcards: Wildcards) -> dict[str, Any]:
        return _classifier(wildcards.model)

    def env(self, wildcards: Wildcards) -> str:
        return f"../../envs/{classifiers()[wildcards.model].env}.yaml"

    def vectors(self, wildcards: Wildcards) -> list[str]:
        return self._vectors(wildcards, wildcards.model)

    def predictions(self, wildcards: Wildcards) -> Files:
        return self._predictions(wildcards, self._plan(wildcards)["audit"])

    def training_predictions(self, wildcards: Wildcards) -> Files:
        is_asked = self._config.suspects == "all"
        return self._predictions(wildcards, self._plan(wildcards)["training"]) if is_asked else {}

    def curve_predictions(self, wildcards: Wildcards) -> dict[str, Files]:
        """By the divisor of the training split."""
        curve = self._plan(wildcards)["curve"]
        return {divisor: self._predictions(wildcards, jobs) for divisor, jobs in curve.items()}

    def _predictions(self, wildcards: Wildcards, digests: Mapping[str, str]) -> Files:
        paths = {}
        for name in self.names(wildcards) if self._plan(wildcards)["audits_intents"] else ():
            member = classifiers()[name].vectors_of
            if member and self._training.is_left_out(wildcards, member):
                continue
            folder = Path(self._config.results, "work", wildcards.corpus, name, "intents")
            vectors = [Path(path).name for path in self._vectors(wildcards, name)]
            paths[name] = {
                job: f"{folder}/{job}.{key_of(_classifier(name), vectors, digest)}.npz"
                for job, digest in digests.items()
            }
        return paths

    def _vectors(self, wildcards: Wildcards, name: str) -> list[str]:
        member = classifiers()[name].vectors_of
        return self._training.vectors_of(wildcards, member) if member else []


def _classifier(name: str) -> dict[str, Any]:
    declared = classifiers()[name]
    code = code_hash("slotgauge._workflow.stages.intents", declared.classifier.partition(":")[0])
    return {"class": declared.classifier, "settings": declared.settings, "code": code}
