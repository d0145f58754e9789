"""Checking a configuration before any work, and filling in what it leaves to the presets."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import yaml
from pydantic import ValidationError

from slotgauge._code_hashes import users_code_hash
from slotgauge._config.configuration import (
    CLASS_NAME,
    RESOURCE_SETTINGS,
    Config,
    CorpusConfig,
    OwnTagger,
    Settings,
    plain,
)
from slotgauge._errors import SlotgaugeError, suggest
from slotgauge._io.catalog.listing import LICENSED, catalog
from slotgauge._io.containers.file import File
from slotgauge._io.containers.yaml_nodes import require_within_limits
from slotgauge._io.options import READING_KEYS, as_list
from slotgauge._judge.guidelines import read_guidelines
from slotgauge._members.registry import AUTOMATIC, SENTENCE_MEMBER, committee_of, entries
from slotgauge._results import upgrade


def read_config(path: Path) -> dict[str, Any]:
    if not path.is_file():
        raise SlotgaugeError(f"{path} does not exist. `slotgauge init` writes a configuration.")
    source = File(path)
    try:
        require_within_limits(source, source.data)
        given = yaml.safe_load(source.data)
    except yaml.YAMLError as error:
        raise SlotgaugeError(f"{path} is not valid YAML: {' '.join(str(error).split())}") from error
    if not isinstance(given, dict):
        raise SlotgaugeError(f"{path} should hold keys such as `corpora:`.")
    return given


def complete(given: Mapping[str, Any]) -> tuple[Config, list[str]]:
    """Return the configuration with every member's settings, and notes for the user."""
    given, notes = upgrade.configuration(given)
    config = _typed(given)
    _check_judge(config)
    built_in, classifiers = entries("taggers"), entries("classifiers")
    taggers = _own_taggers(config)
    models = [*committee_of(config.preset), *taggers] if config.models is None else config.models
    _require_known(models, [*built_in, *taggers], "models")
    _require_known(config.intent_models or (), classifiers, "intent_models")
    known = {
        name: [*member.paper, *RESOURCE_SETTINGS, *(["optional"] if member.pretrained else [])]
        for name, member in built_in.items()
    } | {SENTENCE_MEMBER: ["model", "optional"]}
    _require_known(config.settings, known, "settings")
    for model, changes in config.settings.items():
        _require_known(changes.model_dump(exclude_unset=True), known[model], "settings", model)

    corpora = {}
    for name, corpus in config.corpora.items():
        if name in LICENSED and corpus.is_from_catalog:
            title, folder = LICENSED[name]
            if not any(folder.glob("*")):
                notes.append(f"{title} is left out: it is licensed, and {folder}/ has no copy.")
                continue
            corpus = corpus.model_copy(update={"path": str(folder)})
        _check_corpus(name, corpus, models, config.intent_models)
        corpora[name] = _with_the_catalogs_keys(name, corpus)
    if not corpora:
        raise _refusal(["corpora"], " ".join([*notes, "There is no corpus to audit. List one."]))
    settings = {model: _settings(config, model) for model in models if model not in taggers}
    if _has_sentence_member(config, models):
        settings[SENTENCE_MEMBER] = _sentence_settings(config)
    completed = {"corpora": corpora, "models": models, "taggers": taggers, "settings": settings}
    return config.model_copy(update=completed), notes


def _typed(given: Mapping[str, Any]) -> Config:
    try:
        return Config.model_validate(dict(given))
    except ValidationError as errors:
        error = errors.errors()[0]
    place, value = list(error["loc"]), error["input"]
    if place[-1:] == ["[key]"]:  # the message names it, and it may not be printable
        del place[-2:]
    if error["type"] == "missing":
        raise _refusal(place[:-1], f"the key {place[-1]!r} is missing.")
    problem = error["msg"].removeprefix("Value error, ").replace(" after validation", "")
    problem = re.sub("^(Input|String|List|Keys) ", lambda _: f"{value!r} ", problem)
    raise _refusal(place, problem if problem.endswith((".", "?")) else f"{problem}.")


def _check_judge(config: Config) -> None:
    if config.judge and not config.judge_model:
        raise _refusal(["judge"], "name its model too, with `judge_model` or --judge-model.")
    if not config.judge and (unused := [key for key in plain(config) if key.startswith("judge_")]):
        raise _refusal(unused[:1], "it has no effect without an address in `judge` or --judge.")


