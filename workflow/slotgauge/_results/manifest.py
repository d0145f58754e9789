"""manifest.json: how a folder's results were made, and which files they describe.

`tables` has the checksum of each table that was written. So a table that does not apply can be told
from one that is lost or damaged.
"""

import platform
from collections.abc import Mapping, Sequence
from importlib.metadata import distributions
from pathlib import Path
from typing import Any

from slotgauge._files import file_sha256, write_json
from slotgauge._results.layout import CHECKED_FILES, MANIFEST
from slotgauge._version import __version__

FORMAT_VERSION = 3

_PACKAGES = "keras numba numpy pandas python-crfsuite scikit-learn scipy snakemake tensorflow"


def write_corpus_manifest(
    folder: Path, settings: Mapping[str, Any], sources: Mapping[str, str], tables: Mapping[str, str]
) -> None:
    """`settings` lists this corpus alone, and `sources` has the checksums of the files read."""
    [name] = settings["corpora"]
    files = [file for file in CHECKED_FILES if (folder / file).exists()]
    contents = _about(settings) | {
        "checksums": {name: sources},
        "files": {name: {file: file_sha256(folder / file) for file in files}},
        "tables": tables,
        "is_corpus_folder": True,
    }
    write_json(folder / MANIFEST, contents)


def write_run_manifest(
    folder: Path,
    settings: Mapping[str, Any],
    parts: Sequence[Mapping[str, Any]],
    tables: Mapping[str, str],
) -> None:
    """`parts` are the manifests of the corpora that finished. The others are named as left out."""
    files = {name: checksums for part in parts for name, checksums in part["files"].items()}
    finished = {name: entry for name, entry in settings["corpora"].items() if name in files}
    contents = _about({**settings, "corpora": finished}) | {
        "checksums": {name: sums for part in parts for name, sums in part["checksums"].items()},
        "files": files,
        "tables": tables,
        "left_out": [name for name in settings["corpora"] if name not in files],
    }
    write_json(folder / MANIFEST, contents)


def _about(settings: Mapping[str, Any]) -> dict[str, Any]:
    found = {name: d.version for name in _PACKAGES.split() for d in distributions(name=name)}
    return {
        "format_version": FORMAT_VERSION,
        "settings": settings,
        "seeds": settings["seeds"],
        "packages": {"slotgauge": __version__, "python": platform.python_version(), **found},
    }
