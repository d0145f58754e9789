"""A folder of files that line up: `seq.in` (words), `seq.out` (tags) and perhaps `label`."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice
from pathlib import Path

from slotgauge._errors import SlotgaugeError
from slotgauge._io.containers.delimited import split_at_spaces
from slotgauge._io.containers.file import File
from slotgauge._io.decoding.entries import AnnotatedWords, Facts
from slotgauge._io.decoding.places import Cell, InCells, LabelCells
from slotgauge._io.decoding.schemes import TagRow, decode
from slotgauge._io.diagnostics import LabelField
from slotgauge._io.fields.names import names_a_prediction, names_something_else
from slotgauge._io.fields.unread_keys import is_a_string_of_tags
from slotgauge._io.limits import MAX_UTTERANCES
from slotgauge._io.source import Source

WORDS, TAGS, INTENTS = "seq.in", "seq.out", "label"


def recognises(source: Source) -> bool:
    path = source.path
    return path.name in (WORDS, TAGS) or (path / WORDS).is_file() or _is_tags_alone(source)


def opened(source: Source) -> Source:
    """The utterances' lines are those of the tags, so that file is their origin."""
    folder = source.path if source.path.is_dir() else source.path.parent
    return source.beside(folder / _file_of_tags(source, folder))


def read(source: Source) -> Iterator[AnnotatedWords]:
    words = source.file.beside(source.path.with_name(WORDS))
    lines = list(words.lines.filled())
    words.require_at_most(MAX_UTTERANCES, len(lines), "utterances")
    tag_lines = _one_for_each(source.file, len(lines), WORDS)
    intents = intents_in(words.beside(source.path.with_name(INTENTS)), len(lines), WORDS)
    rows = []
    for (_, text), (number, line), intent in zip(lines, tag_lines, intents, strict=True):
        tags, facts = split_at_spaces(line), Facts(intent.cells[0] if intent else None)
        place = InCells(partial(_label_cells, source.file, number, tags, intent))
        rows.append(TagRow(split_at_spaces(text), [tags], [number] * len(tags), facts, text, place))
    return decode(source, rows)


def intents_in(file: File, utterances: int, other_file: str) -> Sequence[Cell | None]:
    """Return each utterance's intent, from a file with one a line, if that file is there."""
    if not file.path.is_file():
        return [None] * utterances
    lines = _one_for_each(file, utterances, other_file)
    return [Cell(file, number, [line.strip()]) for number, line in lines]


def _label_cells(file: File, line: int, tags: list[str], intent: Cell | None) -> LabelCells:
    cells = [Cell(file, line, tags[: index + 1]) for index in range(len(tags))]
    return LabelCells([cells], [intent] if intent else [])


def _is_tags_alone(source: Source) -> bool:
    """Whether this is a system's own version of `seq.out`, beside the words."""
    is_beside_words = source.path.is_file() and source.path.with_name(WORDS).is_file()
    return source.options.is_prediction and is_beside_words and _starts_with_tags(source.file)


def _file_of_tags(source: Source, folder: Path) -> str:
    if not source.options.is_prediction:
        return source.key or TAGS
    if source.path.is_file() and source.path.name != WORDS:
        return source.path.name
    utterances = len(list(source.file.beside(folder / WORDS).lines.filled()))
    files = [source.file.beside(path) for path in sorted(folder.iterdir()) if path.is_file()]
    others = [file for file in files if file.path.name not in (WORDS, INTENTS)]
    fields = [field for file in others if (field := _as_field(file, utterances))]
    named = [field.name for field in fields if names_a_prediction(field.name)]
    chosen = source.key or (named[0] if named else TAGS)
    source.takes_labels_from(chosen)
    source.diagnostics.fields_unread += [field for field in fields if field.name != chosen]
    return chosen


def _as_field(file: File, utterances: int) -> LabelField | None:
    name = file.path.name
    try:
        lines_up = len(list(file.lines.filled())) == utterances
    except SlotgaugeError:  # a model or a picture is not text
        return None
    is_certain = names_a_prediction(name) or (lines_up and _starts_with_tags(file))
    if is_certain or (lines_up and not names_something_else(name)):
        return LabelField(name, 1, is_certain, key=name)
    return None


def _starts_with_tags(file: File) -> bool:
    return not file.data.startswith(b"PAR1") and all(
        is_a_string_of_tags(line) for _, line in islice(file.lines.filled(), 10)
    )


def _one_for_each(file: File, utterances: int, other_file: str) -> list[tuple[int, str]]:
    lines = list(file.lines.filled())
    if len(lines) != utterances:
        raise file.error(
            min(len(lines), utterances) + 1,
            f"{len(lines)} lines, but {other_file} has {utterances}. Give each utterance "
            "one line in each file, and remove any title.",
        )
    return lines
