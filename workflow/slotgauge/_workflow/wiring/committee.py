"""A run's members: the built-in ones that it lists, and the user's own taggers."""

import os
from dataclasses import replace
from pathlib import Path
from typing import Any

from slotgauge._config.configuration import Config, OwnTagger, plain
from slotgauge._members.registry import Member, Needs, members
from slotgauge._workflow.wiring.fingerprints import code_hash, contents_hash, users_code_hash

# A built-in member takes these settings beside those of its presets. They change no result.
RESOURCE_SETTINGS = ("threads", "gpus")
_OWN_BASE_MINUTES, _OWN_MINUTES_PER_MILLION = 120, 600


class Committee:
    def __init__(self, config: Config) -> None:
        self._config = config
        self.members = {name: self._member(name) for name in config.models or ()}

    def pretrained(self, name: str) -> dict[str, Any]:
        """Return the settings that say which pretrained model a member takes, and how."""
        settings = self._config.settings[name]
        return {"model": settings.model, "layers": settings.layers, "optional": settings.optional}

    def tagger(self, name: str) -> dict[str, Any]:
        """Return what the `tag` stage needs in order to build a member, with a hash of its code."""
        member = self.members[name]
        module = member.tagger.partition(":")[0]
        if own := self._config.taggers.get(name):
            code = [
                code_hash("slotgauge._workflow.stages.tag"),
                users_code_hash(module, own.folder),
                _data_of(own),
            ]
            return {
                "class": own.tagger,
                "settings": own.settings,
                "code": code,
                "folder": own.folder,
            }
        elsewhere = {"model", "layers", "optional", *RESOURCE_SETTINGS}
        settings = plain(self._config.settings[name])
        return {
            "class": member.tagger,
            "settings": {key: value for key, value in settings.items() if key not in elsewhere},
            "code": code_hash("slotgauge._workflow.stages.tag", module),
            "env": member.env,
        }

    def _member(self, name: str) -> Member:
        if own := self._config.taggers.get(name):
            return _own_member(own)
        settings = plain(self._config.settings[name])
        return replace(
            members()[name], **{k: settings[k] for k in RESOURCE_SETTINGS & settings.keys()}
        )


def _data_of(own: OwnTagger) -> list[str]:
    """Hash its `files`, and each setting that is a path, so that new weights are never missed."""
    names = [
        *own.files,
        *(value for value in own.settings.values() if isinstance(value, str) and value),
    ]
    paths = (Path(own.folder, name) for name in names)
    return [contents_hash(path) for path in paths if os.path.exists(path)]  # noqa: PTH110 (Path raises on long names)


def _own_member(own: OwnTagger) -> Member:
    return Member(
        tagger=own.tagger,
        env=None,
        seeded=True,
        effort=max(member.effort for member in members().values()),
        needs=Needs(own.memory_mb, own.memory_mb, _OWN_MINUTES_PER_MILLION, _OWN_BASE_MINUTES),
        paper=own.settings,
        threads=own.threads,
        gpus=own.gpus,
    )
