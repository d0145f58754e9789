"""`score`: systems' outputs against the reference, and against each other."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from slotgauge._cli import options
from slotgauge._cli.score_text import one_system, several_systems
from slotgauge._errors import SlotgaugeError

if TYPE_CHECKING:
    from slotgauge._io.options import ReadOptions
    from slotgauge._io.outputs.choosing import Placed
    from slotgauge._model.corpus import Corpus, Utterance


def score(
    reference: Annotated[
        Path, Argument(help="The labelled corpus, or one file with both labels and predictions.")
    ],
    predicted: Annotated[
        list[str] | None,
        Argument(
            metavar="[[NAME=]FILE]...",
            help="Systems' outputs on the same text. Files of one NAME are runs of one system.",
        ),
    ] = None,
    train: Annotated[
        list[Path] | None, Option(help="The training split, for recall on seen and unseen values.")
    ] = None,
    as_json: options.AsJson = False,
    format: options.Format = None,
    encoding: options.Encoding = "utf-8",
    labels: options.Labels = None,
    columns: options.Columns = None,
    keys: options.Keys = None,
    prediction_columns: options.PredictionColumns = None,
    prediction_key: options.PredictionKey = None,
    prediction_intent: options.PredictionIntent = None,
) -> None:
    """Score spans as conlleval does, and intents. Explain the errors, or compare systems."""
    from slotgauge._io.options import ReadOptions
    from slotgauge._io.outputs.choosing import read_own_reference, read_prediction
    from slotgauge._io.outputs.plain_columns import plain_differences
    from slotgauge._io.reading import read
    from slotgauge._model.runs import Run
    from slotgauge._scoring.span_errors import SpanErrors

    for_reference = ReadOptions(format, encoding, labels, columns, keys=keys)
    for_prediction = ReadOptions(
        None, encoding, labels, prediction_columns, prediction_key, intent_key=prediction_intent
    )
    files = _files_by_system(predicted or [str(reference)])
    paths = [path for its_paths in files.values() for path in its_paths]
    has_options = any([train, format, labels, columns, keys, prediction_columns, prediction_key])
    is_one_pair = bool(predicted) and len(paths) == 1 and not has_options
    if is_one_pair and (plain := plain_differences(reference, paths[0], encoding)):
        _print(SpanErrors(plain).as_json(), one_system, as_json)
        return
    if predicted:
        corpus = read(reference, for_reference)
    else:
        for_prediction = replace(for_prediction, keys=keys)
        corpus = read_own_reference(reference, for_reference, for_prediction)
    if not corpus.utterances:
        raise SlotgaugeError(f"{reference} has no utterances, so there is nothing to score.")
    systems = {
        system: [read_prediction(path, corpus, for_prediction) for path in its_paths]
        for system, its_paths in files.items()
    }
    placed = [run for its_runs in systems.values() for run in its_runs]
    for note in dict.fromkeys(_notes(corpus, dict(zip(paths, placed, strict=True)))):
        print(note, file=sys.stderr)
    if len({len(run.reference) for run in placed}) > 1:
        raise SlotgaugeError(
            "Some outputs cover the whole corpus, and others its test split. Give the test split "
            "alone as the reference, or outputs that all cover the same."
        )
    from slotgauge._scoring.scorecard import comparison, scorecard  # these need pandas

    scored = placed[0].reference
    earlier = _earlier_splits(corpus, len(scored), train or (), for_reference)
    runs = {
        system: [Run(run.answers, intents=run.given.intents) for run in its_runs]
        for system, its_runs in systems.items()
    }
    if len(placed) == 1:
        [[run]] = runs.values()
        _print(scorecard(scored, run, earlier), one_system, as_json)
    else:
        _print(comparison(scored, runs, earlier), several_systems, as_json)


def _files_by_system(arguments: Sequence[str]) -> dict[str, list[Path]]:
    """A file with no name is a system of its own, and a path may have `=` in it."""
    files: dict[str, list[Path]] = {}
    for argument in arguments:
        name, _, path = argument.partition("=")
        if Path(argument).exists() or not (name and path):
            name = path = argument
        if Path(path).resolve() in [other.resolve() for other in files.get(name, [])]:
            raise SlotgaugeError(f"{argument} is given twice. Name it once.")
        files.setdefault(name, []).append(Path(path))
    return files


def _earlier_splits(
    corpus: "Corpus", scored: int, train: Sequence[Path], how: "ReadOptions"
) -> "dict[str, list[Utterance]]":
    """Return train and dev, from the reference if only its test split is scored."""
    from slotgauge._io.reading import read_splits

    if train:
        return {"train": read_splits({"train": train}, how).split("train")}
    splits = ("train", "dev") if scored < len(corpus.utterances) else ()
    return {split: corpus.split(split) for split in splits if corpus.split(split)}


def _notes(corpus: "Corpus", runs: Mapping[Path, "Placed"]) -> Iterator[str]:
    from slotgauge._io.reading import repair_notes

    yield from repair_notes(corpus.repairs)
    for path, run in runs.items():
        yield from repair_notes(run.repairs)
        if run.given.may_be_copied:
            yield (
                f"note: every intent in {path} is the reference's. If they were copied from it, "
                "their score means nothing."
            )
        elif run.given.intents is None and any(u.intent for u in run.reference):
            yield f"note: the reference has intents, but none were scored for {path}."
        has_spans = any(answer.spans or answer.strays for answer in run.answers)
        if run.given.intents and not has_spans and any(u.spans for u in run.reference):
            yield f"note: {path} has intents but no spans, so every span counts as missed."


def _print(found: dict[str, Any], as_text: Callable[[Any], Iterable[str]], as_json: bool) -> None:
    print(json.dumps(found, indent=2) if as_json else "\n".join(as_text(found)))
