"""Which files of a folder hold the corpus, and which split each one is."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from slotgauge._errors import SlotgaugeError
from slotgauge._io.fields.names import names_a_prediction
from slotgauge._io.limits import MAX_FILE_BYTES
from slotgauge._io.split_names import SPLIT_OF, split_named_by

_SHARD = re.compile(r"(?P<name>.*)-(?P<number>\d+)-of-(?P<count>\d+)")
_RASA_NLU = re.compile(rb"^(?:\xef\xbb\xbf)?(?:[\"']?nlu[\"']? *:|## *intent *:)", re.MULTILINE)
_NOT_DATA = re.compile(
    r"(?:readme|licen[cs]e|citation|changelog|makefile|dataset_info|dataset_dict|state|label)s?(?:\..*)?"
    r"|.*\.(?:intent|py|sh|ipynb|png|jpe?g|pdf|html|lock|conf|log|toml|cfg)",
    re.IGNORECASE,
)
_DEEPEST = 3


class Part(NamedTuple):
    path: Path  # a file, or a seq folder
    split: str | None


class Contents(NamedTuple):
    parts: list[Part]
    unread: list[Path]  # what looks like data, but is no part of the corpus


def contents_of(path: Path) -> Contents:
    if not path.is_dir() or (path / "seq.in").is_file():
        return Contents([Part(path, None)], [])
    return _rasa_project(path) or _folder(path, None, depth=0)


def files_read(path: Path) -> Iterator[Path]:
    """Yield the files that reading this path may open. Some may not exist."""
    try:
        parts = contents_of(path).parts
    except SlotgaugeError:  # reading will say why
        return
    for file, _ in parts:
        folder = file if file.is_dir() else file.parent
        if (folder / "seq.in").is_file():
            yield from (folder / name for name in ("seq.in", "seq.out", "label"))
            yield from (entry for entry in folder.iterdir() if names_a_prediction(entry.name))
        if not file.is_dir():
            yield from (file, file.with_name(f"{file.name}.intent"), folder / "label.json")
        if file.suffix == ".ann":
            yield file.with_suffix(".txt")
        if file.suffix == ".arrow":
            yield folder / "dataset_info.json"


def rasa_domain(path: Path) -> list[Path]:
    """Return the domain files of the Rasa project that holds this path, if one does."""
    start = path.absolute() if path.is_dir() else path.absolute().parent
    roots = [
        start,
        *(folder.parent for folder in (start, *start.parents[:2]) if folder.name == "data"),
    ]
    for root in roots:
        files = [*root.glob("domain.y*ml"), *sorted(root.glob("domain/**/*.y*ml"))]
        if files:
            return files
    return []


def _rasa_project(folder: Path) -> Contents | None:
    """Stories, rules and responses hold no utterances, and are passed over."""
    is_root = (folder / "data").is_dir() and any(folder.glob("domain*"))
    base = folder / "data" if is_root else folder
    files = list(_rasa_files(base, _DEEPEST))
    has_other_data = any(
        split_named_by(p) and p.suffix not in (".yml", ".yaml", ".md")
        for p in _entries(base)
        if p.is_file()
    )
    if not files or has_other_data:
        return None
    unread = [path for path in _rasa_files(folder, 1) if path not in files]
    names = {path: path.relative_to(base).parts for path in files}
    splits = {
        path: next(filter(None, map(split_named_by, map(Path, names[path]))), None)
        for path in files
    }
    if None not in splits.values() and {"train", "test"} <= set(splits.values()):
        return Contents([Part(path, splits[path]) for path in files], unread)
    # Files are often named after intents, such as train_booking, so only a bare name is a split.
    for path in files:
        if len(files) > 1 and any(map(_is_just_a_split, names[path])):
            other = next((other for other in files if not splits[other]), path)
            raise _refusal(
                folder, f"which split is {other.name}? Name each with --train and --test."
            )
    return Contents([Part(path, None) for path in files], unread)


def _rasa_files(folder: Path, depth: int) -> Iterator[Path]:
    for path in _entries(folder):
        if path.is_dir() and depth:
            yield from _rasa_files(path, depth - 1)
        elif path.suffix in (".yml", ".yaml", ".md") and path.is_file():
            with path.open("rb") as file:
                if _RASA_NLU.search(
                    file.read(MAX_FILE_BYTES).replace(b"\0", b"").replace(b"\r", b"\n")
                ):
                    yield path


def _is_just_a_split(name: str) -> bool:
    words = set(re.split(r"[^a-z]+", name.lower().partition(".")[0])) - {"data", "nlu", ""}
    return len(words) == 1 and words <= SPLIT_OF.keys()


def _folder(folder: Path, split: str | None, depth: int) -> Contents:
    """Within a split's own folder, everything belongs to that split."""
    if (folder / "seq.in").is_file():
        return Contents([Part(folder, split)], [])
    entries = _data_entries(folder)
    by_split = _by_split(entries) if split is None else {}
    if by_split:
        return _splits(folder, by_split, entries, depth)
    files = [path for path in entries if path.is_file()]
    folders = [path for path in entries if path.is_dir()]
    if folder / "data" in folders and depth < _DEEPEST:  # as in a Hugging Face repository
        inner = _folder(folder / "data", split, depth + 1)
        return Contents(
            inner.parts, inner.unread + _like(inner.parts, [*files, *folders], folder / "data")
        )
    if not files:
        if len(folders) == 1 and depth < _DEEPEST:
            return _folder(folders[0], split, depth + 1)
        names = ", ".join(path.name for path in folders[:6])
        problem = (
            f"it holds the folders {names}. Name the ones to read."
            if folders
            else "it holds no corpus."
        )
        raise _refusal(folder, problem)
    if len({path.suffix for path in files}) > 1:
        names = ", ".join(path.name for path in files[:6])
        raise _refusal(folder, f"it holds files of several kinds ({names}). Name the ones to read.")
    if split and sum(bool(split_named_by(path)) for path in files) > 1:
        _require_one_set(folder, split, files)
    _require_every_shard(folder, files)
    parts = [Part(path, split) for path in files]
    return Contents(parts, _like(parts, folders))


