"""A corpus's files, divided among splits."""

import io
import shutil
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from slotgauge._errors import SlotgaugeError
from slotgauge._io.containers.arrow import is_parquet
from slotgauge._io.containers.json_records import has_records
from slotgauge._io.decoding.entries import FileRead
from slotgauge._io.discovery.recognising import recognised_format
from slotgauge._io.dividing import in_lines, in_rasa
from slotgauge._io.dividing.in_json import JsonFile
from slotgauge._io.fields.roles import keys_for
from slotgauge._io.formats.rasa import training_data as rasa
from slotgauge._io.options import ReadOptions
from slotgauge._io.reading import read, read_file
from slotgauge._io.source import Source
from slotgauge._io.split_names import split_named_by
from slotgauge._io.writing.checked import write
from slotgauge._io.writing.left_out import facts_left_out, fields_left_out, files_left_out
from slotgauge._io.writing.originals import for_rasa, originals
from slotgauge._model.corpus import SPLITS, Corpus, Utterance

Divider = Callable[[Sequence[int], str], bytes]  # from a file's utterances to keep, and their split

# Each format that can be written, and those that it may stand in for.
_ALIKE = {
    "seq": ("seq",),
    "columns": ("columns", "table", "bos-eos", "conllu", "tagged-lines", "webanno"),
    "rasa": rasa.FORMATS,
}
_SUFFIXES = {"seq": "", "columns": ".conll", "rasa": ".yml", "jsonl": ".jsonl"}


def write_splits(
    given: Sequence[Path],
    corpus: Corpus,
    splits: Sequence[str | None],
    options: ReadOptions,
    folder: Path,
) -> list[str]:
    """Fill an empty folder from the files that were `given`. Return notes on what it lacks."""
    parts = {
        name: [u for u, s in zip(corpus.utterances, splits, strict=True) if s == name]
        for name in SPLITS
    }
    parts = {name: part for name, part in parts.items() if part}
    reads = originals(given, options)
    empty = [r for r in reads if not r.utterances]
    for_training = [r.source.path for r in empty if r.format in rasa.FORMATS]
    notes = list(files_left_out(given, {r.source.path for r in empty} - {*for_training}))
    with suppress(SlotgaugeError):
        _write_own_records(corpus, splits, reads, for_training, options, folder)
        written = read(folder, options)
        names_old_splits = any(repair.kind == "split overruled" for repair in written.repairs)
        is_whole = all(_compared(written.split(name)) == _compared(parts[name]) for name in parts)
        if is_whole and not names_old_splits:
            return notes
    format = _write_anew(parts, reads, folder)
    if format != corpus.format:
        name = {"jsonl": "JSON Lines", "rasa": "Rasa's YAML"}.get(format, format)
        notes.append(f"Its own format could not hold the splits as they are, so they are {name}.")
    return [*notes, *fields_left_out(reads, format), *facts_left_out(corpus.utterances, format)]


def _write_anew(parts: dict[str, list[Utterance]], reads: Sequence[FileRead], folder: Path) -> str:
    """Return the format that was written: one like the corpus's own, or else JSON Lines."""

    def write_all(format: str) -> str:
        shutil.rmtree(folder)
        folder.mkdir()
        for name, part in parts.items():
            data = for_rasa(part, reads) if format == "rasa" else None
            path = folder / f"{name}{_SUFFIXES[format]}"
            write([replace(u, split=None) for u in part], path, format, rasa=data)
        return format

    for format, alike in _ALIKE.items():
        if all(read.format in alike for read in reads):
            with suppress(SlotgaugeError):
                return write_all(format)
    return write_all("jsonl")


def _compared(utterances: Sequence[Utterance]) -> list[object]:
    """Groups are numbered, since one that had no name may be given another."""
    numbers: dict[str | None, int] = {}
    in_order = sorted(utterances, key=lambda u: (u.words, sorted(u.spans), u.intent or ""))
    return [
        (u.words, {*u.spans}, u.intent, numbers.setdefault(u.group, len(numbers))) for u in in_order
    ]


