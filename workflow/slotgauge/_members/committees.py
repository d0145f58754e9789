"""The presets' committees, and the versions by which the atlas knows them.

Scores may be compared only if the same committee gave them. So a version covers the members, their
settings and the automatic choice of pretrained models.
"""

from collections.abc import Iterable, Mapping
from typing import Any

from slotgauge._files import value_sha256
from slotgauge._members.registry import AUTOMATIC, Kind, automatic, committee_of, entries

# A hash of the code would change with every rename, and the atlas takes hours to make. So raise one
# of these whenever a change of code changes more than rounding in a member.
_EDITIONS = {"taggers": 2, "classifiers": 1}

KINDS: dict[str, Kind] = {"f1": "taggers", "accuracy": "classifiers"}  # by their measure


def members_of(preset: str, kind: Kind) -> dict[str, dict[str, Any]]:
    """Return the settings of each member that an audit has by default."""
    taggers = committee_of(preset)
    if kind == "taggers":
        return {name: entries(kind)[name].settings(preset) for name in taggers}
    has_pretrained = any(entries("taggers")[name].pretrained for name in taggers)
    return {
        name: entry.settings(preset) | ({"model": AUTOMATIC} if entry.pretrained else {})
        for name, entry in entries(kind).items()
        if has_pretrained or not entry.pretrained
    }


def version_of(preset: str, kind: Kind) -> str:
    members = members_of(preset, kind)
    facts: list[object] = [_EDITIONS[kind], members]
    if any(entries(kind)[name].pretrained for name in members):
        facts.append(automatic())
    return f"{preset}-{value_sha256(facts)[:8]}"


def is_committee_of(
    preset: str, kind: Kind, members: Iterable[str], config: Mapping[str, Any]
) -> bool:
    """Whether these members, as a completed configuration sets them, are exactly the preset's."""
    usual = members_of(preset, kind)
    return sorted(members) == sorted(usual) and all(
        settings.items() <= _settings_in(config, kind, name).items()
        for name, settings in usual.items()
    )


def _settings_in(config: Mapping[str, Any], kind: Kind, name: str) -> Mapping[str, Any]:
    """A configuration has every setting of a tagger, but only the model of a classifier."""
    given: Mapping[str, Any] = config.get("settings", {}).get(name, {})
    if kind == "taggers":
        return given
    entry = entries(kind)[name]
    return entry.settings(config["preset"]) | dict(given if entry.pretrained else {})
