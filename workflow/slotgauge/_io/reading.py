"""From files to a corpus."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from slotgauge._errors import SlotgaugeError, suggest
from slotgauge._io.decoding.entries import Entry
from slotgauge._io.decoding.identity import identified
from slotgauge._io.decoding.tidy import Tidier, utterances_of
from slotgauge._io.discovery.folders import Part, contents_of, rasa_domain
from slotgauge._io.discovery.recognising import READERS, recognised_format, unknown_format
from slotgauge._io.discovery.splits import split_named_by
from slotgauge._io.discovery.unsupported import refuse_text_format
from slotgauge._io.fields.label_keys import unread_keys
from slotgauge._io.formats.rasa.domain import unknown_labels
from slotgauge._io.options import AS_RECOGNISED, ReadOptions
from slotgauge._io.source import Source
from slotgauge._model.corpus import SPLITS, Corpus, Repair, Utterance, filed_as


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
        part = _read_file(path, options)
        if not part.utterances and split and not allow_empty:
            raise SlotgaugeError(f"{path}: the {split} split is empty. Check the file.")
        warnings += part.warnings
        if not part.utterances:
            warnings.append(f"{path} has no utterances. Check the file.")
        elif not any(utterance.spans for utterance in part.utterances):
            warnings.append(f"{path} has no spans.")
        repairs += part.repairs
        for u in part.utterances:
            if split and (u.split or own_split) not in (None, split):
                detail = f"{u.split or own_split}, read as {split}"
                repairs.append(Repair("split overruled", str(path), u.line, detail))
            utterances.append(filed_as(u, split=split) if split else u)
        formats.add(str(part.format))
        read_as += part.read_as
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


def _read_file(path: Path, options: ReadOptions) -> Corpus:
    if options.format and options.format not in READERS:
        raise SlotgaugeError(
            f"The format {options.format!r} is unknown. {suggest(options.format, READERS)}"
        )
    source = options.source(path)
    try:
        name = options.format or recognised_format(source)
        if name is None:
            raise unknown_format(source)
        entries = _without_values(source, READERS[name].read(source))
        utterances = tuple(filter(None, map(Tidier(source).tidied, utterances_of(source, entries))))
    except SlotgaugeError:
        if "data" in vars(source):  # the file could be opened
            refuse_text_format(source)
        raise
    _note_unused_labels(source)
    if options.places is not None:
        options.places[str(source.path)] = source.places or []
    repairs = tuple(sorted(source.repairs, key=lambda repair: repair.line))
    return Corpus(
        utterances,
        repairs,
        name,
        warnings=tuple(source.warnings),
        read_as=tuple(source.descriptions),
    )


def _note_unused_labels(source: Source) -> None:
    if source.parsed:
        source.fields_unread += unread_keys(source)
        named = {*source.keys.values(), *filter(None, [source.key])}
        if source.table_cells is None and (missing := named - source.keys_read):
            raise source.error(None, f"no record has the key {min(missing)!r}. Check --keys.")
    for unused in source.fields_unread:
        if unused.is_certain:
            source.repair(unused.line, "labels that were not used", str(unused))


def _without_values(source: Source, entries: Iterable[Entry]) -> Iterator[Entry]:
    for entry in entries:
        if not isinstance(entry, Utterance) and entry.values:
            problem = (
                f"the value {entry.values[0].text!r:.60} has no offsets, which a corpus needs."
            )
            raise source.error(entry.line, f"{problem} Give each span its start and end.")
        yield entry
