"""The files that a check reads: those given, and those of their Rasa project."""

from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

from slotgauge._checks.gate.blind_spots import BETWEEN_SPLITS
from slotgauge._io.discovery.folders import contents_of
from slotgauge._io.discovery.likeness import is_rasa_nlu
from slotgauge._io.discovery.rasa_projects import held_out_files, project_in, rasa_domain
from slotgauge._io.options import ReadOptions
from slotgauge._io.reading import read, read_splits
from slotgauge._model.corpus import Corpus

Given = Mapping[str | None, Sequence[Path]]  # paths by split, or under None


def paths_in(given: Given) -> list[Path]:
    return [path for paths in given.values() for path in paths]


def rasa_project_of(given: Given) -> Path | None:
    paths = paths_in(given)
    is_rasa = any(is_rasa_nlu(part.path) for path in paths for part in contents_of(path).parts)
    return project_in(paths) if is_rasa else None


def domain_of(given: Given) -> list[Path]:
    project = rasa_project_of(given)
    return rasa_domain(project) if project else []


def with_rasa_tests(given: Given, kinds: Collection[str]) -> Given:
    """A Rasa project's test files lie outside data/, and a gate on leaks must see them."""
    if None not in given or BETWEEN_SPLITS.isdisjoint(kinds):
        return given
    project = rasa_project_of(given)
    named = {part.path.resolve() for path in given[None] for part in contents_of(path).parts}
    missing = [f for f in held_out_files(project) if f.resolve() not in named] if project else []
    return {None: [*given[None], *missing]}


def read_by_split(given: Given, reading: ReadOptions, allow_empty: bool = True) -> Corpus:
    if None in given:
        return read(given[None], reading)
    return read_splits({str(split): paths for split, paths in given.items()}, reading, allow_empty)
