"""The public functions."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from os import PathLike, fspath
from pathlib import Path
from typing import Any

import pandas as pd

from slotgauge._errors import SlotgaugeError
from slotgauge._files import written_atomically
from slotgauge._io.configured import read_configured
from slotgauge._io.decoding.schemes import TagRow, decode
from slotgauge._io.in_memory import as_file, in_memory, is_tags_alone, paths_in, read_given
from slotgauge._io.options import READING_KEYS, ReadOptions
from slotgauge._io.outputs.choosing import read_prediction
from slotgauge._io.outputs.passages import passage_of, passages_about
from slotgauge._io.outputs.placing import on_reference
from slotgauge._io.source import Source
from slotgauge._measures.words.clusters import cluster_words
from slotgauge._model.corpus import Corpus, Utterance
from slotgauge._model.outputs import SystemOutput
from slotgauge._model.tasks import tested
from slotgauge._results.folder import Results
from slotgauge._scoring import comparison
from slotgauge._scoring.scores import Scores, score_output
from slotgauge._workflow.driving.audit import run_audit

PathName = str | PathLike[str]
Data = Any  # a path, a list of paths, or any of the forms in memory that docs/api.md lists


def read_corpus(
    path: Data,
    *,
    format: str | None = None,
    encoding: str = "utf-8",
    labels: PathName | Sequence[str] | None = None,
    columns: str | None = None,
    keys: str | None = None,
) -> Corpus:
    """Read files or folders in any of the formats of docs/formats.md, or data in memory."""
    options = ReadOptions(format, encoding, _labels(labels), columns, keys=keys)
    return read_given(path, "corpus", options)


def score(reference: Data, predicted: Data) -> Scores:
    """Compare sets of spans. A side may also be a list of tags for each utterance."""
    right = _reference(reference)
    return score_output(right, _output(right, predicted, "predicted"))


def compare(
    reference: Data, predictions: Mapping[str, Data], *, unit: str | None = None
) -> dict[str, Any]:
    """Return what `slotgauge score --json` finds of several systems: intervals and tests."""
    right = _reference(reference)
    outputs = _outputs(right, predictions)
    if not _have_words(right):  # or all utterances of one length would be taken for copies
        right = [replace(u, words=(str(n),) * len(u.words)) for n, u in enumerate(right)]
    has_intents = any(utterance.intent for utterance in right)
    systems = {
        name: [one if has_intents and any(one.intents or ()) else one._replace(intents=None)]
        for name, one in outputs.items()
    }
    return comparison.compare(right, systems, {}, unit)


def cluster(reference: Data, predictions: Mapping[str, Data]) -> pd.DataFrame:
    """Return a row for each word, with each system's tag in the flat view, and its cluster."""
    right = _reference(reference)
    outputs = _outputs(right, predictions)
    return cluster_words(right, {name: output.tags(right) for name, output in outputs.items()})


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
    cores: int | None = None,
    **options: Any,
) -> Results:
    """Run `slotgauge audit`. `options` are further keys of docs/configuration.md.

    Data in memory is first saved under `out/inputs/`, since the workflow's jobs read files.
    """
    splits = {"path": path, "train": train, "dev": dev, "test": test}
    splits = {key: data for key, data in splits.items() if data is not None}
    if name is None and not all(map(paths_in, splits.values())):
        name = "corpus"
    options["labels"] = _labels(options.get("labels"))
    files = {key: _saved(data, key, Path(out)) for key, data in splits.items()}
    reading = {key: options[key] for key in READING_KEYS if options.get(key)}
    systems = {}
    for system, given in (predictions or {}).items():
        if not paths_in(given) and is_tags_alone(given) and files.keys() & {"path", "test"}:
            given = _with_words(given, tested(read_configured(files | reading)), system)
        systems[system] = _saved(given, "prediction", Path(out))
    settings = {"models": models, "preset": preset, "grammar": False, **options}
    with run_audit(Path(out), name, {**files, "predictions": systems or None, **settings}, cores):
        return Results(out)


def _labels(labels: PathName | Sequence[str] | None) -> str | None:
    if isinstance(labels, str | PathLike):
        return fspath(labels) or None
    return ",".join(labels) if labels else None


