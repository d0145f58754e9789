"""Options that several commands share."""

from collections.abc import Callable, Sequence
from functools import wraps
from inspect import Parameter, Signature, signature
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Argument, Option

from slotgauge._errors import SlotgaugeError
from slotgauge._io.discovery.folders import files_read
from slotgauge._io.formats.listing import FORMATS
from slotgauge._io.options import AS_RECOGNISED, ReadOptions

_READING = "Reading"

CorpusFiles = Annotated[
    list[Path] | None, Argument(metavar="[PATH]...", help="A corpus's files or folders.")
]
Train = Annotated[list[Path] | None, Option(help="The training split. Repeat it to add files.")]
Dev = Annotated[list[Path] | None, Option(help="The development split, if there is one.")]
Test = Annotated[list[Path] | None, Option(help="The test split.")]
CorpusName = Annotated[str | None, Option(help="Which corpus, if the audit has several.")]
AllowNewLabels = Annotated[
    bool, Option("--allow-new-labels", help="Take slots and intents that the corpus lacks.")
]
SheetEncoding = Annotated[str, Option(help="The text encoding of a CSV sheet.")]
Cores = Annotated[
    int | None,
    Option("--cores", "-c", min=1, help="Cores to use. Default: all, or a Snakemake profile's."),
]
Unit = Annotated[
    Literal["group", "utterance"] | None,
    Option(help="What intervals take as independent. Default: groups, if there are any."),
]
AsJson = Annotated[bool, Option("--json", help="Print JSON and nothing else.")]
# Each option of reading, which is a field of `ReadOptions`, and its help.
_READING_OPTIONS = {
    "format": f"Overrule the recognised format: {', '.join(FORMATS)}.",
    "encoding": "The text encoding.",
    "labels": "Names for integer tags: a file, or O,B-x,I-x.",
    "columns": "The word's column and the tag's, as in 1,3. Layers of nested spans: 1,2+3.",
    "keys": "Name fields by role, as in text=body,labels=marks. The roles are text, words, "
    "labels, start, end, slot, intent, id, group and split.",
}
PredictionColumns = Annotated[
    str | None, Option(help="As --columns, for the predictions.", rich_help_panel=_READING)
]
PredictionKey = Annotated[
    str | None,
    Option(help="The JSON key or the header that holds the prediction.", rich_help_panel=_READING),
]
PredictionIntent = Annotated[
    str | None,
    Option(help="The key or header that holds the predicted intent.", rich_help_panel=_READING),
]


def reads_a_corpus(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the options of reading, which it receives together as `reading`."""

    @wraps(command)
    def with_options(**given: Any) -> None:
        reading = ReadOptions(**{name: given.pop(name) for name in _READING_OPTIONS})
        command(**given, reading=reading)

    own = signature(command).parameters
    added = [
        Parameter(
            name,
            Parameter.KEYWORD_ONLY,
            default=getattr(AS_RECOGNISED, name),
            annotation=Annotated[str | None, Option(help=text, rich_help_panel=_READING)],
        )
        for name, text in _READING_OPTIONS.items()
    ]
    parameters = [*(one for name, one in own.items() if name != "reading"), *added]
    vars(with_options)["__signature__"] = Signature(parameters)  # Typer takes the options from it
    return with_options


def is_an_audit(path: Path) -> bool:
    """One that did not finish has no manifest, but should still be told so."""
    return any((path / mark).exists() for mark in ("verdict.txt", "audit.yaml", ".written"))


def refuse_existing(path: Path, force: bool = False, inputs: Sequence[Path | None] = ()) -> None:
    """Even with `force`, an output never replaces one of the command's `inputs`."""
    files = [file for given in inputs if given for file in files_read(given) if file.exists()]
    if path.exists() and any(map(path.samefile, files)):
        raise SlotgaugeError(f"{path} is an input of this command. Name another file.")
    if (path.exists() or path.is_symlink()) and not force:
        raise SlotgaugeError(f"{path} is already there. Name another file, or remove it first.")
