"""Reading the corpus that an entry of a configuration names."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from slotgauge._io.given_keys import with_keys_divided
from slotgauge._io.options import READING_KEYS, ReadOptions, as_list
from slotgauge._io.reading import OnRead, read, read_splits
from slotgauge._model.corpus import SPLITS, Corpus


def options_of(entry: Mapping[str, Any], contents: Mapping[Path, bytes] = {}) -> ReadOptions:
    options = ReadOptions(**{key: entry[key] for key in READING_KEYS & entry.keys()})
    outputs = (entry.get("predictions") or {}).values()
    if not (options.keys and outputs):
        return options
    own = [Path(path) for key in ("path", *SPLITS) for path in as_list(entry.get(key))]
    theirs = [Path(path) for paths in outputs for path in as_list(paths)]
    return with_keys_divided(replace(options, contents=contents), own, theirs)


def read_configured(
    entry: Mapping[str, Any], contents: Mapping[Path, bytes] = {}, on_read: OnRead | None = None
) -> Corpus:
    """The entry has `path`, or else `train` and `test`. `contents` stands in for files."""
    options = replace(options_of(entry, contents), contents=contents)
    if "path" in entry:
        return read([Path(path) for path in as_list(entry["path"])], options, on_read)
    return read_splits(
        {s: [Path(path) for path in as_list(entry.get(s))] for s in SPLITS},
        options,
        on_read=on_read,
    )