def _saved(data: Data, name: str, out: Path) -> list[str]:
    """A file is named after its contents, so it can replace no other."""
    if paths := paths_in(data):
        return list(map(str, paths))
    contents = as_file(data, name)
    suffix = "jsonl" if contents.startswith(b"{") else "csv"
    path = out / "inputs" / f"{name}-{hashlib.sha256(contents).hexdigest()[:16]}.{suffix}"
    if not path.exists():
        with written_atomically(path) as scratch:
            scratch.write_bytes(contents)
    return [str(path)]


def _with_words(tags: Data, reference: Sequence[Utterance], name: str) -> list[dict[str, Any]]:
    if len(tags) != len(reference):
        raise SlotgaugeError(f"{name}: {len(tags)} utterances, not {len(reference)}.")
    return [{"tokens": u.words, "tags": own} for u, own in zip(reference, tags, strict=True)]


def _reference(data: Data) -> list[Utterance]:
    data = list(data) if isinstance(data, Iterator) else data
    utterances = _utterances(data, "reference")
    if utterances is None:
        utterances = list(read_given(data, "reference", ReadOptions()).utterances)
    if not utterances:
        raise SlotgaugeError("The reference has no utterances, so there is nothing to score.")
    return utterances


def _utterances(data: Data, name: str) -> list[Utterance] | None:
    """Lists of tags become utterances whose words are empty. Other data needs a reader: None."""
    if isinstance(data, Corpus):
        return list(data.in_normal_form().utterances)
    if isinstance(data, str | PathLike | Mapping | pd.DataFrame) or hasattr(data, "features"):
        return None
    items = list(data)
    if all(isinstance(item, Utterance) for item in items):
        return [item.in_normal_form() for item in items]
    if not is_tags_alone(items) and not all(isinstance(item, str) for item in items):
        return None
    if any(isinstance(tags, str) or not all(isinstance(t, str) for t in tags) for tags in items):
        raise SlotgaugeError(f"{name}: expected a list of tag names for each utterance.")
    rows = [
        TagRow([""] * len(tags), [list(tags)], [number] * max(len(tags), 1))
        for number, tags in enumerate(items, start=1)
    ]
    entries = decode(Source.at(Path(name)), rows)
    return [
        Utterance(tuple(e.words), tuple(e.spans), line=e.line).in_normal_form() for e in entries
    ]


def _outputs(
    reference: list[Utterance], predictions: Mapping[str, Data]
) -> dict[str, SystemOutput]:
    if not predictions:
        raise SlotgaugeError("Give at least one system's predictions.")
    return {name: _output(reference, given, name) for name, given in predictions.items()}


def _output(reference: list[Utterance], output: Data, name: str) -> SystemOutput:
    output = list(output) if isinstance(output, Iterator) else output
    found = _utterances(output, name)
    if found is None and _have_words(reference):
        is_a_file = isinstance(output, str | PathLike)
        path, options = (
            (Path(output), ReadOptions()) if is_a_file else in_memory(output, name, ReadOptions())
        )
        unsplit = Corpus(tuple(replace(utterance, split=None) for utterance in reference))
        return read_prediction(path, unsplit, options).output
    if found is None:
        raise SlotgaugeError(f"{name}: the reference has no words, so give lists of tags.")
    has_same_words = [u.words for u in found] == [u.words for u in reference]
    if not has_same_words and _have_words(reference) and _have_words(found):
        passages = [passage_of(utterance, name) for utterance in found if utterance.text.strip()]
        return on_reference(reference, passages_about(reference, passages), name)[0]
    if len(found) != len(reference):
        raise SlotgaugeError(f"{name}: {len(found)} utterances, not {len(reference)}.")
    for number, (right, given) in enumerate(zip(reference, found, strict=True), start=1):
        if len(given.words) != len(right.words):
            counts = f"{len(given.words)} tags for {len(right.words)} words"
            raise SlotgaugeError(f"{name}: utterance {number} has {counts}.")
    return SystemOutput.of_labels(found)


def _have_words(utterances: Sequence[Utterance]) -> bool:
    return any(any(utterance.words) for utterance in utterances)