def _write_own_records(
    corpus: Corpus,
    splits: Sequence[str | None],
    reads: Sequence[FileRead],
    for_training: Sequence[Path],
    options: ReadOptions,
    folder: Path,
) -> None:
    """`for_training` are Rasa's files that hold only synonyms, regexes or lookup tables."""
    by_file: dict[str, list[int]] = defaultdict(list)
    for index, utterance in enumerate(corpus.utterances):
        by_file[utterance.origin.file if utterance.origin else ""].append(index)
    by_file |= {str(path): [] for path in for_training}
    stems = [Path(file).stem for file in by_file]
    # A file's own name may be another's too, or say that it is of some other split.
    if len(set(stems)) < len(stems) or any(split_named_by(Path(file)) for file in by_file):
        stems = [f"part-{number}" for number in range(1, len(stems) + 1)]
    split_keys = {str(read.source.path): read.source.keys.get("split") for read in reads}
    for stem, (file, indices) in zip(stems, by_file.items(), strict=True):
        source = Source.at(Path(file), options).naming(split=split_keys.get(file))
        divider = _divider(source, options, [corpus.utterances[index] for index in indices])
        its_splits = {splits[index] for index in indices} & {*SPLITS}
        if "train" not in its_splits and _has_more_for_training(source, options):
            its_splits.add("train")
        for split in its_splits:
            numbers = [n for n, index in enumerate(indices) if splits[index] == split]
            name = f"{split}/{stem}" if len(by_file) > 1 else split
            path = folder / f"{name}{source.path.suffix}"
            path.parent.mkdir(exist_ok=True)
            path.write_bytes(divider(numbers, str(split)))
            _copy_companions(source.path, path)


def _has_more_for_training(source: Source, options: ReadOptions) -> bool:
    file = read_file(source.path, options)
    if file.format not in rasa.FORMATS:
        return False
    data = rasa.training_data(file)
    return bool(data.word_lists or data.sections or not data.examples)


def _divider(source: Source, options: ReadOptions, utterances: Sequence[Utterance]) -> Divider:
    format = options.format or recognised_format(source)
    if format == "brat" or not utterances:
        return lambda numbers, split: source.file.data
    if format in ("seq", "spacy"):
        raise source.error(None, "its records cannot be copied.")
    if is_parquet(source.file):
        return partial(_part_of_parquet, source, utterances)
    if format in in_rasa.FORMATS:
        return partial(in_rasa.part_of_rasa, source, format, utterances)
    for formats, part_of in (
        (in_lines.BLOCK_FORMATS, in_lines.part_of_blocks),
        (in_lines.ROW_FORMATS, in_lines.part_of_rows),
    ):
        if format in formats:
            return partial(part_of, source, utterances)
    if not has_records(source.file):
        raise source.error(None, "its records cannot be copied.")
    return JsonFile(
        source,
        lambda data: read(source.path, replace(options, contents={source.path: data})).utterances,
    ).part


def _part_of_parquet(
    source: Source, utterances: Sequence[Utterance], numbers: Sequence[int], split: str
) -> bytes:
    import pyarrow.parquet  # slow to import, and most files are text

    table, output = pyarrow.parquet.read_table(pyarrow.BufferReader(source.file.data)), io.BytesIO()
    table = table.take(sorted({utterances[number].line - 1 for number in numbers}))
    for key in {*keys_for(source, "split", table.column_names)} & {*table.column_names}:
        table = table.set_column(table.column_names.index(key), key, [[split] * len(table)])
    pyarrow.parquet.write_table(table, output)
    return output.getvalue()


def _copy_companions(original: Path, copy: Path) -> None:
    if (names := original.with_name("label.json")).is_file():
        shutil.copyfile(names, copy.with_name(names.name))
    if original.suffix == ".ann":
        shutil.copyfile(original.with_suffix(".txt"), copy.with_suffix(".txt"))
