"""One corpus's audit: a configuration written into the output folder, and run there."""

import os
import re
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import yaml

from slotgauge._config.configuration import CLASS_NAME, CorpusConfig
from slotgauge._config.validation import complete
from slotgauge._errors import SlotgaugeError
from slotgauge._files import file_sha256, leave_receipt, write_text
from slotgauge._io.catalog.listing import catalog
from slotgauge._io.decoding.label_names import lists_names
from slotgauge._io.options import as_list
from slotgauge._results.layout import AUDIT_CONFIG, folder_name
from slotgauge._workflow.driving.following import Watcher
from slotgauge._workflow.driving.naming import name_for
from slotgauge._workflow.driving.snakemake import claimed, run_watched


@contextmanager
def run_audit(
    out: Path,
    name: str | None,
    given: Mapping[str, Any],
    cores: int | None,
    watcher: Watcher | None = None,
    earlier_results: Path | None = None,
) -> Iterator[None]:
    """Run an audit. The folder stays locked for the block, in which its results can be read.

    `given` mixes a corpus's keys with the configuration's own. Those that are None are unset.
    Taggers that were trained for `earlier_results` are used again where they still apply.
    """
    written = _configuration(name, {k: _plain(v) for k, v in given.items() if v is not None}, out)
    config, _ = complete(written)
    with claimed(out, config, [AUDIT_CONFIG]) as held_lock:
        write_text(out / AUDIT_CONFIG, yaml.safe_dump(written, sort_keys=False, allow_unicode=True))
        leave_receipt(out, file_sha256(out / AUDIT_CONFIG))
        if earlier_results:
            [corpus] = config.corpora
            _copy_predictions(Path("work", folder_name(corpus)), earlier_results, out)
        run_watched(out / AUDIT_CONFIG, cores, out, held_lock, watcher or Watcher())
        yield


def _copy_predictions(work: Path, earlier: Path, out: Path) -> None:
    """A file's name ends in a key for all that its member saw, so a stale one is never used."""
    key = "[0-9a-f]" * 12
    for pattern in (f"*/*/[!.]*.{key}.npz", "*/vectors.*"):
        for path in (earlier / work).glob(pattern):
            copy = out / path.relative_to(earlier)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(path, copy)


def _configuration(name: str | None, given: dict[str, Any], out: Path = Path()) -> dict[str, Any]:
    """The workflow runs in the output folder, so every path is made absolute."""
    files = given.keys() & {"path", "train", "test"}
    if files not in ({"path"}, {"train", "test"}):
        raise SlotgaugeError("Give a corpus's files, or else both --train and --test.")
    entry = {key: given.pop(key) for key in CorpusConfig.model_fields if key in given}
    if known := _in_the_catalog(entry):
        if name not in (None, known):
            raise SlotgaugeError(f"{known} is from the catalog, and keeps its name.")
        name = known
        del entry["path"]
        if entry.get("encoding") == "utf-8":  # the command line's default
            del entry["encoding"]
    for key in entry.keys() & {"train", "dev", "test", "path", "guidelines", "traffic"}:
        entry[key] = _all_absolute(entry[key])
    if "labels" in entry and not lists_names(entry["labels"]):
        entry["labels"] = _absolute(entry["labels"])
    if systems := entry.get("predictions"):
        entry["predictions"] = {system: _all_absolute(runs) for system, runs in systems.items()}
    for settings in given.get("settings", {}).values():
        if "model" in settings and Path(settings["model"]).is_dir():
            settings["model"] = _absolute(settings["model"])
    for model in given.get("models", ()):
        if re.fullmatch(CLASS_NAME, model):
            given.setdefault("taggers", {}).setdefault(model, {"class": model})
    for tagger in given.get("taggers", {}).values():
        tagger["folder"] = _absolute(tagger.get("folder", "."))
    name = name or name_for(Path(as_list(entry.get("path") or entry["test"])[0]), out)
    return {"version": 1, "corpora": {name: entry}, **given, "results": "."}


def _in_the_catalog(entry: Mapping[str, Any]) -> str | None:
    """Return the catalog's name that was given for a path. A file of that name comes first."""
    paths = as_list(entry.get("path"))
    if len(paths) != 1 or Path(paths[0]).exists():
        return None
    if paths[0] in catalog():
        return paths[0]
    if near := get_close_matches(paths[0].lower(), catalog(), n=1, cutoff=0.8):
        raise SlotgaugeError(f"{paths[0]} does not exist. Did you mean the catalog's {near[0]}?")
    return None


def _all_absolute(paths: str | list[str]) -> str | list[str]:
    absolute = [_absolute(path) for path in as_list(paths)]
    return absolute[0] if len(absolute) == 1 else absolute


def _absolute(path: str) -> str:
    return str(Path(path).absolute())


def _plain(value: Any) -> Any:
    """Return what YAML can write."""
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple | range):
        return list(map(_plain, value))
    return os.fspath(value) if isinstance(value, os.PathLike) else value
