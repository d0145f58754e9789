"""`audit` and `cluster`."""

import hashlib
import json
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd

from slotgauge._api.answer_lists import answer_records, are_paths, as_a_list
from slotgauge._api.arguments import Data, PathName, labels_option
from slotgauge._api.sides import read_sides
from slotgauge._errors import SlotgaugeError
from slotgauge._files import written_atomically
from slotgauge._io.configured import read_configured
from slotgauge._io.in_memory import (
    as_file,
    in_memory,
    is_by_split,
    is_tags_alone,
    paths_in,
    suffix_for,
)
from slotgauge._io.options import AS_RECOGNISED, READING_KEYS
from slotgauge._io.split_names import SPLIT_OF
from slotgauge._measures.words.clusters import cluster_words
from slotgauge._model.corpus import Corpus
from slotgauge._model.outputs import voting_run
from slotgauge._model.tasks import tested
from slotgauge._results.folder import Results
from slotgauge._results.layout import INPUTS
from slotgauge._workflow.driving.audit import run_audit


def cluster(reference: Data, predictions: Mapping[str, Data]) -> pd.DataFrame:
    """Return a row for each word, with each system's tag in the flat view, and its cluster."""
    sides = read_sides(reference, predictions)
    votes = {
        name: voting_run([run.output for run in runs.values()]).tags(sides.reference)
        for name, runs in sides.runs.items()
    }
    return cluster_words(sides.reference, votes)


def audit(
    path: Data = None,
    *,
    out: PathName,
    train: Data = None,
    dev: Data = None,
    test: Data = None,
    name: str | None = None,
    models: Sequence[str] | None = None,
    preset: str = "standard",
    predictions: Mapping[str, Data] | None = None,
    traffic: PathName | Iterable[str] | None = None,
    cores: int | None = None,
    **options: Any,
) -> Results:
    """Run `slotgauge audit`. `options` are further keys of docs/configuration.md.

    Data in memory is first saved under `out/inputs/`, since the workflow's jobs read files.
    """
    splits = {"path": path, "train": train, "dev": dev, "test": test}
    splits = {key: data for key, data in splits.items() if data is not None}
    if splits.keys() == {"path"} and is_by_split(path):
        splits = {SPLIT_OF[key]: data for key, data in path.items()}
        if len(splits) < len(path):
            raise SlotgaugeError(f"Two of {', '.join(path)} are one split. Join them.")
    if name is None and not all(map(paths_in, splits.values())):
        name = "corpus"
    options["labels"] = labels_option(options.get("labels"))
    files = {key: _saved(data, key, Path(out)) for key, data in splits.items()}
    reading = {key: options[key] for key in READING_KEYS if options.get(key)}
    given_by = {system: as_a_list(data) for system, data in (predictions or {}).items()}
    corpus = cache(lambda: read_configured(*_entry(files | reading, given_by)))
    # A name from the catalog has no files until the audit has fetched them.
    is_at_hand = any(Path(file).exists() for key in ("path", "test") for file in files.get(key, ()))
    systems = {}
    for system, given in given_by.items():
        if is_at_hand and not are_paths(given):
            given = _with_utterances(given, corpus(), system)
        systems[system] = _saved(given, "prediction", Path(out))
    settings = {"models": models, "preset": preset, "grammar": False, **options}
    settings["traffic"] = _saved_traffic(traffic, Path(out))
    with run_audit(Path(out), name, {**files, "predictions": systems or None, **settings}, cores):
        return Results(out)


def _entry(
    corpus: Mapping[str, Any], predictions: Mapping[str, Data]
) -> tuple[dict[str, Any], dict[Path, bytes]]:
    """Return an entry that names the predictions too, since some of `keys` may be theirs alone."""
    paths, contents = {}, dict[Path, bytes]()
    for number, (system, data) in enumerate(predictions.items() if corpus.get("keys") else ()):
        if are_paths(data):
            paths[system] = list(map(str, paths_in(data)))
            continue
        whole = {"": data} if isinstance(data, list | tuple) else data
        path, options = in_memory(whole, f"prediction {number}", AS_RECOGNISED)
        paths[system] = [str(path)]
        contents |= options.contents
    return {**corpus, "predictions": paths}, contents


def _saved(data: Data, name: str, out: Path) -> list[str]:
    if paths := paths_in(data):
        return list(map(str, paths))
    contents = as_file(data, name)
    return [_saved_input(contents, name, suffix_for(contents), out)]


def _saved_traffic(traffic: PathName | Iterable[str] | None, out: Path) -> PathName | None:
    if traffic is None or isinstance(traffic, str | PathLike):
        return traffic
    if isinstance(traffic, pd.DataFrame):
        lines = traffic.to_json(orient="records", lines=True)
    else:
        lines = "".join(f"{json.dumps(message)}\n" for message in traffic)
    return _saved_input(lines.encode(), "traffic", ".jsonl", out)


def _saved_input(contents: bytes, name: str, suffix: str, out: Path) -> str:
    """A file is named after its contents, so it can replace no other."""
    path = out / INPUTS / f"{name}-{hashlib.sha256(contents).hexdigest()[:16]}{suffix}"
    if not path.exists():
        with written_atomically(path) as scratch:
            scratch.write_bytes(contents)
    return str(path)


def _with_utterances(data: Data, corpus: Corpus, name: str) -> Data:
    """Answers or tags alone become records that say which utterance each is about."""
    if records := answer_records(corpus, data, name):
        return records
    if not is_tags_alone(data):
        return data
    if len(data) != len(reference := tested(corpus)):
        raise SlotgaugeError(f"{name}: {len(data)} utterances, not {len(reference)}.")
    return [{"tokens": u.words, "tags": own} for u, own in zip(reference, data, strict=True)]
