"""From files to a corpus: the registry of formats, and the splits."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from slotgauge._corpus.formats import FORMATS, RECORD_FORMATS, TEXT_FORMATS, seq
from slotgauge._corpus.model import SPLITS, Corpus, Repair
from slotgauge._corpus.records import first_record, has_records, records
from slotgauge._corpus.source import Source, names_a_prediction
from slotgauge._corpus.splits import split_named_by
from slotgauge._corpus.tidy import tidy
from slotgauge._errors import SlotgaugeError, suggest


def read(
    path: Path,
    format: str | None = None,
    encoding: str = "utf-8",
    labels: str | None = None,
    columns: str | None = None,
    is_prediction: bool = False,
) -> Corpus:
    """Read a file, a `seq.in` folder, or a folder that holds one of these for each split."""
    source = Source(path, encoding, labels, columns, is_prediction)
    if path.is_dir() and not seq.recognises(source):
        options = {"format": format, "encoding": encoding, "labels": labels, "columns": columns}
        return read_splits(_splits_in(source), False, **options, is_prediction=is_prediction)
    name = format or _recognise(source)
    if is_prediction and name in ("massive", "slurp"):
        _refuse_unread_prediction(source)
    utterances = tuple(tidy(source, _reader(name).read(source)))
    return Corpus(utterances, tuple(sorted(source.repairs, key=lambda r: r.line)), name)


def read_splits(
    files: Mapping[str, list[Path]], allow_empty: bool = False, **options: Any
) -> Corpus:
    """Read the files of each split. A file's role overrules any split that it names itself."""
    utterances, formats = [], set()
    repairs: list[Repair] = []
    for split in SPLITS:
        for path in files.get(split, []):
            part = read(path, **options)
            if not (part.utterances or allow_empty):
                raise SlotgaugeError(f"{path}: the {split} split is empty. Check the file.")
            utterances += [replace(utterance, split=split) for utterance in part.utterances]
            repairs += part.repairs
            repairs += [
                Repair("split overruled", str(path), u.line, f"{u.split}, read as {split}")
                for u in part.utterances
                if u.split not in (None, split)
            ]
            formats.add(str(part.format))
    return Corpus(tuple(utterances), tuple(repairs), ", ".join(sorted(formats)))


def repair_notes(corpus: Corpus) -> list[str]:
    counts = Counter(repair.kind for repair in corpus.repairs)
    first = {repair.kind: repair for repair in reversed(corpus.repairs)}
    return [
        f"note: {kind} ({counts[kind]}), first at {file}:{line}: {detail:.60}"
        for kind, file, line, detail in map(first.__getitem__, counts)
    ]


def _reader(name: str) -> ModuleType:
    if name not in FORMATS:
        raise SlotgaugeError(f"The format {name!r} is unknown. {suggest(name, FORMATS)}")
    return import_module(f"slotgauge._corpus.formats.{name.replace('-', '_')}")


def _recognise(source: Source) -> str:
    if seq.recognises(source):
        return "seq"
    candidates = RECORD_FORMATS if has_records(source) else TEXT_FORMATS
    if name := next((name for name in candidates if _reader(name).recognises(source)), None):
        return name
    if not records(source):
        return "token-lists"
    first = records(source)[0]
    raise source.error(
        first.line,
        f"no known format has records with the keys {', '.join(first)[:200]}. "
        "The simplest has a list of words under 'tokens' and a list of tags under 'tags'.",
    )


def _refuse_unread_prediction(source: Source) -> None:
    """These formats have no place for an answer beside the reference, which would be scored."""
    keys = [key for key in first_record(source) if names_a_prediction(key) and "intent" not in key]
    if keys:
        problem = f"{keys[0]!r} would be passed over. Put the prediction in the reference's place."
        raise source.error(records(source)[0].line, problem)


def _splits_in(folder: Source) -> dict[str, list[Path]]:
    found: dict[str, list[Path]] = {}
    entries = sorted(folder.path.glob("[!.]*"))
    for path in entries:
        if split := split_named_by(path):
            found.setdefault(split, []).append(path)
    if not found:
        problem = "this folder has no seq.in, and nothing named train or test. Name a file."
        raise folder.error(None, problem)
    for split, paths in found.items():
        if len(paths) > 1 and not all(re.search(r"-\d+-of-\d+", path.name) for path in paths):
            names = " and ".join(path.name for path in paths)
            raise folder.error(None, f"{names} could each be the {split} split. Name the files.")
    suffixes = {path.suffix for paths in found.values() for path in paths}
    others = [path for path in entries if path.suffix in suffixes and not split_named_by(path)]
    if others and "test" not in found:
        raise folder.error(
            None, f"which split is {others[0].name}? Name each with --train and --test."
        )
    return found
