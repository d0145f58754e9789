"""One corpus's audit: a configuration written into the output folder, and run there."""

import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import yaml

from slotgauge._corpus.splits import SPLIT_OF
from slotgauge._driving.snakemake import Watcher, command, run_watched
from slotgauge._errors import SlotgaugeError
from slotgauge._files import write_text
from slotgauge._wiring.config import complete, packaged, path_keys
from slotgauge._wiring.lock import lock


def run_audit(
    out: Path,
    name: str | None,
    given: Mapping[str, Any],
    cores: int | None,
    watcher: Watcher | None = None,
) -> None:
    """`given` mixes a corpus's keys with the configuration's own. Those that are None are unset."""
    config = _configuration(name, {k: _plain(v) for k, v in given.items() if v is not None})
    complete(config)
    lock(out / ".lock").close()
    write_text(out / "audit.yaml", yaml.safe_dump(config, sort_keys=False, allow_unicode=True))
    run_watched(command(out / "audit.yaml", cores), out, watcher or Watcher())


def _configuration(name: str | None, given: dict[str, Any]) -> dict[str, Any]:
    if given.keys() & {"path", "train", "test"} not in ({"path"}, {"train", "test"}):
        raise SlotgaugeError("Give one file, or else both --train and --test.")
    corpus_keys = packaged("schema")["properties"]["corpora"]["additionalProperties"]["properties"]
    entry = {key: given.pop(key) for key in corpus_keys if key in given}
    entry |= {key: str(Path(entry[key]).absolute()) for key in path_keys(entry)}
    if systems := entry.get("predictions"):
        entry["predictions"] = {system: str(Path(p).absolute()) for system, p in systems.items()}
    encoder = given.get("settings", {}).get("encoder", {})
    if "model" in encoder and Path(encoder["model"]).is_dir():
        encoder["model"] = str(Path(encoder["model"]).absolute())
    name = name or _name_for(Path(entry.get("path") or entry["train"]))
    return {"version": 1, "corpora": {name: entry}, **given, "results": "."}


def _plain(value: Any) -> Any:
    """Return what YAML can write."""
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, tuple | range):
        return list(value)
    return os.fspath(value) if isinstance(value, os.PathLike) else value


def _name_for(path: Path) -> str:
    """Name a corpus after its file, less any word for a split, or else after its folder."""
    for text in (path.name.partition(".")[0], *reversed(path.resolve().parent.parts)):
        parts = re.findall(r"[^\W_]+", re.sub(r"train(ing)?$|-\d+-of-\d+", "", text))
        if kept := [part for part in parts if part.lower() not in (*SPLIT_OF, "seq")]:
            return "-".join(kept)[:60]
    return "corpus"
