"""From files to a corpus."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from slotgauge._errors import SlotgaugeError, suggest
from slotgauge._io.containers.records import all_keys_read
from slotgauge._io.decoding.entries import UNNAMED_GROUP, FileRead
from slotgauge._io.decoding.identity import identified
from slotgauge._io.decoding.tidy import utterances_of
from slotgauge._io.decoding.values import with_values_kept, with_values_placed
from slotgauge._io.discovery.folders import Part, contents_of
from slotgauge._io.discovery.likeness import is_blank
from slotgauge._io.discovery.named_paths import parts_named
from slotgauge._io.discovery.rasa_projects import YAML, project_in, rasa_domain, training_files
from slotgauge._io.discovery.recognising import holds_records, recognised_format, unknown_format
from slotgauge._io.discovery.split_field import field_of_splits
from slotgauge._io.discovery.unsupported import refuse_text_format
from slotgauge._io.fields.paths import follow_paths
from slotgauge._io.fields.unread_keys import unread_keys
from slotgauge._io.formats.listing import FORMATS
from slotgauge._io.formats.rasa.domain import unknown_labels, unused_intents
from slotgauge._io.options import AS_RECOGNISED, ReadOptions
from slotgauge._io.source import Source
from slotgauge._model.corpus import SPLITS, Corpus, Repair, Utterance

OnRead = Callable[[FileRead], None]

NOT_READ = "file that was not read"
RASA_FORMATS = {"rasa", "rasa-markdown", "rasa-json"}
_MOST_FILES_NAMED = 20
_WORD_A_LINE = {"columns", "conllu", "table"}
_FEWEST_FILES_OF_DOCUMENTS = 10


def read(
    paths: Path | Sequence[Path],
    options: ReadOptions = AS_RECOGNISED,
    on_read: OnRead | None = None,
) -> Corpus:
    """Read files or folders as one corpus, whose splits their names may give."""
    return _read_parts(
        parts_named([paths] if isinstance(paths, Path) else paths), options, False, on_read
    )


def read_whole(paths: Sequence[Path], options: ReadOptions = AS_RECOGNISED) -> Corpus:
    """Read files as one corpus, whatever splits their names suggest."""
    return _read_parts([Part(path, None) for path in paths], options, False, None)


def read_splits(
    files: Mapping[str, Sequence[Path]],
    options: ReadOptions = AS_RECOGNISED,
    allow_empty: bool = False,
    on_read: OnRead | None = None,
) -> Corpus:
    """Read the files of each split. A file's role overrules any split that it names itself."""
    given = [Part(path, split) for split in SPLITS for path in files.get(split, [])]
    return _read_parts(given, options, allow_empty, on_read)


def read_file(path: Path, options: ReadOptions, split: str | None = None) -> FileRead:
    """`split` overrules any that the file names."""
    if options.format and options.format not in FORMATS:
        raise SlotgaugeError(
            f"The format {options.format!r} is unknown. {suggest(options.format, FORMATS)}"
        )
    given = Source.at(path, options)
    try:
        has_paths = follow_paths(given)
        format = options.format or recognised_format(given)
        if format is None:
            raise unknown_format(given)
        source = FORMATS[format].opened(given)
        as_given = list(FORMATS[format].reader.read(source))
        entries = with_values_placed(source, as_given)
        if has_paths:  # no editor follows one
            entries = [entry._replace(place=None) for entry in entries]
        utterances = with_values_kept(list(utterances_of(source, entries, split)), as_given)
    except SlotgaugeError:
        if "data" in vars(given.file):  # the file could be opened
            refuse_text_format(given.file)
        raise
    if split is None and (key := field_of_splits(source, format)):
        file = read_file(path, replace(options, keys=f"{options.keys or ''},split={key}"))
        file.source.describe(f"the splits are under {key!r}")
        return file
    _note_unused_labels(source, format)
    return FileRead(source, format, entries, utterances)


def repair_notes(repairs: Sequence[Repair]) -> list[str]:
    counts = Counter(repair.kind for repair in repairs if repair.kind != NOT_READ)
    first = {repair.kind: repair for repair in reversed(repairs)}
    return unread_notes(repairs) + [
        f"note: {kind} ({count}), first at {first[kind].file}:{first[kind].line}: "
        f"{first[kind].detail:.60}"
        for kind, count in counts.items()
    ]


def unread_notes(repairs: Sequence[Repair]) -> list[str]:
    files = [repair.file for repair in repairs if repair.kind == NOT_READ]
    more = ", and others that `check --json` lists" if len(files) > _MOST_FILES_NAMED else ""
    named = ", ".join(files[:_MOST_FILES_NAMED])
    return [f"note: {NOT_READ} ({len(files)}): {named}{more}"] if files else []


