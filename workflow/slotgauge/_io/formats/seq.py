"""A folder of files that line up: `seq.in` (words), `seq.out` (tags) and perhaps `label`."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from slotgauge._errors import SlotgaugeError
from slotgauge._io.decoding.entries import Facts
from slotgauge._io.decoding.places import Spot, Spots
from slotgauge._io.decoding.schemes import TagRow, decode
from slotgauge._io.fields.label_fields import LabelField, names_a_prediction, names_something_else
from slotgauge._io.fields.label_keys import is_a_string_of_tags
from slotgauge._io.limits import MAX_UTTERANCES
from slotgauge._io.source import Source, split_at_spaces
from slotgauge._model.corpus import Utterance

WORDS, TAGS, INTENTS = "seq.in", "seq.out", "label"


def recognises(source: Source) -> bool:
    path = source.path
    return path.name in (WORDS, TAGS) or (path / WORDS).is_file() or _is_tags_alone(source)


def read(source: Source) -> Iterator[Utterance]:
    folder = source.path if source.path.is_dir() else source.path.parent
    words = source.beside(folder / WORDS)
    lines = _filled(words)
    words.require_at_most(MAX_UTTERANCES, len(lines), "utterances")
    tags = source.beside(folder / _file_of_tags(source, folder, len(lines)))
    tag_lines = _one_for_each(tags, len(lines))
    labels = source.beside(folder / INTENTS)
    intents = intents_in(labels, len(lines), WORDS)
    rows = []
    for (_, text), (number, line), intent in zip(lines, tag_lines, intents, strict=True):
        its_tags = split_at_spaces(line)
        facts = Facts(intent.cells[0] if intent else None)
        spots = partial(_spots, tags, number, its_tags, intent)
        rows.append(
            TagRow(split_at_spaces(text), its_tags, [number] * len(its_tags), facts, text, spots)
        )
    # The utterances' lines are those of the tags, so that file is their origin.
    source.path = tags.path
    return decode(tags, rows)


def intents_in(file: Source, utterances: int, other_file: str) -> Sequence[Spot | None]:
    """Return each utterance's intent, from a file with one a line, if that file is there."""
    if not file.path.is_file():
        return [None] * utterances
    lines = _one_for_each(file, utterances, other_file)
    return [Spot(file, number, [line.strip()]) for number, line in lines]


def _spots(file: Source, line: int, tags: list[str], intent: Spot | None) -> Spots:
    spots = [Spot(file, line, tags[: index + 1]) for index in range(len(tags))]
    return Spots(spots, [intent] if intent else [])


def _is_tags_alone(source: Source) -> bool:
    """Whether this is a system's own version of `seq.out`, beside the words."""
    if not (
        source.is_prediction and source.path.is_file() and source.path.with_name(WORDS).is_file()
    ):
        return False
    return _starts_with_tags(source)


def _file_of_tags(source: Source, folder: Path, utterances: int) -> str:
    if source.path.is_file() and source.path.name != WORDS and source.is_prediction:
        return source.path.name
    if not source.is_prediction:
        return source.key or TAGS
    files = [source.beside(path) for path in sorted(folder.iterdir()) if path.is_file()]
    others = [file for file in files if file.path.name not in (WORDS, INTENTS)]
    fields = [field for file in others if (field := _as_field(file, utterances))]
    named = [field.name for field in fields if names_a_prediction(field.name)]
    chosen = source.key or (named[0] if named else TAGS)
    source.field_read = LabelField(chosen, 1, key=chosen)
    source.fields_unread += [field for field in fields if field.name != chosen]
    return chosen


def _as_field(file: Source, utterances: int) -> LabelField | None:
    name = file.path.name
    try:
        lines_up = len(_filled(file)) == utterances
    except SlotgaugeError:  # a model or a picture is not text
        return None
    is_certain = names_a_prediction(name) or (lines_up and _starts_with_tags(file))
    if is_certain or (lines_up and not names_something_else(name)):
        return LabelField(name, 1, is_certain, key=name)
    return None


def _starts_with_tags(file: Source) -> bool:
    return not file.data.startswith(b"PAR1") and all(
        is_a_string_of_tags(line) for _, line in _filled(file)[:10]
    )


def _one_for_each(file: Source, utterances: int, other_file: str = WORDS) -> list[tuple[int, str]]:
    lines = _filled(file)
    if len(lines) != utterances:
        raise file.error(
            min(len(lines), utterances) + 1,
            f"{len(lines)} lines, but {other_file} has {utterances}. Give each utterance "
            "one line in each file, and remove any title.",
        )
    return lines


def _filled(source: Source) -> list[tuple[int, str]]:
    return [(number, line) for number, line in source.lines if line.strip()]
