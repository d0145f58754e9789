"""`score`: systems' outputs against the reference, and against each other."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from slotgauge._api.arguments import as_keywords
from slotgauge._cli import options
from slotgauge._cli.printing import show, tell
from slotgauge._errors import SlotgaugeError
from slotgauge._io.options import AS_RECOGNISED, ReadOptions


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
    errors: Annotated[
        Path | None,
        Option(metavar="FILE", help="List every error in a new .csv, .tsv or .jsonl file."),
    ] = None,
    unit: options.Unit = None,
    as_json: options.AsJson = False,
    by: options.By = None,
    distinct: options.Distinct = None,
    renames: options.Renames = None,
    ignore: options.Ignore = None,
    out_of_scope: options.OutOfScope = None,
    threshold: options.Threshold = None,
    prediction_columns: options.PredictionColumns = None,
    prediction_key: options.PredictionKey = None,
    prediction_intent: options.PredictionIntent = None,
    reading: ReadOptions = AS_RECOGNISED,
) -> None:
    """Score spans as conlleval does, or values, and intents. Explain errors, or compare systems."""
    from slotgauge._api import scoring
    from slotgauge._api.result import Result
    from slotgauge._api.score_results import doubts
    from slotgauge._cli.score_text import one_system, several_systems

    given: dict[str, Any] = as_keywords(reading) | {
        **{"train": train or None, "errors": errors, "unit": unit},
        **{"by": by, "distinct": distinct, "map": options.renames_in(renames), "ignore": ignore},
        **{"out_of_scope": out_of_scope, "threshold": threshold},
        "prediction_columns": prediction_columns,
        "prediction_key": prediction_key,
        "prediction_intent": prediction_intent,
    }
    files = _files_by_system(predicted or ())
    if len(predicted or ()) > 1:
        found: Result = scoring.compare(reference, files, **given)
        lines = several_systems(found)
    else:
        found = scoring.score(reference, *(only for [only] in files.values()), **given)
        lines = one_system(found)
    tell(doubts(found) if as_json else ())
    show(found, as_json, lines)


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
