"""A corpus's files as they were at a revision of their git repository."""

import os
import subprocess
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from pathlib import Path

from slotgauge._errors import SlotgaugeError
from slotgauge._io.discovery.folders import files_read
from slotgauge._io.discovery.likeness import RASA_SUFFIXES
from slotgauge._io.split_names import split_named_by

_OF_A_PROJECT = ("domain.yml", "domain.yaml", "domain", "domains", "config.yml")


def checked_out(paths: Sequence[Path], revision: str, folder: Path) -> dict[Path, Path]:
    """Copy the revision's files into `folder`, and return where each path is if it existed then."""
    root = _root(paths[0])
    neither = f"--baseline {revision} is neither a file nor a git revision"
    if root is None:
        raise SlotgaugeError(f"{neither}, and {paths[0]} is in no git repository.")
    tree = _tree(root, revision)
    if tree is None and revision == "HEAD":  # nothing has been committed yet
        return {}
    if tree is None:
        raise SlotgaugeError(f"{neither}. In CI, fetch it first: a checkout is often shallow.")
    if outside := [path for path in paths if not path.resolve().is_relative_to(root)]:
        raise SlotgaugeError(f"{outside[0]} is not in the repository {root}, as {paths[0]} is.")

    files = list(map(Path, _listed(root, "ls-tree", "-r", "-z", "--name-only", tree)))
    names = {path: path.resolve().relative_to(root) for path in paths}
    former = _former_names(root, tree, names.values(), {*files, *_folders_of(files)})
    settings = [above / name for above in _folders_of(former.values()) for name in _OF_A_PROJECT]
    _copy(
        root,
        tree,
        _within(files, {*former.values(), *settings, *_rasa_files(former, files)}),
        folder,
    )
    # Which other files a reader opens shows only once the corpus's own are there.
    beside = {file for name in former.values() for file in files_read(folder / name)}
    beside = {
        file.relative_to(folder)
        for file in beside
        if file.is_relative_to(folder) and not file.exists()
    }
    _copy(root, tree, _within(files, beside), folder)
    copies = {path: folder / former[name] for path, name in names.items() if name in former}
    return {path: copy for path, copy in copies.items() if copy.exists()}


def is_a_revision(name: str, path: Path) -> bool:
    """Say whether the repository that holds `path` knows this name."""
    root = _root(path)
    return root is not None and _tree(root, name) is not None


def fork_of(start: str, end: str, path: Path) -> str:
    """Return the commit at which the checked-out files, which must include `end`, left `start`."""
    folder = _root(path) or Path()
    if _git(folder, "merge-base", "--is-ancestor", "--end-of-options", end, "HEAD") is None:
        raise SlotgaugeError(
            f"{end} is not checked out, so its files cannot be read. Check it out."
        )
    fork = _git(folder, "merge-base", "--end-of-options", start, "HEAD")
    return fork.decode().strip() if fork else f"{start}~0"  # a shallow clone may lack the fork


def has_staged(paths: Sequence[Path]) -> bool:
    names = [f":(literal){path.resolve()}" for path in paths]
    root = _root(paths[0])
    return root is not None and bool(_listed(root, "diff", "--cached", "--name-only", "--", *names))


def untracked(files: Sequence[Path]) -> set[Path]:
    root = _root(files[0]) if files else None
    if root is None:
        return set()
    tracked = {root / name for name in _listed(root, "ls-files", "-z")}
    return {file for file in files if file.parent.resolve() / file.name not in tracked}


def _rasa_files(former: Mapping[Path, Path], files: Iterable[Path]) -> list[Path]:
    """What is in a project's data/ is checked against files elsewhere in the project."""
    homes = {
        home.parent
        for home in {*former.values(), *_folders_of(former.values())}
        if home.name == "data"
    }
    return [f for f in files if f.suffix in RASA_SUFFIXES and not homes.isdisjoint(f.parents)]


def _former_names(
    root: Path, tree: str, names: Collection[Path], existing: Collection[Path]
) -> dict[Path, Path]:
    """A move is followed only within the corpus, or a file that joins it would excuse itself."""
    stayed = {name: name for name in names if name in existing}
    if len(stayed) == len({*names}):
        return stayed
    renames, moved = _renames(root, tree), {}
    for name in (name for name in names if name not in stayed):
        if former := renames.get(name) or _former_folder(name, renames):
            moved[name] = former
    if not stayed:
        return moved
    homes = {name.parent for name in stayed}
    return stayed | {
        name: former
        for name, former in moved.items()
        if former not in stayed
        and (former.suffix, split_named_by(former)) == (name.suffix, split_named_by(name))
        and former.parent in {name.parent, *homes}
    }


def _renames(root: Path, tree: str) -> dict[Path, Path]:
    """Return the former name of each file that git takes to have been moved."""
    fields = _listed(root, "diff-index", "-M", "-z", "--name-status", "--diff-filter=R", tree, "--")
    return {Path(new): Path(old) for old, new in zip(fields[1::3], fields[2::3], strict=True)}


def _former_folder(folder: Path, renames: Mapping[Path, Path]) -> Path | None:
    """Git knows only files, so a folder was where most of its files were."""
    votes = Counter(
        old.parents[min(len(new.relative_to(folder).parts), len(old.parts)) - 1]
        for new, old in renames.items()
        if folder in new.parents
    )
    return votes.most_common(1)[0][0] if votes else None


def _folders_of(names: Iterable[Path]) -> set[Path]:
    return {folder for name in names for folder in name.parents}


def _within(files: Iterable[Path], wanted: set[Path]) -> list[Path]:
    return [file for file in files if not wanted.isdisjoint([file, *file.parents])]


def _copy(root: Path, tree: str, files: Sequence[Path], folder: Path) -> None:
    """An index of its own leaves the repository's alone. A link could lead to today's files."""
    if not files:
        return
    index, names = folder / ".git-index", b"".join(os.fsencode(f.as_posix()) + b"\0" for f in files)
    settings = ["-c", "core.symlinks=false", "-c", "core.splitIndex=false"]
    settings += ["-c", "core.sparseCheckout=false", "-c", f"core.hooksPath={os.devnull}"]
    copying = ["checkout-index", "--force", f"--prefix={folder}/", "-z", "--stdin"]
    for command in (["read-tree", tree], copying):
        if _git(root, *settings, *command, index=index, given=names) is None:
            raise SlotgaugeError("git could not copy the baseline's files. Give an earlier corpus.")
    index.unlink()


def _root(path: Path) -> Path | None:
    start = path.resolve()
    top = _git(start if start.is_dir() else start.parent, "rev-parse", "--show-toplevel")
    return None if top is None else Path(os.fsdecode(top).removesuffix("\n"))


def _tree(root: Path, revision: str) -> str | None:
    tree = _git(root, "rev-parse", "--verify", "--end-of-options", f"{revision}^{{tree}}")
    return None if tree is None else tree.decode().strip()


def _listed(root: Path, *arguments: str) -> list[str]:
    return [os.fsdecode(field) for field in (_git(root, *arguments) or b"").split(b"\0") if field]


def _git(
    folder: Path, *arguments: str, index: Path | None = None, given: bytes = b""
) -> bytes | None:
    # A hook is given these, and they would make git take any folder for the repository's top.
    variables = {k: v for k, v in os.environ.items() if k not in ("GIT_DIR", "GIT_WORK_TREE")}
    variables |= {"GIT_INDEX_FILE": str(index)} if index else {}
    command = ["git", "-C", str(folder), *arguments]
    done = subprocess.run(command, input=given, capture_output=True, check=False, env=variables)
    return None if done.returncode else done.stdout
