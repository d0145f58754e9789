"""What the rules that download, embed and train are given, and where members' outputs are."""

from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from slotgauge._config.configuration import Config, plain
from slotgauge._files import file_sha256, value_sha256
from slotgauge._members.registry import SENTENCE_MEMBER, Kind, MemberEntry, entries
from slotgauge._results.layout import folder_name
from slotgauge._workflow.wiring.checkpoints import attempt, found_by, has_succeeded
from slotgauge._workflow.wiring.committee import MODEL_SETTINGS, entry_of, recipe_of
from slotgauge._workflow.wiring.fingerprints import stage_code

Wildcards = Any
Files = dict[str, dict[str, str]]  # by member, then by job

# A tagger's outputs are in a subfolder for each seed. A classifier may have a tagger's name.
_OF_CLASSIFIERS = "intents"
_FAILURE = "why_left_out"  # its key in the output of `download`


class Training:
    """An output's name holds a key of all that decides its contents, so it is never stale.

    `kind` says whose outputs are listed. The methods that serve one job serve either kind.
    """

    def __init__(
        self,
        config: Config,
        checkpoints: Any,
        plan: Callable[[Wildcards], Any],
        kind: Kind = "taggers",
    ) -> None:
        self._config, self._checkpoints, self._plan, self._kind = config, checkpoints, plan, kind
        self._systems = {folder_name(n): c.predictions or {} for n, c in config.corpora.items()}
        self._with_traffic = {folder_name(n) for n, c in config.corpora.items() if c.traffic}
        self._taggers = config.models or []
        self._on_words = [n for n in self._taggers if entry_of(config, "taggers", n).pretrained]
        self._on_sentences = [SENTENCE_MEMBER] if SENTENCE_MEMBER in config.settings else []

    def names(self, wildcards: Wildcards) -> list[str]:
        return self._taggers if self._kind == "taggers" else self._classifiers(wildcards)

    def predictions(self, wildcards: Wildcards) -> Files:
        return self._outputs(wildcards, self._plan(wildcards)["audit"])

    def training_predictions(self, wildcards: Wildcards) -> Files:
        is_asked = self._config.suspects == "all"
        return self._outputs(wildcards, self._plan(wildcards)["training"]) if is_asked else {}

    def curve_predictions(self, wildcards: Wildcards) -> dict[str, Files]:
        """By the divisor of the training split."""
        curve = self._plan(wildcards)["curve"]
        return {divisor: self._outputs(wildcards, jobs) for divisor, jobs in curve.items()}

    def choices(self, wildcards: Wildcards) -> dict[str, str]:
        """By member that this corpus needs, the file that says which pretrained model it got."""
        plan = self._plan(wildcards)
        names = self._on_words if plan["audits_spans"] else []
        classifies = plan["audits_intents"] and SENTENCE_MEMBER in self._classifiers(wildcards)
        if classifies or wildcards.corpus in self._with_traffic:
            names = [*names, *self._on_sentences]
        jobs = {n: self._checkpoints.download.get(corpus=wildcards.corpus, model=n) for n in names}
        return {name: str(job.output[0]) for name, job in jobs.items()}

    def earlier_choices(self, corpus: str) -> list[str]:
        """Return the files of those that an earlier run got. Any others are tried again."""
        files = (self._choice_file(corpus, name) for name in (*self._on_words, *self._on_sentences))
        return [str(file) for file in files if has_succeeded(file, _FAILURE)]

    def any_vectors(self, wildcards: Wildcards) -> list[str]:
        """Return the file of word vectors, if a tagger has one."""
        names = self._on_words if self._plan(wildcards)["audits_spans"] else []
        usable = [name for name in names if not self._is_left_out(wildcards, name)]
        return [p for name in usable for p in self._vectors(wildcards, entries("taggers")[name])]

    def sentence_model(self, wildcards: Wildcards) -> dict[str, Any] | None:
        """Return None if the committee has no such model, or if it could not be had."""
        if not self._on_sentences or self._is_left_out(wildcards, SENTENCE_MEMBER):
            return None
        return self._encoder(wildcards, SENTENCE_MEMBER)

    def sentence_vectors(self, wildcards: Wildcards) -> list[str]:
        entry = entries("classifiers")[SENTENCE_MEMBER]
        return self._vectors(wildcards, entry) if self.sentence_model(wildcards) else []

    def sentence_env(self, wildcards: Wildcards) -> str:
        return self._env_of_model(wildcards, SENTENCE_MEMBER)

    def model_request(self, wildcards: Wildcards) -> dict[str, Any]:
        settings = plain(self._config.settings[wildcards.model])
        its_attempt = attempt(self._choice_file(wildcards.corpus, wildcards.model), _FAILURE)
        request = {key: settings[key] for key in MODEL_SETTINGS if key in settings}
        return request | {"files": _files_of(request["model"]), "attempt": its_attempt}

    def after_download(self, wildcards: Wildcards) -> list[str]:
        """Make Snakemake wait for the member's model, with no file whose date could matter.

        A cluster's job knows only the checkpoints that its own inputs ask for.
        """
        if wildcards.model in (*self._on_words, *self._on_sentences):
            self._choice(wildcards, wildcards.model)
        return []

    def encoder(self, wildcards: Wildcards) -> dict[str, Any]:
        return self._encoder(wildcards, wildcards.model)

    def encoder_env(self, wildcards: Wildcards) -> str:
        return self._env_of_model(wildcards, wildcards.model)

    def member(self, wildcards: Wildcards) -> MemberEntry:
        return entry_of(self._config, _kind_of_job(wildcards), wildcards.model)

    def recipe(self, wildcards: Wildcards) -> dict[str, Any]:
        kind = _kind_of_job(wildcards)
        seed = int(wildcards.subfolder.removeprefix("seed")) if kind == "taggers" else 0
        return self._recipe(wildcards, kind, wildcards.model) | {"seed": seed}

    def env(self, wildcards: Wildcards) -> str | None:
        env = self.member(wildcards).env
        return env and f"../../envs/{env}.yaml"

    def vectors(self, wildcards: Wildcards) -> list[str]:
        return self._vectors(wildcards, self.member(wildcards))

    def _classifiers(self, wildcards: Wildcards) -> list[str]:
        """With no taggers, no classifier is trained unless it is asked for."""
        names = self._config.intent_models
        if names is None:
            usual = [name for name, one in entries("classifiers").items() if not one.pretrained]
            names = [*(usual if self._taggers else ()), *self._on_sentences]
        # An outside system takes the place of a classifier that has its name.
        return [name for name in names if name not in self._systems[wildcards.corpus]]

    def _outputs(self, wildcards: Wildcards, digests: Mapping[str, str]) -> Files:
        are_taggers, paths = self._kind == "taggers", {}
        is_audited = self._plan(wildcards)["audits_spans" if are_taggers else "audits_intents"]
        for name in self.names(wildcards) if is_audited else ():
            entry = entry_of(self._config, self._kind, name)
            if entry.pretrained and self._is_left_out(wildcards, name):
                continue
            # A member that takes no seed is trained once, as seed 0.
            seed = int(wildcards.get("seed", self._config.seeds[0])) if entry.seeded else 0
            subfolder = f"seed{seed}" if are_taggers else _OF_CLASSIFIERS
            folder = f"{self._folder(wildcards, name)}/{subfolder}"
            # The key leaves out the folder of a user's code, so moving it retrains nothing.
            recipe = self._recipe(wildcards, self._kind, name) | {"folder": None}
            vectors = [Path(path).name for path in self._vectors(wildcards, entry)]
            paths[name] = {
                job: f"{folder}/{job}.{_key_of(recipe, vectors, digest)}.npz"
                for job, digest in digests.items()
            }
        return paths

    def _recipe(self, wildcards: Wildcards, kind: Kind, name: str) -> dict[str, Any]:
        entry, recipe = entry_of(self._config, kind, name), recipe_of(self._config, kind, name)
        if kind == "classifiers":
            recipe["settings"]["out_of_scope"] = self._plan(wildcards)["out_of_scope"]
        takes_checkpoint = entry.pretrained and not entry.vectors_of
        return recipe | self._model(wildcards, name) if takes_checkpoint else recipe

    def _vectors(self, wildcards: Wildcards, entry: MemberEntry) -> list[str]:
        if not entry.vectors_of:
            return []
        encoder = self._encoder(wildcards, entry.vectors_of)
        texts = "sentences" if entry.vectors_of == SENTENCE_MEMBER else "passages"
        key = _key_of(encoder, self._plan(wildcards)[texts])
        return [f"{self._folder(wildcards, entry.vectors_of)}/vectors.{key}.npy"]

    def _encoder(self, wildcards: Wildcards, name: str) -> dict[str, Any]:
        return self._model(wildcards, name) | {"code": stage_code("embed")}

    def _model(self, wildcards: Wildcards, name: str) -> dict[str, Any]:
        choice = self._choice(wildcards, name)
        model = "@".join(filter(None, [choice["model"], choice["revision"]]))
        layers = {} if name == SENTENCE_MEMBER else {"layers": choice["layers"]}
        return {"model": model, **layers, "files": _files_of(model)}

    def _env_of_model(self, wildcards: Wildcards, name: str) -> str:
        is_built_in = self._choice(wildcards, name)["is_of_berts_family"]
        return f"../../envs/{'pretrained' if is_built_in else 'transformers'}.yaml"

    def _is_left_out(self, wildcards: Wildcards, name: str) -> bool:
        return bool(self._choice(wildcards, name)["why_left_out"])

    def _choice(self, wildcards: Wildcards, name: str) -> Any:
        """Return what `download` found, or make Snakemake wait for it."""
        return found_by(self._checkpoints.download, corpus=wildcards.corpus, model=name)

    def _choice_file(self, corpus: str, name: str) -> Path:
        return Path(self._config.results, "work", corpus, name, "model.json")

    def _folder(self, wildcards: Wildcards, name: str) -> str:
        return str(Path(self._config.results, "work", wildcards.corpus, name))


def _kind_of_job(wildcards: Wildcards) -> Kind:
    return "classifiers" if wildcards.subfolder == _OF_CLASSIFIERS else "taggers"


@cache
def _files_of(model: str) -> list[str]:
    """Return the checksums of a model that is a folder."""
    return [file_sha256(path) for path in sorted(Path(model).glob("*")) if path.is_file()]


def _key_of(*parts: object) -> str:
    return value_sha256(parts)[:12]
