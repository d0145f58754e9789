"""From files to a corpus."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from slotgauge._errors import SlotgaugeError, suggest
from slotgauge._io.containers.records import all_keys_read
from slotgauge._io.decoding.entries import AnnotatedText, Entry, FileRead
from slotgauge._io.decoding.identity import identified
from slotgauge._io.decoding.tidy import utterances_of
from slotgauge._io.discovery.folders import Part, contents_of, rasa_domain
from slotgauge._io.discovery.recognising import holds_records, recognised_format, unknown_format
from slotgauge._io.discovery.unsupported import refuse_text_format
from slotgauge._io.fields.unread_keys import unread_keys
from slotgauge._io.formats.listing import FORMATS
from slotgauge._io.formats.rasa.domain import unknown_labels
from slotgauge._io.options import AS_RECOGNISED, ReadOptions
from slotgauge._io.source import Source
from slotgauge._io.split_names import split_named_by
from slotgauge._model.corpus import SPLITS, Corpus, Repair, Utterance


def read(paths: Path | Sequence[Path], options: ReadOptions = AS_RECOGNISED) -> Corpus:
    """Read files or folders as one corpus. If each is named after a split, they are its splits."""
    paths = [paths] if isinstance(paths, Path) else paths
    splits = [split_named_by(path) for path in paths]
    if None in splits or len(set(splits)) < 2:
        splits = [None] * len(paths)
    return _read_parts([Part(*pair) for pair in zip(paths, splits, strict=True)], options, False)


def read_whole(paths: Sequence[Path], options: ReadOptions = AS_RECOGNISED) -> Corpus:
    """Read files as one corpus, whatever splits their names suggest."""
    return _read_parts([Part(path, None) for path in paths], options, False)


def read_splits(
    files: Mapping[str, Sequence[Path]],
    options: ReadOptions = AS_RECOGNISED,
    allow_empty: bool = False,
) -> Corpus:
    """Read the files of each split. A file's role overrules any split that it names itself."""
    given = [Part(path, split) for split in SPLITS for path in files.get(split, [])]
    return _read_parts(given, options, allow_empty)


def read_file(path: Path, options: ReadOptions, split: str | None = None) -> FileRead:
    """`split` overrules any that the file names."""
    if options.format and options.format not in FORMATS:
        raise SlotgaugeError(
            f"The format {options.format!r} is unknown. {suggest(options.format, FORMATS)}"
        )
    given = Source.at(path, options)
    try:
        format = options.format or recognised_format(given)
        if format is None:
            raise unknown_format(given)
        source = FORMATS[format].opened(given)
        entries = list(FORMATS[format].reader.read(source))
        _require_offsets(source, entries)
        utterances = list(utterances_of(source, entries, split))
    except SlotgaugeError:
        if "data" in vars(given.file):  # the file could be opened
            refuse_text_format(given.file)
        raise
    _note_unused_labels(source, format)
    return FileRead(source, format, entries, utterances)


def repair_notes(repairs: Sequence[Repair]) -> list[str]:
    counts = Counter(repair.kind for repair in repairs)
    first = {repair.kind: repair for repair in reversed(repairs)}
    return [
        f"note: {kind} ({count}), first at {first[kind].file}:{first[kind].line}: "
        f"{first[kind].detail:.60}"
        for kind, count in counts.items()
    ]


def _read_parts(given: Sequence[Part], options: ReadOptions, allow_empty: bool) -> Corpus:
    parts, repairs = _files_in(given)
    utterances: list[Utterance] = []
    formats, warnings, read_as = set[str](), list[str](), list[str]()
    for path, split, own_split in parts:
        file = read_file(path, options, split)
        diagnostics, found = file.source.diagnostics, file.utterances
        if not found and split and not allow_empty:
            raise SlotgaugeError(f"{path}: the {split} split is empty. Check the file.")
        warnings += diagnostics.warnings
        if not found:
            warnings.append(f"{path} has no utterances. Check the file.")
        elif not any(utterance.spans for utterance in found):
            warnings.append(f"{path} has no spans.")
        repairs += sorted(diagnostics.repairs, key=lambda repair: repair.line)
        if split and own_split not in (None, split):
            detail = f"{own_split}, read as {split}"
            repairs += [Repair("split overruled", str(path), u.line, detail) for u in found]
        utterances += found
        formats.add(file.format)
        read_as += diagnostics.descriptions
    if formats & {"rasa", "rasa-markdown"} and (domain := rasa_domain(given[0].path)):
        warnings += unknown_labels(domain, utterances)
    return Corpus(
        identified(utterances),
        tuple(repairs),
        ", ".join(sorted(formats)),
        warnings=tuple(warnings),
        read_as=tuple(dict.fromkeys(read_as)),
    )


def _files_in(
    given: Sequence[Part],
) -> tuple[list[tuple[Path, str | None, str | None]], list[Repair]]:
    """Return each file with its split and the one that its folder gave it, sorted by split."""
    files, repairs = [], []
    for path, split in given:
        parts, unread = contents_of(path)
        files += [(part.path, split or part.split, part.split) for part in parts]
        repairs += [Repair("file that was not read", str(other), 1, other.name) for other in unread]
    uses = Counter((path.resolve(), split) for path, split, _ in files)
    if twice := next((path for (path, _), count in uses.items() if count > 1), None):
        raise SlotgaugeError(f"{twice} is given twice. Name it once.")
    return sorted(files, key=lambda file: SPLITS.index(file[1]) if file[1] else 0), repairs


def _note_unused_labels(source: Source, format: str) -> None:
    unread = source.diagnostics.fields_unread
    if holds_records(source, format) and source.records:
        unread += unread_keys(source)
        named = {part for key in source.keys.values() for part in key.split("+")}
        if named and source.rows is None and (missing := named - {*all_keys_read(source.records)}):
            raise source.error(None, f"no record has the key {min(missing)!r}. Check --keys.")
    for field in unread:
        if field.is_certain:
            source.repair(field.line, "labels that were not used", str(field))


def _require_offsets(source: Source, entries: Iterable[Entry]) -> None:
    for entry in entries:
        if isinstance(entry, AnnotatedText) and entry.values:
            problem = (
                f"the value {entry.values[0].text!r:.60} has no offsets, which a corpus needs."
            )
            raise source.error(entry.line, f"{problem} Give each span its start and end.")
