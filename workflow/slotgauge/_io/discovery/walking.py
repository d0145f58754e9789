"""The files under a folder that may hold a corpus. No other module passes over a file."""

import json
import re
from collections.abc import Iterator
from pathlib import Path

from slotgauge._errors import SlotgaugeError
from slotgauge._io.discovery.likeness import is_blank, is_plainly_data
from slotgauge._io.fields.names import names_a_prediction
from slotgauge._io.split_names import is_just_a_split

SEQ_FILES = ("seq.in", "seq.out", "label")

_NEVER_DATA = re.compile(
    r"(?:\._|~\$|\.~lock).*|readme(?:[._-][a-z_-]{2,5})?(?:\.(?:md|txt|rst))?|_left-out\.jsonl"
    r"|thumbs\.db|desktop\.ini|.*\.(?:pyc?|sh|bat|ipynb|js|ts|css|html|pdf|lock|conf|log|toml|cfg"
    r"|png|jpe?g|gif|svg|wav|mp3|flac|crc|sw[op])",
    re.IGNORECASE,
)
# These are seldom a corpus, so only their contents can make them one.
_SELDOM_DATA = re.compile(
    r"(?:readme.*|licen[cs]es?|citations?|changelog|makefile|dockerfile|requirements.*|package.*"
    r"|dataset_infos?|dataset_dict|state|labels?|domains)(?:\.(?:txt|json|csv|tsv|cff|bib))?"
    r"|[._].*|.*\.(?:ya?ml|md|rst)",
    re.IGNORECASE,
)
_FOLDERS_OF_TOOLS = ("__MACOSX", "__pycache__", "node_modules")
_MARKS_OF_AN_ENVIRONMENT = ("pyvenv.cfg", "conda-meta")
_MARKS_OF_AN_AUDIT = (
    {".written"},
    {"audit.yaml", ".lock"},
    {"manifest.json", "logs"},
    {"manifest.json", "verdict.txt"},
)


def possible_data(folder: Path, above: frozenset[Path] = frozenset()) -> Iterator[Path]:
    """Yield files at any depth, in order. A folder with a `seq.in` stands for its three files."""
    names = {path.name for path in folder.iterdir()}
    if above and _is_of_a_tool(folder, names):
        return
    if is_a_seq_folder := "seq.in" in names:
        yield folder
        names -= {name for name in names if name in SEQ_FILES or names_a_prediction(name)}
    above |= {folder.resolve()}
    for path in (folder / name for name in sorted(names)):
        if not path.is_dir():
            is_a_side_file = is_a_seq_folder and path.suffix in ("", ".txt")
            if not _serves_another_file(path, names) and _may_be_data(path, is_a_side_file):
                yield path
        elif not path.name.startswith(".") and path.resolve() not in above:  # a link may lead back
            yield from possible_data(path, above)


def saved_shards(folder: Path) -> list[Path]:
    """Return the files that `save_to_disk` lists as its own, if it wrote this folder."""
    state = folder / "state.json"
    if not (state.is_file() and any(folder.glob("*.arrow"))):
        return []
    try:
        listed = json.loads(state.read_bytes()).get("_data_files", [])
        return [folder / Path(shard["filename"]).name for shard in listed]
    except (ValueError, AttributeError, KeyError, TypeError) as error:
        raise SlotgaugeError(f"{state}: it is damaged. Name the .arrow files to read.") from error


def _is_of_a_tool(folder: Path, names: set[str]) -> bool:
    """An audit's results may lie in the folder of its corpus."""
    is_an_audit = any(marks <= names for marks in _MARKS_OF_AN_AUDIT)
    is_an_environment = not names.isdisjoint(_MARKS_OF_AN_ENVIRONMENT)
    return is_an_audit or is_an_environment or folder.name in _FOLDERS_OF_TOOLS


def _serves_another_file(path: Path, names: set[str]) -> bool:
    if path.suffix == ".txt":
        return f"{path.stem}.ann" in names
    if path.suffix == ".arrow":  # `Dataset.map` leaves these
        return path.name.startswith("cache-") and "dataset_info.json" in names
    return path.suffix in (".intent", ".dvc", ".md5", ".sha256") and path.stem in names


def _may_be_data(path: Path, is_a_side_file: bool) -> bool:
    """A link that leads nowhere may be, since its file may only be still to fetch."""
    if _NEVER_DATA.fullmatch(path.name):
        return False
    if is_a_side_file or _SELDOM_DATA.fullmatch(path.name):
        is_an_empty_split = is_just_a_split(path.name) and is_blank(path)
        return is_plainly_data(path) or is_an_empty_split or not path.exists()
    return True
