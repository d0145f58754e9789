"""`--keys` serves a reference and its predictions, which need not have the same keys."""

import json
import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path

from slotgauge._errors import SlotgaugeError
from slotgauge._io.containers.arrow import is_arrow_data
from slotgauge._io.containers.json_records import has_records
from slotgauge._io.discovery.folders import contents_of
from slotgauge._io.options import ReadOptions, as_keys
from slotgauge._io.source import Source

_HEADER_LINES = 10


def with_keys_divided(
    options: ReadOptions, reference: Sequence[Path], predictions: Sequence[Path]
) -> ReadOptions:
    """Set aside for the predictions each key that one of them has and the reference lacks."""
    named = options.named_keys
    theirs = {
        role: name
        for role, name in named.items()
        if role != "offsets"
        and not any(_has_key(path, options, name) for path in reference)
        and any(_has_key(path, options, name) for path in predictions)
    }
    if theirs.keys() & {"start", "end"}:
        theirs |= {role: named[role] for role in ("start", "end")}
    own = {role: name for role, name in named.items() if role not in theirs}
    return replace(options, keys=as_keys(own), prediction_keys=as_keys(theirs))


def with_keys_of(path: Path, options: ReadOptions) -> ReadOptions:
    """Keep the keys that this prediction has. Those of its labels become its own options."""
    own = {role: name for role, name in options.named_keys.items() if _has_key(path, options, name)}
    if not own.keys() >= {"start", "end"}:
        own = {role: name for role, name in own.items() if role not in ("start", "end")}
    key = own.pop("labels", None)
    return replace(options, keys=as_keys(own), key=options.key or key)


def _has_key(path: Path, options: ReadOptions, name: str) -> bool:
    """A key may be inside an answer that is saved as a string, so the file's text is searched."""
    try:
        files = [part.path for part in contents_of(path).parts if not part.path.is_dir()]
        return any(_is_in(Source.at(file, options), name) for file in files)
    except SlotgaugeError:  # reading the file will say why
        return True


def _is_in(source: Source, name: str) -> bool:
    file, first = source.file, re.split(r"[.\[+]", name)[0]
    if is_arrow_data(file) or file.path.suffix == ".spacy":
        return file.path.suffix == ".spacy" or first.encode() in file.data
    spellings = {re.escape(first), re.escape(name), re.escape(json.dumps(first)[1:-1])}
    names = f"(?:{'|'.join(spellings)})"
    if re.search(rf"""["']{names}\\?["']+\s*:""", file.text):
        return True
    lines = () if has_records(file) else islice(file.lines.filled(), _HEADER_LINES)
    in_a_header = re.compile(rf"""(?:^|[\t,;|#= ])["']?{names}["']?(?:$|[\t,;|:= ])""")
    return any(in_a_header.search(line) for _, line in lines)