def _own_taggers(config: Config) -> dict[str, OwnTagger]:
    """`module:Class` among the models is short for a tagger of that name with no settings."""
    classes = [model for model in config.models or () if re.fullmatch(CLASS_NAME, model)]
    taggers = {name: OwnTagger.model_validate({"class": name}) for name in classes} | config.taggers
    for name, own in taggers.items():
        if name in entries("taggers"):
            raise _refusal(["taggers", name], "a built-in member has this name. Choose another.")
        if "seed" in own.settings:
            raise _refusal(["taggers", name, "settings"], "`seed` comes from `seeds`. Remove it.")
        try:
            users_code_hash(own.tagger.partition(":")[0], own.folder)
        except SlotgaugeError as error:
            raise _refusal(["taggers", name], str(error)) from error
        if missing := [file for file in own.files if not Path(own.folder, file).exists()]:
            raise _refusal(["taggers", name, "files"], f"{missing[0]} does not exist.")
    # The results record it, for a second audit that may start in another folder.
    return {
        name: own.model_copy(update={"folder": str(Path(own.folder).resolve())})
        for name, own in taggers.items()
    }


def _with_the_catalogs_keys(name: str, corpus: CorpusConfig) -> CorpusConfig:
    """A user's own file under a name of the catalog gets none, as it may well have no intents."""
    usual: dict[str, Any] = {"grammar": False}
    if corpus.is_from_catalog:
        known = catalog()[name]
        usual = {"grammar": known.grammar, "out_of_scope": list(known.out_of_scope) or None}
    unset = {key: value for key, value in usual.items() if getattr(corpus, key) is None}
    return corpus.model_copy(update=unset)


def _settings(config: Config, model: str) -> Settings:
    changes = plain(config.settings.get(model, Settings()))
    member = entries("taggers")[model]
    settings = member.settings(config.preset)
    if member.pretrained:  # only what the user did not ask for may be left out
        settings["optional"] = config.models is None and "model" not in changes
    return Settings(**(settings | changes))


def _has_sentence_member(config: Config, models: list[str]) -> bool:
    if config.intent_models is not None:
        return SENTENCE_MEMBER in config.intent_models
    return "encoder" in models or SENTENCE_MEMBER in config.settings


def _sentence_settings(config: Config) -> Settings:
    """Whoever names a model for `encoder` may be offline, so no other one is fetched for them."""
    changes = plain(config.settings.get(SENTENCE_MEMBER, Settings()))
    given = changes if "model" in changes else plain(config.settings.get("encoder", Settings()))
    is_optional = config.intent_models is None and given.get("optional", "model" not in given)
    return Settings(**({"model": given.get("model", AUTOMATIC), "optional": is_optional} | changes))


def _check_corpus(
    name: str, corpus: CorpusConfig, models: list[str], intent_models: list[str] | None
) -> None:
    place = ["corpora", name]
    if corpus.is_from_catalog:
        if name not in catalog():
            hint = suggest(name, [*catalog(), *LICENSED])
            problem = f"not in the catalog. {hint} Or give `train` and `test`, or `path`."
            raise _refusal(place, problem)
        if unused := plain(corpus).keys() & READING_KEYS:
            raise _refusal(place, f"{min(unused)!r} has no effect without `train` or `path`.")
    if corpus.format:
        from slotgauge._io.formats.listing import FORMATS  # slow: it imports every reader

        _require_known([corpus.format], FORMATS, *place, "format")
    if missing := next((path for path in corpus.paths if not path.exists()), None):
        raise _refusal(place, f"{missing} does not exist. Check the path.")
    if corpus.guidelines:
        read_guidelines(Path(corpus.guidelines))
    if corpus.traffic and not Path(corpus.traffic).is_file():
        raise _refusal(place, f"the traffic {corpus.traffic} is not a file. Check the path.")
    for system, runs in (corpus.predictions or {}).items():
        if len({Path(run).resolve() for run in as_list(runs)}) < len(as_list(runs)):
            raise _refusal(place, f"a file is given twice as a run of {system!r}. Name it once.")
    if twice := set(corpus.predictions or ()) & set(models):
        raise _refusal(place, f"{min(twice)!r} names both a model and predictions. Rename those.")
    if not (corpus.predictions or models or intent_models):
        raise _refusal(place, "the committee is empty. List a model, or give predictions.")


def _require_known(names: Iterable[str], known: Iterable[str], *place: str) -> None:
    for name in names:
        if name not in known:
            raise _refusal(place, f"{name!r} is unknown. {suggest(str(name), known)}")


def _refusal(place: Iterable[str | int], problem: str) -> SlotgaugeError:
    where = ".".join(map(str, place))
    return SlotgaugeError(f"Configuration{', ' if where else ''}{where}: {problem}")
