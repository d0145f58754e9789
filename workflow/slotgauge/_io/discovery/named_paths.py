"""Which split each of several paths is, when they are given with no role."""

from collections.abc import Sequence
from pathlib import Path

from slotgauge._io.discovery.folders import Part
from slotgauge._io.discovery.likeness import RASA_SUFFIXES
from slotgauge._io.discovery.rasa_projects import YAML, files_of_project, project_in
from slotgauge._io.split_names import is_just_a_split, split_named_by


def parts_named(paths: Sequence[Path]) -> list[Part]:
    """Paths keep their splits if they name at least two. One that names none then has none."""
    if in_project := _parts_of_project(paths):
        return in_project
    splits = [_split_named(path, paths) for path in paths]
    has_splits = len(set(splits) - {None}) > 1
    return [Part(p, split if has_splits else None) for p, split in zip(paths, splits, strict=True)]


def _split_named(path: Path, paths: Sequence[Path]) -> str | None:
    """Rasa's files are often named after intents, such as train_booking."""
    is_in_doubt = path.suffix in (*YAML, ".md") and not is_just_a_split(path.name)
    return None if is_in_doubt and not all(map(split_named_by, paths)) else split_named_by(path)


def _parts_of_project(paths: Sequence[Path]) -> list[Part]:
    """`data/` and `tests/` are the splits that they are in their Rasa project."""
    may_be_rasa = len(paths) > 1 and all(p.is_dir() or p.suffix in RASA_SUFFIXES for p in paths)
    project = project_in(paths) if may_be_rasa else None
    files = files_of_project(project) if project else {}
    under = [
        {split for file, split in files.items() if file.resolve().is_relative_to(path.resolve())}
        for path in paths
    ]
    if not all(under) or len(set().union(*under)) < 2:
        return []
    pairs = zip(paths, under, strict=True)
    return [Part(path, splits.pop() if len(splits) == 1 else None) for path, splits in pairs]
