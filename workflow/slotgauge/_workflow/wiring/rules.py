"""The inputs, parameters and resources that each rule is given."""

import json
from collections.abc import Callable, Collection, Iterator, Mapping
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from slotgauge._config.configuration import Config, plain
from slotgauge._files import read_json
from slotgauge._io.catalog.listing import catalog
from slotgauge._io.catalog.published import cache_folder
from slotgauge._members.registry import Needs
from slotgauge._model.tasks import is_a_training_job
from slotgauge._results.layout import INTENT_SUSPECTS, SUSPECTS, folder_name
from slotgauge._workflow.wiring.checkpoints import found_by
from slotgauge._workflow.wiring.fetching import Fetching
from slotgauge._workflow.wiring.fingerprints import data_hashes
from slotgauge._workflow.wiring.judging import Judging
from slotgauge._workflow.wiring.resources import FOR_THE_VERDICT, STAGE_NEEDS, memory_mb, minutes
from slotgauge._workflow.wiring.traffic import TrafficWiring
from slotgauge._workflow.wiring.training import Training, Wildcards

Named = Mapping[Any, Any]  # paths by name, or by several names in turn

GRAMMAR_VARIANTS = ("standard", "topics-removed", "topics-restored", "whole-library")
_BYTES_PER_WORD = 10
_CLASSIFYING_JOB = 60_000_000  # words times rounds that are worth a job: some 20 to 60 seconds


def as_input(named: Callable[[Wildcards], Named]) -> Callable[[Wildcards], list[str]]:
    """Return an input function, by which Snakemake knows of the files."""
    return lambda wildcards: list(_leaves(named(wildcards)))


def as_json(value: Callable[[Wildcards], object]) -> Callable[[Wildcards], str]:
    """Return a parameter function, by which a stage gets a value whole."""
    return lambda wildcards: json.dumps(value(wildcards))


def by_name(**inputs: Callable[[Wildcards], object]) -> Callable[[Wildcards], str]:
    """Return a parameter function, by which a stage gets several inputs under their names."""
    return as_json(lambda wildcards: {name: paths(wildcards) for name, paths in inputs.items()})


