"""`score`: systems' outputs against the reference, and against each other."""

import json
import sys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from slotgauge._cli import options
from slotgauge._cli.score_text import one_system, several_systems
from slotgauge._errors import SlotgaugeError
from slotgauge._io.options import AS_RECOGNISED, ReadOptions
from slotgauge._io.reading import read, read_splits, repair_notes
from slotgauge._model.corpus import Corpus, Utterance

if TYPE_CHECKING:
    from slotgauge._io.outputs.choosing import PredictionFile


@options.reads_a_corpus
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
    unit: options.Unit = None,
    as_json: options.AsJson = False,
    prediction_columns: options.PredictionColumns = None,
    prediction_key: options.PredictionKey = None,
    prediction_intent: options.PredictionIntent = None,
    reading: ReadOptions = AS_RECOGNISED,
) -> None:
    """Score spans as conlleval does, and intents. Explain the errors, or compare systems."""
    from slotgauge._io.outputs.choosing import read_both, read_prediction
    from slotgauge._scoring.scorecard import scorecard

    for_prediction = reading.for_predictions(prediction_columns, prediction_key, prediction_intent)
    files = _files_by_system(predicted or [str(reference)])
    if predicted:
        corpus = read(reference, reading)
        if not corpus.utterances:
            raise SlotgaugeError(f"{reference} has no utterances, so there is nothing to score.")
        runs = {
            p: read_prediction(p, corpus, for_prediction) for its in files.values() for p in its
        }
    else:
        corpus, run = read_both(reference, reading, replace(for_prediction, keys=reading.keys))
        runs = {reference: run}
    for note in dict.fromkeys(_notes(corpus, runs)):
        print(note, file=sys.stderr)
    first, *others = runs.values()
    if any(len(other.reference) != len(first.reference) for other in others):
        raise SlotgaugeError(
            "Some outputs cover the whole corpus, and others its test split. Give the test split "
            "alone as the reference, or outputs that all cover the same."
        )
    earlier = _earlier_splits(corpus, len(first.reference), train or (), reading)
    if len(predicted or ()) <= 1:
        found = scorecard(first.reference, first.output, earlier)
        if unit:
            from slotgauge._scoring.comparison import intervals

            found |= intervals(first.reference, first.output, unit)
        lines = one_system(found)
    else:
        from slotgauge._scoring.comparison import compare  # it needs SciPy, which is slow to import

        systems = {system: [runs[path].output for path in its] for system, its in files.items()}
        found = compare(first.reference, systems, earlier, unit)
        lines = several_systems(found)
    print(json.dumps(found, indent=2) if as_json else "\n".join(lines))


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
    corpus: Corpus, scored: int, train: Sequence[Path], reading: ReadOptions
) -> dict[str, list[Utterance]]:
    """Return train and dev, from the reference if only its test split is scored."""

    if train:
        return {"train": read_splits({"train": train}, reading).split("train")}
    splits = ("train", "dev") if scored < len(corpus.utterances) else ()
    return {split: corpus.split(split) for split in splits if corpus.split(split)}


def _notes(corpus: Corpus, runs: Mapping[Path, "PredictionFile"]) -> Iterator[str]:

    yield from repair_notes(corpus.repairs)
    for path, run in runs.items():
        yield from repair_notes(run.repairs)
        if run.intents_may_be_copied:
            yield (
                f"note: every intent in {path} is the reference's. If they were copied from it, "
                "their score means nothing."
            )
        elif run.output.intents is None and any(u.intent for u in run.reference):
            yield f"note: the reference has intents, but none were scored for {path}."
        if run.output.has_intents_alone and any(u.spans for u in run.reference):
            yield f"note: {path} has intents but no spans, so every span counts as missed."
