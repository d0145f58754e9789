"""Which files of a folder hold the corpus, and which split each one is.

Whatever looks like data is either a part of the corpus or is listed as unread.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from slotgauge._errors import SlotgaugeError
from slotgauge._io.containers.class_labels import descriptions_of
from slotgauge._io.discovery.likeness import is_plainly_data
from slotgauge._io.discovery.rasa_projects import rasa_files
from slotgauge._io.discovery.walking import SEQ_FILES, possible_data, saved_shards
from slotgauge._io.fields.names import names_a_prediction
from slotgauge._io.split_names import is_just_a_split, split_named_by

_SHARD = re.compile(r"(?P<name>.*)-(?P<number>\d+)-of-(?P<count>\d+)")
_COPY_OF_A_FILE = re.compile(r"\..*|.*(?:~|\.bak|\.old|\.orig)")
_FOLDER_SET_ASIDE = re.compile(
    r"^_|(?<![a-z])(?:old|bak|backup|archived?|draft|te?mp|trash|unused|deprecated|raw|original"
    r"|pred|prediction|out|output|result|run|log|model|cache)s?(?![a-z])",
    re.IGNORECASE,
)
# Beside a corpus's files, one of these is worth naming even if its start shows no labels.
_MAY_HOLD_A_CORPUS = re.compile(r"\.(?:[ct]sv|xlsx?|ods|xml|xmi|zip|gz|bz2|xz|zst|intent|dvc)")


class Part(NamedTuple):
    path: Path  # a file, or a seq folder
    split: str | None


class Contents(NamedTuple):
    parts: list[Part]
    unread: list[Path]  # what looks like data, but is no part of the corpus


def contents_of(path: Path) -> Contents:
    if not path.is_dir():
        return Contents([Part(path, None)], [])
    try:
        files = list(possible_data(path))
        parts = [Part(*pair) for pair in rasa_files(path, files).items()]
        parts = parts or _parts(path, [f for f in files if not _is_a_copy(f)], None)
        return Contents(parts, _unread(files, parts))
    except OSError as error:
        problem = f"{error.strerror}, so it could hide data. Name the files to read."
        raise _refusal(error.filename or path, problem) from error


def files_read(path: Path) -> Iterator[Path]:
    """Yield the files that reading this path may open. Some may not exist."""
    try:
        parts = contents_of(path).parts
    except SlotgaugeError:  # reading will say why
        return
    for file, _ in parts:
        folder = file if file.is_dir() else file.parent
        if (folder / "seq.in").is_file():
            yield from (folder / name for name in SEQ_FILES)
            yield from (entry for entry in folder.iterdir() if names_a_prediction(entry.name))
        if not file.is_dir():
            yield from (file, file.with_name(f"{file.name}.intent"), folder / "label.json")
        if file.suffix == ".ann":
            yield file.with_suffix(".txt")
        if file.suffix in (".arrow", ".parquet"):
            yield from descriptions_of(file)


def _unread(files: Sequence[Path], parts: Sequence[Part]) -> list[Path]:
    read = {part.path for part in parts}
    kinds, homes = set(map(_kind, read)), {path.parent for path in read}

    def looks_like_data(path: Path) -> bool:
        if path.parent in homes and (
            _MAY_HOLD_A_CORPUS.fullmatch(_kind(path)) or not path.exists()
        ):
            return True
        # Settings are often JSON too, and Rasa's JSON shows itself.
        is_of_their_kind = _kind(path) in kinds and (_kind(path) != ".json" or len(kinds) == 1)
        return is_of_their_kind or is_plainly_data(path)

    return [path for path in files if path not in read and looks_like_data(path)]


def _parts(folder: Path, files: Sequence[Path], split: str | None) -> list[Part]:
    """`files` are those under the folder. In a split's own folder, all belong to that split."""
    if folder in files:
        return [Part(folder, split)]
    if shards := saved_shards(folder):
        return [Part(path, split) for path in shards]
    under: dict[Path, list[Path]] = defaultdict(list)
    for path in files:
        under[folder / path.relative_to(folder).parts[0]].append(path)
    if split is None and any(map(split_named_by, under)):
        return _splits(folder, under)
    folders = [path for path in under if path.is_dir()]
    if folder / "data" in folders:  # as in a Hugging Face repository
        return _parts(folder / "data", under[folder / "data"], split)
    own = [path for path in under if not path.is_dir()]
    if own:
        _require_one_kind(folder, own)
        if split and sum(bool(split_named_by(path)) for path in own) > 1:
            _require_one_set(folder, split, own)
        _require_every_shard(folder, own)
        return [Part(path, split) for path in own + _more_of_it(folder, own, files, split)]
    folders = [path for path in folders if not _FOLDER_SET_ASIDE.search(path.name)] or folders
    if len(folders) == 1:
        return _parts(folders[0], under[folders[0]], split)
    if split and len(set(map(_kind, files))) == 1 and len({p.name for p in files}) == len(files):
        return [part for path in folders for part in _parts(path, under[path], split)]
    if not folders:
        raise _refusal(folder, "it holds no corpus.")
    raise _refusal(folder, f"it holds the folders {_listed(folders)}. Name the ones to read.")


