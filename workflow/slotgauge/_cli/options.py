"""Options that several commands share."""

from collections.abc import Callable, Sequence
from functools import wraps
from inspect import Parameter, Signature, signature
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Argument, Option

from slotgauge._api.arguments import is_an_audit as is_an_audit
from slotgauge._api.arguments import refuse_existing as refuse_existing
from slotgauge._errors import SlotgaugeError
from slotgauge._io.formats.listing import FORMATS
from slotgauge._io.options import AS_RECOGNISED, ReadOptions

_READING, _SCORING, _JUDGING = "Reading", "Scoring", "A judge of the suspects"

CorpusFiles = Annotated[
    list[Path] | None, Argument(metavar="[PATH]...", help="A corpus's files or folders.")
]
Train = Annotated[
    list[Path] | None, Option(metavar="PATH", help="The training split. Repeat it to add files.")
]
Dev = Annotated[
    list[Path] | None, Option(metavar="PATH", help="The development split, if there is one.")
]
Test = Annotated[list[Path] | None, Option(metavar="PATH", help="The test split.")]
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
    Option(
        help="What intervals take as independent. Default: groups, if there are any.",
        rich_help_panel=_SCORING,
    ),
]
Judge = Annotated[
    str | None,
    Option(
        metavar="URL",
        help="Send suspects to this OpenAI-compatible server. Its key: SLOTGAUGE_JUDGE_KEY.",
        rich_help_panel=_JUDGING,
    ),
]
JudgeModel = Annotated[
    str | None, Option(metavar="NAME", help="The model to ask there.", rich_help_panel=_JUDGING)
]
JudgeQuestions = Annotated[
    int | None, Option(min=1, help="The most to ask. Default: 200.", rich_help_panel=_JUDGING)
]
JudgeTimeout = Annotated[
    int | None,
    Option(min=1, help="Seconds to wait for a reply. Default: 120.", rich_help_panel=_JUDGING),
]
Guidelines = Annotated[
    Path | None,
    Option(metavar="FILE", help="Your rules for labelling, as text.", rich_help_panel=_JUDGING),
]
AsJson = Annotated[bool, Option("--json", help="Print JSON and nothing else.")]
By = Annotated[
    Literal["spans", "values"] | None,
    Option(
        help="What must match. Default: values, if a system gives no offsets.",
        rich_help_panel=_SCORING,
    ),
]
Distinct = Annotated[
    Literal["utterance", "document", "no"] | None,
    Option(
        help="Count a value once for each of these. Default: as the systems list values.",
        rich_help_panel=_SCORING,
    ),
]
Renames = Annotated[
    list[str] | None,
    Option(
        "--map",
        metavar="OLD=NEW",
        help="Give a system's slot or intent the reference's name. Repeat it for more.",
        rich_help_panel=_SCORING,
    ),
]
Ignore = Annotated[
    list[str] | None,
    Option(
        metavar="TYPE",
        help="Leave a slot out of the scores, on both sides. Repeat it for more.",
        rich_help_panel=_SCORING,
    ),
]
OutOfScope = Annotated[
    list[str] | None,
    Option(
        metavar="LABEL",
        help="An intent that means out of scope, beside the usual names. Repeat it for more.",
        rich_help_panel=_SCORING,
    ),
]
Threshold = Annotated[
    float | None,
    Option(
        metavar="T",
        help="Reject each answer whose confidence is under this, from 0 to 1.",
        rich_help_panel=_SCORING,
    ),
]
# Each option of reading, which is a field of `ReadOptions`, and its help.
_READING_OPTIONS = {
    "format": f"Overrule the recognised format: {', '.join(FORMATS)}.",
    "encoding": "The text encoding.",
    "labels": "Names for integer tags: a file, or O,B-x,I-x.",
    "columns": "The word's column and the tag's, as in 1,3. Layers of nested spans: 1,2+3.",
    "keys": "Name fields by role, as in text=body,labels=marks. The roles are text, words, "
    "labels, start, end, slot, intent, id, group, split and confidence.",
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


def renames_in(pairs: Sequence[str] | None) -> dict[str, str]:
    renames: dict[str, str] = {}
    for pair in pairs or ():
        old, _, new = (part.strip() for part in pair.partition("="))
        if not (old and new):
            raise SlotgaugeError(f"--map {pair}: write OLD=NEW.")
        if renames.setdefault(old, new) != new:
            raise SlotgaugeError(f"--map {pair}: {old} already becomes {renames[old]}. Keep one.")
    return renames