class Wiring:
    """Methods that take wildcards serve the rules. A corpus's wildcard is its folder's name."""

    def __init__(self, config: Config, checkpoints: Any) -> None:
        self.config, self._checkpoints = config, checkpoints
        self._names = {folder_name(name): name for name in config.corpora}
        self._corpora = {folder_name(name): corpus for name, corpus in config.corpora.items()}
        self.corpora = list(self._corpora)
        self.with_grammar = [name for name, corpus in self._corpora.items() if corpus.grammar]
        self._user_files = cache(lambda corpus: data_hashes(self._corpora[corpus].paths))
        self.training = Training(config, checkpoints, self._plan)
        self.intent_training = Training(config, checkpoints, self._plan, "classifiers")
        self.traffic = TrafficWiring(config, checkpoints, self.training)
        self.fetching, self.judging = Fetching(config, checkpoints), Judging(config)

    def path(self, relative: str) -> str:
        return str(Path(self.config.results, relative))

    def outputs(
        self, *patterns: str, among: Collection[str] | None = None, **wildcards: str
    ) -> list[Callable[[Wildcards], list[str]]]:
        """Return input functions that fill in the patterns for each corpus that is at hand."""

        def files(corpus: str) -> list[str]:
            is_wanted = among is None or corpus in among
            return [pattern.format(corpus=corpus, **wildcards) for pattern in patterns if is_wanted]

        return self.fetching.of_each(files)

    def checkpoint_outputs(self) -> list[str | Callable[[Wildcards], list[str]]]:
        """Return every checkpoint's output. Those that can be are named before any is resolved.

        Snakemake keeps a job's old outputs if a checkpoint before it has never run. Asking for
        these makes each checkpoint run, and so renews whatever follows it.
        """
        plan = self.path("work/{corpus}/plan.json")
        known = list(filter(self.fetching.was_at_hand, self.corpora))
        return [
            *self.fetching.receipts,
            *self.traffic.all_messages,
            *(plan.format(corpus=corpus) for corpus in known),
            *(file for corpus in known for file in self.training.earlier_choices(corpus)),
            *self.fetching.of_each(
                lambda corpus: self.training.choices(SimpleNamespace(corpus=corpus)).values()
            ),
        ]

    def request(self, wildcards: Wildcards) -> dict[str, Any]:
        """A corpus's files are no inputs of the rule, so their bytes count and not their dates."""
        entry = plain(self._corpora[wildcards.corpus])
        for key in ("guidelines", "traffic", "traffic_keys", "traffic_encoding"):
            entry.pop(key, None)  # only later stages read them
        return {
            "entry": entry,
            "source": self.fetching.source(wildcards),
            "sha256": self._user_files(wildcards.corpus),
            "cached": self._cached_files(wildcards),
            "folds": self.config.folds,
            "suspects": self.config.suspects,
            "unit": self.config.unit,
            "intents": self._intents_asked_for(),
            "has_taggers": bool(self.config.models),
            "has_classifiers": bool(self.intent_training.names(wildcards)),
            "learning_curve": bool(self.config.learning_curve),
        }

    def suspects(self, folder: str) -> Callable[[Wildcards], list[str]]:
        """The committee's tables are in `work`, and those with a judge's answers in `corpora`."""

        def paths(wildcards: Wildcards) -> list[str]:
            files = [SUSPECTS, *[INTENT_SUSPECTS] * self._full_plan(wildcards)["audits_intents"]]
            return [self.path(f"{folder}/{wildcards.corpus}/{file}") for file in files]

        return paths

    def curves(self, wildcards: Wildcards) -> Named:
        """By measure, then by the divisor of the training split."""
        kinds: dict[str, Any] = {"f1": self.training, "accuracy": self.intent_training}
        return {
            kind: {"1": training.predictions(wildcards)} | training.curve_predictions(wildcards)
            for kind, training in (kinds.items() if self.config.learning_curve else ())
        }

    def committees(self, wildcards: Wildcards) -> Named:
        """By seed."""
        folder = self.path(f"work/{wildcards.corpus}/cluster")
        seeds = self.config.seeds if self._full_plan(wildcards)["audits_spans"] else []
        return {seed: f"{folder}/committee{seed}" for seed in seeds}

    def fold_pattern(self, wildcards: Wildcards) -> tuple[str, list[str]]:
        """Return a path to fill in, and the shares. A list of the paths can outgrow a command."""
        name = "seed{seed}/fold{share}.json"
        return self.path(f"work/{wildcards.corpus}/classify/{name}"), self._fold_shares(wildcards)

    def _fold_shares(self, wildcards: Wildcards) -> list[str]:
        """Cut the classifier's folds into jobs. The paper's workflow has a job for each fold."""
        plan, folds = self._full_plan(wildcards), self.config.folds
        if not plan["audits_spans"]:
            return []
        work_of_a_fold = plan["test_words"] * self.config.classifier_rounds
        size = 1 if self.config.preset == "paper" else max(_CLASSIFYING_JOB // work_of_a_fold, 1)
        ends = [(first, min(first + size - 1, folds)) for first in range(1, folds + 1, size)]
        return [str(first) if first == last else f"{first}-{last}" for first, last in ends]

    def folds(self, wildcards: Wildcards) -> list[str]:
        pattern, shares = self.fold_pattern(wildcards)
        return [pattern.format(seed=seed, share=s) for seed in self.config.seeds for s in shares]

    def fold_kinds(self, wildcards: Wildcards) -> list[str]:
        """Folds of words for every seed, and folds of units for the first."""
        return ["word", "unit"] if int(wildcards.seed) == self.config.seeds[0] else ["word"]

    def trials(self, wildcards: Wildcards) -> Named:
        """By variant of the grammar experiment."""
        folder = self.path(f"work/{wildcards.corpus}/grammar")
        variants = GRAMMAR_VARIANTS if wildcards.corpus in self.with_grammar else ()
        return {variant: f"{folder}/{variant}.json" for variant in variants}

    def coverage_topics(self, wildcards: Wildcards) -> list[str]:
        return self._corpora[wildcards.corpus].coverage_topics or []

    def settings(self, wildcards: Wildcards) -> dict[str, Any]:
        """A corpus's own job sees no other corpus, so that adding one reruns nothing."""
        settings = plain(self.config)
        if name := self._names.get(wildcards.get("corpus")):
            settings["corpora"] = {name: settings["corpora"][name]}
        return settings

    def about(self, wildcards: Wildcards) -> dict[str, Any]:
        """Return what decides the verdict's wording."""
        known = catalog()[wildcards.corpus] if self.fetching.source(wildcards) else None
        return {"kind": known and known.kind}

    def memory(self, stage: str | None = None) -> Callable[..., int]:
        """`stage` is a key of `resources.STAGE_NEEDS`. Without one, the job's member is asked."""
        return lambda wildcards, attempt: memory_mb(*self._size(stage, wildcards), attempt)

    def runtime(self, stage: str | None = None) -> Callable[..., int]:
        return lambda wildcards, attempt: minutes(*self._size(stage, wildcards), attempt)

    def priority(self, wildcards: Wildcards) -> int:
        """The longest job starts first, so that no core is left waiting for it at the end."""
        _, words, _ = self._size(None, wildcards)
        length = 1 + round(self.training.member(wildcards).effort * words / 1000)
        return length if is_a_training_job(wildcards.job) else FOR_THE_VERDICT + length

    def _intents_asked_for(self) -> bool | None:
        """None, the paper's default, audits intents only where spans cannot be audited."""
        if self.config.intents is not None:
            return self.config.intents
        return True if self.config.preset != "paper" or self.config.intent_models else None

    def _size(self, stage: str | None, wildcards: Wildcards) -> tuple[Needs, int, int]:
        """Return the job's needs, and the words and tags of its corpus or of the largest one."""
        sizes = []
        for corpus in [wildcards.corpus] if wildcards.get("corpus") else self.corpora:
            path = Path(self.path(f"work/{corpus}/plan.json"))
            if path.exists() and stage != "prepare":
                plan = read_json(path)
                sizes.append((plan["words"], plan["tags"]))
            else:
                size = sum(Path(file).stat().st_size for file in self._user_files(corpus))
                sizes.append((size // _BYTES_PER_WORD, 1))
        needs = STAGE_NEEDS[stage] if stage else self.training.member(wildcards).needs
        return needs, *max(sizes)

    def _plan(self, wildcards: Wildcards) -> Any:
        """Return what `prepare` found, or make Snakemake wait for it."""
        return found_by(self._checkpoints.prepare, corpus=wildcards.corpus)

    def _full_plan(self, wildcards: Wildcards) -> Any:
        """Wait for the models too. This is for inputs that bring in jobs which need them."""
        self.training.choices(wildcards)
        return self._plan(wildcards)

    def _cached_files(self, wildcards: Wildcards) -> list[str]:
        """Hash the cached files that have no known checksum, since a user may replace them."""
        if not self.fetching.receipt(wildcards):
            return []
        source = catalog()[wildcards.corpus].source
        names = [name for name, known in source.checksums.items() if not known]
        return list(data_hashes(cache_folder() / source.folder / name for name in names).values())


def _leaves(named: Named) -> Iterator[str]:
    for value in named.values():
        if isinstance(value, str):
            yield value
        else:
            yield from _leaves(value)
