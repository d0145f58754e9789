"""A Rasa project's files: its training data, its test data and its domain."""

import os
import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from slotgauge._errors import SlotgaugeError
from slotgauge._io.discovery.likeness import is_blank, is_plainly_data, is_rasa_nlu
from slotgauge._io.discovery.walking import possible_data
from slotgauge._io.split_names import is_just_a_split, split_named_by

SplitOfFile = dict[Path, str | None]

YAML = (".yml", ".yaml")
_DOMAINS = ("domain.y*ml", "domain/**/*.y*ml", "domains/**/*.y*ml")
_FOLDER_OF_TESTS = re.compile(
    r"(?:.*[_ -])?(?:tests|evals?|evaluations?)(?:[_ -].*)?", re.IGNORECASE
)


def rasa_files(folder: Path, files: Sequence[Path]) -> SplitOfFile:
    """Return the NLU files to read among a folder's files, if it holds a Rasa project."""
    nlu = [path for path in files if _is_nlu(path)]
    if not nlu or not _is_mainly_rasa(folder, nlu, files):
        return {}
    if folder.absolute().name == "data" and _is_all_for_training(folder):
        return dict.fromkeys(nlu)
    top = Path(os.path.commonpath([path.parent for path in nlu]))
    training = [path for path in nlu if path.is_relative_to(top / "data")]
    if not training:
        return _by_their_names(top, nlu)
    held_out = _held_out(top, [path for path in nlu if not path.is_relative_to(top / "data")])
    if not held_out:
        return _by_their_names(top / "data", training)
    # Rasa trains on all of data/, so a test file that was copied there is training data.
    has_folders = (top / "data/train").is_dir() and (top / "data/test").is_dir()
    own = _by_their_names(top / "data", training) if has_folders else {}
    return {path: own.get(path) or "train" for path in training} | held_out


def project_of(path: Path) -> Path | None:
    """Return the folder of the project that holds this path, as the path would write it."""
    start = Path(os.path.normpath((path if path.is_dir() else path.parent).absolute()))
    homes = [f.parent for f in (start, *start.parents) if f.name == "data" or _split_of_folder(f)]
    for root in homes if start.name == "data" else (start, *homes):
        is_laid_out_so = (root / "config.yml").is_file() or (root / "tests").is_dir()
        if rasa_domain(root) or (is_laid_out_so and (root / "data").is_dir()):
            return root if path.is_absolute() else Path(os.path.relpath(root))
    return None


def project_in(paths: Iterable[Path]) -> Path | None:
    return next(filter(None, map(project_of, paths)), None)


def files_of_project(project: Path) -> SplitOfFile:
    """A project that leaves a doubt has none here, since its files may be named one by one."""
    try:
        return rasa_files(project, list(possible_data(project)))
    except (SlotgaugeError, OSError):
        return {}


def training_files(project: Path) -> list[Path]:
    return [path for path, split in files_of_project(project).items() if split in (None, "train")]


def held_out_files(project: Path) -> list[Path]:
    return [path for path, split in files_of_project(project).items() if split in ("dev", "test")]


def rasa_domain(project: Path) -> list[Path]:
    for folder in (project, project / "data"):
        if files := [file for pattern in _DOMAINS for file in sorted(folder.glob(pattern))]:
            return files
    return []


def _is_all_for_training(data: Path) -> bool:
    """Whether a project's tests lie outside this folder, whatever the files in it are called."""
    project = project_of(data)
    if project is None or project.absolute().name == "data":
        return False
    files = files_of_project(project).items()
    return {split for path, split in files if path.is_relative_to(project / "data")} == {"train"}


def _is_nlu(path: Path) -> bool:
    is_an_empty_split = path.suffix in YAML and is_just_a_split(path.name) and is_blank(path)
    return not path.name.startswith(".") and (is_rasa_nlu(path) or is_an_empty_split)


def _is_mainly_rasa(folder: Path, nlu: Sequence[Path], files: Sequence[Path]) -> bool:
    """Another corpus's folder may hold a Rasa file, such as an export for one system."""
    known = set(nlu)
    others = [path for path in files if path not in known]
    if any(p.parent in (folder, folder / "data") and _is_a_split_of_data(p) for p in others):
        return False
    if (project := project_of(folder)) and rasa_domain(project):
        return True
    if all(path.suffix == ".json" for path in nlu) and not project_of(nlu[0]):
        return False
    depth = min(len(path.parts) for path in nlu)
    return not any(len(path.parts) <= depth and is_plainly_data(path) for path in others)


def _is_a_split_of_data(path: Path) -> bool:
    return split_named_by(path) == "train" and path.suffix not in YAML and is_plainly_data(path)


def _held_out(top: Path, files: Sequence[Path]) -> SplitOfFile:
    """A test file beside a training file was cut from data/, as by `rasa data split`."""
    with_training = {path.parent for path in files if _is_bare(path, "train")}
    with_training |= {path.parent.parent for path in files if _is_bare(path.parent, "train")}
    found: SplitOfFile = {}
    for path in files:
        folders = [folder for folder in path.parents if top in folder.parents]
        is_cut_from_data = not with_training.isdisjoint(folders) or path.parent in with_training
        is_of_another_project = any(map(rasa_domain, folders))
        split = _split_by_folder(top, path) or _split_of_folder(path.with_suffix(""))
        if split in ("dev", "test") and not (is_cut_from_data or is_of_another_project):
            found[path] = split
    return found


def _by_their_names(top: Path, files: Sequence[Path]) -> SplitOfFile:
    """Files are often named after intents, such as train_booking, so one name proves little."""
    splits = {path: _split_by_folder(top, path) or split_named_by(path) for path in files}
    if None not in splits.values() and {"train", "test"} <= set(splits.values()):
        return splits
    plain = {path: _split_by_folder(top, path, is_just_a_split) for path in files}
    if "test" in plain.values():
        return {path: split or "train" for path, split in plain.items()}
    for path in files:
        names = path.relative_to(top).parts
        if len(files) > 1 and any(map(is_just_a_split, names)):
            other = next((other for other in files if not splits[other]), path)
            raise SlotgaugeError(
                f"{top}: which split is {other.name}? Name each with --train and --test."
            )
    return dict.fromkeys(files)


def _split_by_folder(top: Path, path: Path, counts: Callable[[str], bool] = bool) -> str | None:
    folders = map(Path, filter(counts, path.relative_to(top).parts[:-1]))
    return next(filter(None, map(_split_of_folder, folders)), None)


def _split_of_folder(folder: Path) -> str | None:
    return "test" if _FOLDER_OF_TESTS.fullmatch(folder.name) else split_named_by(folder)


def _is_bare(path: Path, split: str) -> bool:
    return is_just_a_split(path.name) and split_named_by(path) == split
