"""Each annotator's version of a corpus: a file each, or one export that holds them all."""

import json
import zipfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from slotgauge._errors import SlotgaugeError
from slotgauge._io.containers.records import Record
from slotgauge._io.discovery.recognising import holds_records, recognised_format
from slotgauge._io.formats import argilla
from slotgauge._io.formats.listing import FORMATS
from slotgauge._io.limits import FILE_LIMIT, MAX_FILE_BYTES
from slotgauge._io.options import ReadOptions
from slotgauge._io.reading import read
from slotgauge._io.source import Source
from slotgauge._model.corpus import Corpus

# doccano writes a file for each user, and this one for texts that nobody has labelled.
_NOBODY = "unknown"


def read_annotators(paths: Sequence[Path], options: ReadOptions) -> dict[str, Corpus]:
    if len({path.resolve() for path in paths}) < len(paths):
        raise SlotgaugeError("A file is given twice. Give each annotator's once.")
    if len(paths) > 1:
        return {str(path): read(path, options) for path in paths}
    [path] = paths
    if path.is_dir():
        files = [file for file in sorted(path.glob("[!.]*.json*")) if file.stem != _NOBODY]
        annotators = {str(file): read(file, options) for file in files}
    elif path.suffix.lower() == ".zip":
        files_in_it = dict(_unpacked(path))
        options = replace(options, contents=files_in_it)
        annotators = {file.name: read(file, options) for file in files_in_it}
    else:
        annotators = _by_annotator(path, options)
    if len(annotators) < 2:
        raise SlotgaugeError(
            f"{path}: it has the labels of fewer than two annotators. Give a file for each, or an "
            "export of Label Studio, Argilla or doccano that names them."
        )
    return annotators


def _unpacked(path: Path) -> Iterator[tuple[Path, bytes]]:
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_FILE_BYTES:
                raise SlotgaugeError(f"{path}: unpacked, it is over the limit of {FILE_LIMIT}.")
            for name in map(Path, sorted(archive.namelist())):
                if name.match("[!.]*.json*") and name.stem != _NOBODY:
                    yield path / name.name, archive.read(str(name))
    except zipfile.BadZipFile as error:
        raise SlotgaugeError(f"{path}: this is not a zip archive. Export it again.") from error


def _by_annotator(path: Path, options: ReadOptions) -> dict[str, Corpus]:
    source = Source.at(path, options)
    format = recognised_format(source) or "doccano"
    source = FORMATS[format].opened(source)
    shares: dict[str, list[tuple[int, Any]]] = defaultdict(list)
    for record in source.records if holds_records(source, format) else ():
        for annotator, share in _shares(record):
            shares[f"annotator {annotator}"].append((record.line, share))
    return {name: _corpus_of(path, its_shares, options) for name, its_shares in shares.items()}


def _shares(record: Record) -> Iterator[tuple[object, dict[str, Any]]]:
    """Yield each annotator of a record, with a copy of the record that has their work alone."""
    yield from argilla.by_annotator(record)
    for key in ("annotator", "username"):  # Label Studio's JSON-MIN and CSV, and early doccano
        if record.get(key) not in (None, ""):
            yield _name(record[key]), record
            return
    for key in ("annotations", "completions", "entities"):
        by_annotator = defaultdict(list)
        for item in record.get(key) or ():
            if isinstance(item, dict) and (who := item.get("completed_by", item.get("user"))):
                by_annotator[_name(who)].append(item)
        yield from ((who, record | {key: items}) for who, items in by_annotator.items())


def _name(annotator: object) -> object:
    return (
        annotator.get("email") or annotator.get("id") if isinstance(annotator, dict) else annotator
    )


def _corpus_of(path: Path, shares: Sequence[tuple[int, Any]], options: ReadOptions) -> Corpus:
    """Each share stays on its record's line, so that messages point into the export."""
    lines: list[str] = [""] * shares[-1][0]
    for line, share in shares:
        lines[line - 1] += json.dumps(share)
    return read(
        path, replace(options, encoding="utf-8", contents={path: "\n".join(lines).encode()})
    )
