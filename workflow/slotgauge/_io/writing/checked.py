"""Writing a corpus in a format that is read back the same."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest
from pathlib import Path

from slotgauge._errors import SlotgaugeError, suggest
from slotgauge._files import written_as_new
from slotgauge._io.decoding.schemes import SCHEMES
from slotgauge._io.formats.rasa.training_data import TrainingData
from slotgauge._io.reading import read
from slotgauge._io.writing.writers import OF_RAW_TEXT, WRITERS, write_rasa
from slotgauge._model.corpus import Utterance, unspaced, unspaced_spans
from slotgauge._model.spans import spans_of
from slotgauge._model.tasks import has_groups

# What each extension says that a file holds. Any other, such as .txt, says nothing.
_EXTENSIONS = {
    "columns": ".conll .iob .iob2 .bio .tsv",
    "jsonl": ".jsonl .ndjson .json",
    "parquet": ".parquet .pq",
    "rasa": ".yml .yaml",
    "CSV": ".csv",
    "a workbook": ".xlsx .xls .ods",
    "XML": ".xml .html .htm .grxml",
    "Markdown": ".md",
    "CoNLL-U": ".conllu .conllup",
    "brat": ".ann",
    "spaCy": ".spacy",
    "Arrow": ".arrow .feather",
    "an archive": ".zip .gz .bz2 .xz .zst .tar .tgz .7z",
    "another program's format": ".pkl .pickle .npy .npz .h5 .db .sqlite .toml .pdf .docx",
}
_NAMED_BY = {suffix: name for name, suffixes in _EXTENSIONS.items() for suffix in suffixes.split()}


def write(
    utterances: Sequence[Utterance],
    path: Path,
    format: str | None = None,
    scheme: str = "iob2",
    rasa: TrainingData | None = None,
) -> None:
    """Write a file, or refuse if the format would lose or change anything.

    `rasa` is the same utterances with all else that Rasa's format is to hold.
    """
    format = format_for(path, format)
    if scheme not in SCHEMES:
        raise SlotgaugeError(f"The scheme {scheme!r} cannot be written. {suggest(scheme, SCHEMES)}")
    what = format if format in OF_RAW_TEXT else f"{format} with {scheme} tags"
    with written_as_new(path) as scratch:
        draft = scratch.with_name("draft")  # it is read back by its contents, whatever its name
        try:
            if rasa and format == "rasa":
                write_rasa(draft, rasa)
            else:
                WRITERS[format](draft, [u.as_written() for u in utterances], scheme)
        except ValueError as error:
            raise SlotgaugeError(f"{path}: {error}. Choose another format or scheme.") from error
        _require_same([u.in_normal_form() for u in utterances], draft, format, f"{path}: {what}")
        draft.replace(scratch)


def format_for(path: Path, asked: str | None) -> str:
    if asked is not None and asked not in WRITERS:
        raise SlotgaugeError(f"The format {asked!r} cannot be written. {suggest(asked, WRITERS)}")
    named = _NAMED_BY.get(path.suffix.lower())
    if named is None:
        return asked or ("columns" if path.suffix else "seq")
    if named not in WRITERS:
        raise SlotgaugeError(
            f"{path}: {path.suffix} names {named}, which cannot be written. "
            "End the name in .conll, .jsonl, .yml or .parquet, or name a folder for seq."
        )
    if asked not in (None, named) and (asked, named) != ("spans", "jsonl"):
        raise SlotgaugeError(f"{path}: {path.suffix} names {named}, not {asked}. Rename the file.")
    return asked or named


def _require_same(utterances: Sequence[Utterance], draft: Path, format: str, what: str) -> None:
    remedy = "Write jsonl with iob2 tags, which can hold anything."
    try:
        found = list(read(draft).utterances)
    except SlotgaugeError as error:
        cause = str(error).removeprefix(f"{draft}:")
        raise SlotgaugeError(f"{what} could not be read back ({cause}) {remedy}") from error
    # A folder keeps the order within each split. Rasa gathers the examples of each intent.
    order = _by_intent if format == "rasa" else _split
    given, found = sorted(utterances, key=order), sorted(found, key=order)
    if len({*map(_split, given)}) > len({*map(_split, found)}):
        raise SlotgaugeError(f"{what} would lose the splits. Write one at a time, with --split.")
    essence = _by_character if format == "rasa" else _by_word  # Rasa's words are cut anew
    for one, other in zip_longest(given, found):
        if not (one and other and essence(one) == essence(other)):
            text = " ".join((one or other).words)
            if one and one.spans and essence(one) != essence(flattened(one)):
                raise SlotgaugeError(
                    f"{what} cannot hold the spans of {str(one)!r:.120}, which overlap, or "
                    "have a gap or a canonical value. Write jsonl, which can. To keep only what "
                    "tags can hold, give --flatten."
                )
            raise SlotgaugeError(f"{what} would change the utterance {text!r:.80}. {remedy}")
    if has_groups(given) and _grouping(given) != _grouping(found):
        raise SlotgaugeError(
            f"{what} would lose the corpus's documents or dialogues. {remedy} "
            "To do without them, give --drop-groups."
        )


def flattened(utterance: Utterance) -> Utterance:
    """Return it with only what one tag for each word can hold."""
    return replace(utterance, spans=spans_of(utterance.tags))


def _by_word(utterance: Utterance) -> object:
    return utterance.words, _by_character(utterance)


def _by_character(utterance: Utterance) -> object:
    """A value that only repeats its words is not kept by reading."""
    text = unspaced(utterance.text)
    spans = {
        (span, span.value if unspaced(span.value or "") != text[span.start : span.end] else None)
        for span in unspaced_spans([utterance])
    }
    return text, spans, utterance.intent, utterance.split


def _by_intent(utterance: Utterance) -> str:
    return repr((utterance.intent, unspaced(utterance.text), sorted(unspaced_spans([utterance]))))


def _split(utterance: Utterance) -> str:
    return utterance.split or ""


def _grouping(utterances: Sequence[Utterance]) -> list[int | None]:
    """Number the groups in order, since one that had no name may be given another."""
    numbers: dict[str, int] = {}
    return [numbers.setdefault(u.group, len(numbers)) if u.group else None for u in utterances]
