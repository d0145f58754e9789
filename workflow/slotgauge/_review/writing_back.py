"""Taking a review's corrections back to the files that were audited."""

import os
from collections.abc import Mapping, Sequence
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
from slotgauge._io.writing.new_contents import Rewrite
from slotgauge._model.corpus import SPLITS, Corpus
from slotgauge._results import upgrade
from slotgauge._results.folder import Results
from slotgauge._review.marks import text_of

_PATH_KEYS = ("path", *SPLITS)


def corpus_now(results: Results, name: str, audited: Corpus) -> Corpus:
    """Return the corpus as its files have it now, or `audited` if they are not at hand.

    An audit that was moved may name files that are here, but hold another corpus.
    """
    try:
        entry = audited_files(results, name)
        if _are_as_audited(results, name, entry) and not upgrade.may_lack_labels(results.manifest):
            return audited
        now = read_configured(entry)
    except SlotgaugeError:
        return audited
    texts = set(map(text_of, audited.utterances))
    return (
        now if 2 * len(texts.intersection(map(text_of, now.utterances))) > len(texts) else audited
    )


def is_from_the_catalog(results: Results, name: str) -> bool:
    return results.manifest["settings"]["corpora"][name].keys().isdisjoint(_PATH_KEYS)


def audited_files(results: Results, name: str) -> dict[str, Any]:
    """Return the corpus's entry of the configuration, with paths that hold from here."""
    if is_from_the_catalog(results, name):
        raise SlotgaugeError(
            f"{name} is from the catalog, whose files are not edited. "
            "Run `review apply` with --patch for a diff of them, or --out for a corrected copy."
        )
    given, base = results.manifest["settings"]["corpora"][name], folder_of_the_run(results)
    entry: dict[str, Any] = dict(given)
    for key in given.keys() & set(_PATH_KEYS):
        entry[key] = [str(base / path) for path in as_list(given[key])]
    if "labels" in given and not lists_names(given["labels"]):
        entry["labels"] = str(base / given["labels"])
    return entry


def _are_as_audited(results: Results, name: str, entry: Mapping[str, Any]) -> bool:
    base = folder_of_the_run(results)
    audited = {base / path: sha256 for path, sha256 in results.manifest["checksums"][name].items()}
    paths = [Path(path) for key in _PATH_KEYS for path in entry.get(key, ())]
    files = {file for path in paths for file in files_read(path)}
    return files == audited.keys() and all(
        file.is_file() and file_sha256(file) == audited[file] for file in files
    )


def replace_all(found: Sequence[Rewrite]) -> None:
    for path in (rewrite.file.path for rewrite in found):
        if path.exists() and not os.access(path, os.W_OK):
            raise SlotgaugeError(f"{path} is read-only, so nothing was written. {OTHER_WAY}")
    replace_contents([Replacement(one.file.path, one.file.data, one.contents) for one in found])


def folder_of_the_run(results: Results) -> Path:
    """A configuration's paths are relative to where it was run, and so is its `results`."""
    folder = results.folder.absolute()
    folder = folder.parent.parent if results.manifest.get("is_corpus_folder") else folder
    parts = Path(results.manifest["settings"].get("results", "")).parts
    depth = len(folder.parts) - len(parts)
    is_in_its_place = depth > 0 and folder.parts[depth:] == parts
    return Path(*folder.parts[:depth]) if is_in_its_place else Path.cwd()
