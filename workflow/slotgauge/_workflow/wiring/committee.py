"""A run's members: the built-in ones, with the run's settings, and the user's own taggers."""

import os
from dataclasses import replace
from pathlib import Path
from typing import Any

from slotgauge._code_hashes import code_hash, users_code_hash
from slotgauge._config.configuration import RESOURCE_SETTINGS, Config, OwnTagger, plain
from slotgauge._members.registry import SENTENCE_MEMBER, Kind, MemberEntry, Needs, entries
from slotgauge._workflow.wiring.fingerprints import contents_hash

MODEL_SETTINGS = ("model", "layers", "optional")  # which pretrained model it takes, and how
_OWN_BASE_MINUTES, _OWN_MINUTES_PER_MILLION = 120, 600
_STAGE = "slotgauge._workflow.stages.train"


def entry_of(config: Config, kind: Kind, name: str) -> MemberEntry:
    if own := _own_tagger(config, kind, name):
        return MemberEntry(
            class_name=own.tagger,
            env=None,
            needs=Needs(own.memory_mb, own.memory_mb, _OWN_MINUTES_PER_MILLION, _OWN_BASE_MINUTES),
            seeded=True,
            effort=max(entry.effort for entry in entries(kind).values()),
            threads=own.threads,
            gpus=own.gpus,
        )
    settings = settings_of(config, kind, name)
    resources = {key: settings[key] for key in RESOURCE_SETTINGS if key in settings}
    return replace(entries(kind)[name], **resources)


def settings_of(config: Config, kind: Kind, name: str) -> dict[str, Any]:
    """A configuration can change any setting of a tagger, but only the model of a classifier."""
    if kind == "taggers":
        return plain(config.settings[name])
    entry = entries(kind)[name]
    return entry.settings(config.preset) | (
        plain(config.settings[name]) if entry.pretrained else {}
    )


def recipe_of(config: Config, kind: Kind, name: str) -> dict[str, Any]:
    """Return what the `train` stage needs in order to build a member, with a hash of its code."""
    entry = entry_of(config, kind, name)
    module = entry.class_name.partition(":")[0]
    recipe: dict[str, Any] = {"class": entry.class_name}
    if own := _own_tagger(config, kind, name):
        code = [code_hash(_STAGE), users_code_hash(module, own.folder), _data_of(own)]
        return recipe | {"settings": own.settings, "code": code, "folder": own.folder}
    settings = {
        key: value
        for key, value in settings_of(config, kind, name).items()
        if key not in (*MODEL_SETTINGS, *RESOURCE_SETTINGS)
    }
    if entry.vectors_of == SENTENCE_MEMBER:
        recipe["by_sentence"] = True
    return recipe | {"settings": settings, "code": code_hash(_STAGE, module), "env": entry.env}


def _own_tagger(config: Config, kind: Kind, name: str) -> OwnTagger | None:
    return config.taggers.get(name) if kind == "taggers" else None


def _data_of(own: OwnTagger) -> list[str]:
    """Hash its `files`, and each setting that is a path, so that new weights are never missed."""
    texts = [value for value in own.settings.values() if isinstance(value, str) and value]
    paths = (Path(own.folder, name) for name in [*own.files, *texts])
    # `Path.exists` would raise on a setting that is too long to be a path.
    return [contents_hash(path) for path in paths if os.path.exists(path)]  # noqa: PTH110