def _by_split(entries: Sequence[Path]) -> dict[str, list[Path]]:
    found: dict[str, list[Path]] = {}
    for path in entries:
        if split := split_named_by(path):
            found.setdefault(split, []).append(path)
    return found


def _splits(
    folder: Path, by_split: dict[str, list[Path]], entries: Sequence[Path], depth: int
) -> Contents:
    parts, unread = [], []
    for split, paths in by_split.items():
        _require_one_set(folder, split, paths)
        _require_every_shard(folder, paths)
        for path in paths:
            inner = (
                _folder(path, split, depth + 1)
                if path.is_dir()
                else Contents([Part(path, split)], [])
            )
            parts += inner.parts
            unread += inner.unread
    others = _like(parts, [path for path in entries if not split_named_by(path)])
    # Each shard of a data set is of some split, so one that is left over cannot be a stray file.
    unclear = [
        p for p in others if p.is_file() and ("test" not in by_split or _SHARD.match(p.name))
    ]
    if unclear:
        raise _refusal(
            folder, f"which split is {unclear[0].name}? Name each with --train, --dev and --test."
        )
    return Contents(parts, unread + others)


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


def _like(parts: Sequence[Part], entries: Sequence[Path], but: Path | None = None) -> list[Path]:
    """Return the entries that are, or hold, files of the same kind as the corpus's."""
    suffixes = {part.path.suffix if part.path.is_file() else ".in" for part in parts}

    def is_alike(path: Path) -> bool:
        files = _data_entries(path) if path.is_dir() else [path]
        return any(file.is_file() and file.suffix in suffixes for file in files)

    return [path for path in entries if path != but and is_alike(path)]


def _data_entries(folder: Path) -> list[Path]:
    entries = _entries(folder)
    texts_of_brat = {path.with_suffix(".txt") for path in entries if path.suffix == ".ann"}
    return [p for p in entries if p not in texts_of_brat and not _NOT_DATA.fullmatch(p.name)]


def _entries(folder: Path) -> list[Path]:
    """An audit's results may lie in the folder of its corpus."""
    return [path for path in sorted(folder.glob("[!._]*")) if not (path / ".lock").exists()]


def _refusal(folder: Path, problem: str) -> SlotgaugeError:
    return SlotgaugeError(f"{folder}: {problem}")
