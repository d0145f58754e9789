"""What each member is and what it needs, without importing any of them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, Literal, NamedTuple

import yaml

Kind = Literal["taggers", "classifiers"]

# Each has the settings of those before it, and changes some.
PRESETS = ("paper", "fast", "standard")
AUTOMATIC = "auto"  # a pretrained `model`, or its `layers`, that the corpus decides
SENTENCE_MEMBER = "sbert"  # its model gives a vector for each sentence, and not for each word


class Needs(NamedTuple):
    """A job's memory and time on a tiny corpus, and what each million words adds to them."""

    base_mb: int
    mb_per_million: int
    minutes_per_million: int
    base_minutes: int = 15


@dataclass(frozen=True)
class MemberEntry:
    """A member's entry in members.yaml."""

    class_name: str  # `module:Class`
    env: str | None  # its file in envs/; a user's tagger has none
    needs: Needs
    paper: Mapping[str, Any] = field(default_factory=dict)  # the defaults of any member
    fast: Mapping[str, Any] = field(default_factory=dict)
    standard: Mapping[str, Any] = field(default_factory=dict)
    seeded: bool = False  # if not, it gives one result whatever the seed, and is trained once
    effort: int = 0  # its training time beside the others', by which the longest job starts first
    committees: Sequence[str] = ()  # the presets that have this tagger unless `models` is given
    pretrained: bool = False  # its setting `model` names a pretrained model, its `checkpoint`
    vectors_of: str | None = None  # it takes the `vectors` of this member's model instead
    threads: int = 1
    gpus: int = 0

    def settings(self, preset: str) -> dict[str, Any]:
        layers = PRESETS[: PRESETS.index(preset) + 1]
        return {key: value for layer in layers for key, value in getattr(self, layer).items()}


@cache
def _listed() -> Any:
    return yaml.safe_load(Path(__file__).with_name("members.yaml").read_bytes())


def automatic() -> Mapping[str, Any]:
    """Return what `auto` means for a pretrained model and its layers."""
    return dict(_listed()["automatic"])


@cache
def entries(kind: Kind) -> dict[str, MemberEntry]:
    return {
        name: MemberEntry(**(fields | {"needs": Needs(**fields["needs"])}))
        for name, fields in _listed()[kind].items()
    }


def committee_of(preset: str) -> list[str]:
    return [name for name, entry in entries("taggers").items() if preset in entry.committees]
