"""Taking a review's corrections back to the files that were audited."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from slotgauge._errors import SlotgaugeError
from slotgauge._files import file_sha256
from slotgauge._io.configured import read_configured
from slotgauge._io.decoding.label_names import lists_names
from slotgauge._io.discovery.folders import files_read
from slotgauge._io.editing.changes import OTHER_WAY
from slotgauge._io.options import as_list
from slotgauge._io.writing.in_place import Replacement, replace_contents
from slotgauge._io.writing.rewriting import Rewrite
from slotgauge._model.corpus import SPLITS, Corpus, unspaced
from slotgauge._results import upgrade
from slotgauge._results.folder import Results

_PATH_KEYS = ("path", *SPLITS)


def corpus_to_correct(results: Results, name: str, audited: Corpus) -> Corpus:
    """Return the audited corpus with every span and value that its files have."""
    if not upgrade.may_lack_labels(results.manifest):
        return audited
    try:
        whole = read_configured(audited_files(results, name)).as_written()
        if _texts(whole) != _texts(audited):
            raise SlotgaugeError("The files no longer read as they did. Audit them again.")
    except SlotgaugeError:
        if upgrade.is_known_to_lack_labels(audited):
            raise
        return audited
    return whole


def _texts(corpus: Corpus) -> list[str]:
    return [unspaced(utterance.text) for utterance in corpus.utterances]


def audited_files(results: Results, name: str) -> dict[str, Any]:
    """Return the corpus's entry of the configuration, or refuse if its files have changed."""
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
    return entry


def replace_all(found: Sequence[Rewrite]) -> None:
    for path in (rewrite.file.path for rewrite in found):
        if path.exists() and not os.access(path, os.W_OK):
            raise SlotgaugeError(f"{path} is read-only, so nothing was written. {OTHER_WAY}")
    replace_contents([Replacement(one.file.path, one.file.data, one.contents) for one in found])


def _folder_of_the_run(results: Results) -> Path:
    """A configuration's paths are relative to where it was run, and so is its `results`."""
    folder = results.folder.absolute()
    folder = folder.parent.parent if results.manifest.get("is_corpus_folder") else folder
    parts = Path(results.manifest["settings"]["results"]).parts
    depth = len(folder.parts) - len(parts)
    is_in_its_place = depth > 0 and folder.parts[depth:] == parts
    return Path(*folder.parts[:depth]) if is_in_its_place else Path.cwd()