def _more_of_it(
    folder: Path, own: Sequence[Path], files: Sequence[Path], split: str | None
) -> list[Path]:
    """Return the deeper files that go on with the corpus, and are no other version of it."""

    def belongs(path: Path) -> bool:
        steps = path.relative_to(folder).parts
        is_set_aside = any(map(_FOLDER_SET_ASIDE.search, steps[:-1]))
        is_of_this_split = {split_named_by(Path(step)) for step in steps} <= {None, split}
        return _kind(path) == _kind(own[0]) and is_of_this_split and not is_set_aside

    alike = [path for path in files if path.parent != folder and belongs(path)]
    uses = Counter(path.name for path in (*own, *alike))
    versions = {path.parent for path in alike if uses[path.name] > 1}
    return [path for path in alike if path.parent not in versions and is_plainly_data(path)]


def _splits(folder: Path, under: Mapping[Path, list[Path]]) -> list[Part]:
    by_split: dict[str, list[Path]] = defaultdict(list)
    for path in under:
        if split := split_named_by(path):
            by_split[split].append(path)
    for path in folder.iterdir():
        is_lost = (split := split_named_by(path)) and split not in by_split
        if is_lost and path.is_dir() and is_just_a_split(path.name):
            raise _refusal(path, "it holds no corpus.")
    parts = []
    for split, paths in by_split.items():
        _require_one_set(folder, split, paths)
        _require_every_shard(folder, paths)
        for path in paths:
            parts += _parts(path, under[path], split)
    kinds = {_kind(part.path) for part in parts}
    for path in under:
        is_left_over = not (path.is_dir() or split_named_by(path)) and _kind(path) in kinds
        # Each shard of a data set is of some split, so one that is left over is no stray file.
        if is_left_over and ("test" not in by_split or _SHARD.match(path.name)):
            problem = f"which split is {path.name}? Name each with --train, --dev and --test."
            raise _refusal(folder, problem)
    return parts


def _require_one_kind(folder: Path, files: Sequence[Path]) -> None:
    if len(set(map(_kind, files))) > 1:
        one_of_each = list({_kind(path): path for path in reversed(files)}.values())
        problem = f"it holds files of several kinds ({_listed(one_of_each)})."
        raise _refusal(folder, f"{problem} Name the ones to read.")


def _require_one_set(folder: Path, split: str, paths: Sequence[Path]) -> None:
    sets = {(shard["name"] if (shard := _SHARD.match(p.name)) else p.name): p.name for p in paths}
    if len(sets) > 1:
        names = " and ".join(sets.values())
        raise _refusal(folder, f"{names} could each be the {split} split. Name the files.")


def _require_every_shard(folder: Path, paths: Sequence[Path]) -> None:
    shards = [shard for path in paths if (shard := _SHARD.match(path.name))]
    for shard in shards:
        found = sum(other["name"] == shard["name"] for other in shards)
        if found != int(shard["count"]):
            counts = f"{found} of its {int(shard['count'])} shards"
            raise _refusal(
                folder, f"{shard['name']} has {counts}. Fetch the rest, or name the files."
            )


def _is_a_copy(path: Path) -> bool:
    """Editors leave hidden files and backups, which are never read."""
    return bool(_COPY_OF_A_FILE.fullmatch(path.name)) and not path.is_dir()


def _kind(path: Path) -> str:
    return "seq" if path.is_dir() else path.suffix.lower()


def _listed(paths: Sequence[Path]) -> str:
    return ", ".join(path.name for path in sorted(paths)[:6])


def _refusal(folder: Path, problem: str) -> SlotgaugeError:
    return SlotgaugeError(f"{folder}: {problem}")
