"""Taking a review's corrections back to the files that were audited."""

import os
import shutil
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from slotgauge._errors import SlotgaugeError
from slotgauge._files import file_sha256
from slotgauge._io.config_entry import as_list
from slotgauge._io.discovery.folders import files_read
from slotgauge._io.editing.changes import OTHER_WAY
from slotgauge._io.editing.rewriting import Rewrite, rewrites
from slotgauge._io.fields.label_names import lists_names
from slotgauge._model.corpus import SPLITS, Corpus
from slotgauge._results.folder import Results

_PATH_KEYS = ("path", *SPLITS)


def corrected_files(results: Results, name: str, corrected: Corpus) -> list[Rewrite]:
    """Return new contents for the files, or refuse if they have changed since the audit."""
    given = results.manifest["settings"]["corpora"][name]
    if not given.keys() & set(_PATH_KEYS):
        raise SlotgaugeError(f"{name} is from the catalog, whose files are not edited. {OTHER_WAY}")
    base = _folder_of_the_run(results)
    entry: dict[str, Any] = dict(given)
    for key in given.keys() & set(_PATH_KEYS):
        entry[key] = [str(base / path) for path in as_list(given[key])]
    if "labels" in given and not lists_names(given["labels"]):
        entry["labels"] = str(base / given["labels"])

    audited = {base / path: sha256 for path, sha256 in results.manifest["checksums"][name].items()}
    paths = [Path(path) for key in _PATH_KEYS for path in entry.get(key, ())]
    for file in (file for path in paths for file in files_read(path) if file in audited):
        if not file.is_file() or file_sha256(file) != audited[file]:
            raise SlotgaugeError(f"{file} has changed since the audit. Audit it again first.")
    return rewrites(entry, results.corpus(name), corrected)


def replace_all(found: Sequence[Rewrite]) -> None:
    """Replace every file or none. Each keeps its permissions, and a link keeps pointing at it."""
    with ExitStack() as cleanup:
        drafts, originals = {}, {}
        for rewrite in found:
            path = rewrite.file.path.resolve()
            if not os.access(path, os.W_OK):
                raise SlotgaugeError(f"{path} is read-only. {OTHER_WAY}")
            drafts[path] = _beside(path, "new", rewrite.contents, cleanup)
            originals[path] = _beside(path, "old", rewrite.file.data, cleanup)
        replaced = []
        try:
            for path, draft in drafts.items():
                replaced.append(path)
                draft.replace(path)
        except BaseException:
            for path in replaced:
                originals[path].replace(path)
            raise


def _beside(path: Path, kind: str, contents: bytes, cleanup: ExitStack) -> Path:
    copy = path.with_name(f".{kind}-{os.getpid()}-{path.name}")
    cleanup.callback(copy.unlink, missing_ok=True)
    copy.write_bytes(contents)
    shutil.copymode(path, copy)
    return copy


def _folder_of_the_run(results: Results) -> Path:
    """A configuration's paths are relative to where it was run, and so is its `results`."""
    folder = results.folder.absolute()
    folder = folder.parent.parent if results.manifest.get("is_corpus_folder") else folder
    parts = Path(results.manifest["settings"]["results"]).parts
    is_in_its_place = folder.parts[len(folder.parts) - len(parts) :] == parts and len(parts) < len(
        folder.parts
    )
    return Path(*folder.parts[: len(folder.parts) - len(parts)]) if is_in_its_place else Path.cwd()