def _read_parts(
    given: Sequence[Part], options: ReadOptions, allow_empty: bool, on_read: OnRead | None
) -> Corpus:
    parts, repairs = _files_in(given)
    utterances: list[Utterance] = []
    formats, warnings, read_as = set[str](), list[str](), list[str]()
    without_examples: list[Part] = []
    for path, split, own_split in parts:
        if split and path.suffix in YAML and is_blank(path):
            without_examples.append(Part(path, split))
            continue
        file = read_file(path, options, split)
        if on_read:
            on_read(file)
        diagnostics, found = file.source.diagnostics, file.utterances
        warnings += diagnostics.warnings
        if not found and file.format in RASA_FORMATS:
            without_examples.append(Part(path, split))
        elif not found:
            warnings.append(_emptiness(path, split, allow_empty, diagnostics.repairs))
        elif not any(utterance.spans or utterance.intent for utterance in found):
            warnings.append(f"{path} has no spans.")
        repairs += sorted(diagnostics.repairs, key=lambda repair: repair.line)
        if split and own_split not in (None, split):
            detail = f"{own_split}, read as {split}"
            repairs += [Repair("split overruled", str(path), u.line, detail) for u in found]
        utterances += found
        formats.add(file.format)
        read_as += diagnostics.descriptions
    # A Rasa file may hold only synonyms or lookup tables, if another has its split's examples.
    for path, split in without_examples:
        if not any(split in (None, utterance.split) for utterance in utterances):
            warnings.append(_emptiness(path, split, allow_empty))
    if formats & RASA_FORMATS:
        warnings += _against_the_domain(given, {path for path, _, _ in parts}, utterances)
    most_in_a_split = max(Counter(split for _, split, _ in parts).values(), default=0)
    if formats <= _WORD_A_LINE and most_in_a_split >= _FEWEST_FILES_OF_DOCUMENTS:
        utterances = _with_files_as_documents(utterances)
    elif formats <= _WORD_A_LINE:
        utterances = _without_files_as_documents(utterances)
    return Corpus(
        identified(utterances),
        tuple(repairs),
        ", ".join(sorted(formats)),
        warnings=tuple(warnings),
        read_as=tuple(dict.fromkeys(read_as)),
    )


def _emptiness(
    path: Path, split: str | None, allow_empty: bool, repairs: Sequence[Repair] = ()
) -> str:
    if split and not allow_empty:
        left_out = Counter(repair.kind for repair in repairs if repair.kind.endswith("left out"))
        causes = "; ".join(f"{kind} ({count})" for kind, count in left_out.items())
        ending = (
            f": {causes}. Name only the other splits' files." if causes else ". Check the file."
        )
        raise SlotgaugeError(f"{path}: the {split} split is empty{ending}")
    return f"{path} has no utterances. Check the file."


def _against_the_domain(
    given: Sequence[Part], files: set[Path], utterances: Sequence[Utterance]
) -> list[str]:
    """An intent lacks examples only if all of the project's training files were read."""
    project = project_in([*(part.path for part in given), *sorted(files)])
    if project is None or not (domain := rasa_domain(project)):
        return []
    warnings = list(unknown_labels(domain, utterances))
    training = {file.resolve() for file in training_files(project)}
    if training and training <= {file.resolve() for file in files}:
        warnings += unused_intents(domain, [u for u in utterances if u.split in (None, "train")])
    return warnings


def _with_files_as_documents(utterances: list[Utterance]) -> list[Utterance]:
    """Many files of tagged words are a document each. Files with intents may go by intent."""
    if any(utterance.group or utterance.intent for utterance in utterances):
        return utterances
    return [replace(utterance, group=f"{UNNAMED_GROUP}file") for utterance in utterances]


def _without_files_as_documents(utterances: list[Utterance]) -> list[Utterance]:
    """Some tools put one -DOCSTART- at the top of every file, whatever it holds."""
    groups = {(u.origin and u.origin.file, u.group) for u in utterances}
    marks = [group.startswith(UNNAMED_GROUP) for _, group in groups if group]
    if marks and all(marks) and len(groups) == len({file for file, _ in groups}):
        return [replace(utterance, group=None) for utterance in utterances]
    return utterances


def _files_in(
    given: Sequence[Part],
) -> tuple[list[tuple[Path, str | None, str | None]], list[Repair]]:
    """Return each file with its split and the one that its folder gave it, sorted by split."""
    files, not_read = [], dict[Path, str]()
    for path, split in given:
        parts, unread = contents_of(path)
        files += [(part.path, split or part.split, part.split) for part in parts]
        not_read |= {other: other.relative_to(path).as_posix() for other in unread}
    uses = Counter((path.resolve(), split) for path, split, _ in files)
    if twice := next((path for (path, _), count in uses.items() if count > 1), None):
        raise SlotgaugeError(f"{twice} is given twice. Name it once.")
    read = {path for path, _ in uses}
    repairs = [
        Repair(NOT_READ, str(path), 1, name)
        for path, name in not_read.items()
        if path.resolve() not in read
    ]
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
