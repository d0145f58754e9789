"""Reading a system's file into passages: as a corpus of some format, or as rows of answers."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from statistics import mode
from typing import Any, NamedTuple

from slotgauge._errors import SlotgaugeError
from slotgauge._io.containers.json_records import has_records
from slotgauge._io.containers.records import all_keys_read
from slotgauge._io.decoding.places import InRecord
from slotgauge._io.decoding.schemes import is_plainly_a_tag
from slotgauge._io.diagnostics import Diagnostics, LabelField
from slotgauge._io.discovery.folders import contents_of
from slotgauge._io.discovery.recognising import holds_records, recognised_format, unknown_format
from slotgauge._io.discovery.unsupported import refuse_binary_format
from slotgauge._io.fields.names import names_a_prediction
from slotgauge._io.fields.roles import keys_for
from slotgauge._io.fields.span_shapes import offsets_of, usual_slot_keys
from slotgauge._io.fields.unread_keys import (
    key_named_as_prediction,
    keys_that_hold_labels,
    unread_keys,
)
from slotgauge._io.formats.listing import FORMATS
from slotgauge._io.options import ReadOptions
from slotgauge._io.outputs.answer_keys import may_name_an_answer
from slotgauge._io.outputs.answered import UNREADABLE, passages_in, tags_in
from slotgauge._io.outputs.intent_columns import rows_of_probabilities
from slotgauge._io.outputs.intent_fields import known_intents
from slotgauge._io.outputs.passages import Passage, passages_of
from slotgauge._io.outputs.platform_logs import lists_entities, path_of_responses, rows_of_responses
from slotgauge._io.outputs.row_containers import without_broken_lines
from slotgauge._io.outputs.rows import Rows, reports_an_error, rows_in, rows_of_folder
from slotgauge._io.outputs.stretches import own_id
from slotgauge._io.source import Source
from slotgauge._io.split_names import split_named_by
from slotgauge._model.corpus import (
    SPLITS,
    Corpus,
    Repair,
    slots_in,
)

_TEXT_SUFFIXES = {".txt", ".tsv", ".csv", ".conll", ".jsonl"}
_SUFFIXES_OF_ANSWERS = {".html", ".htm", ".xml", ".md", ".txt", ".json", ".out"}
# Records of any other format keep their labels in a place of its own.
_FORMATS_WITH_ANSWERS = {
    None,
    "doccano",
    "markup",
    "token-lists",
    "word-spans",
    "values",
    "conversations",
}


class PassagesRead(NamedTuple):
    passages: list[Passage]
    repairs: list[Repair]
    field_read: LabelField | None
    fields_unread: list[LabelField]
    has_answered_intents: bool = False  # as tool calls have
    has_place_for_spans: bool = True


def read_passages(path: Path, options: ReadOptions, corpus: Corpus) -> PassagesRead:
    """The corpus gives its texts to rows that have none.

    Its slots only help to tell which unread fields hold labels, for which the file may be refused.
    """
    slots = frozenset(slots_in(corpus.utterances))
    source = Source.at(path, replace(options, is_prediction=True, reference_slots=slots))
    if path.is_dir() and not (path / "seq.in").is_file():
        if files := _files_of_answers(source, corpus):
            return _as_answers(rows_of_folder(source, files), corpus)
        return _read_folder(path, options, corpus)
    if path.is_dir() or _is_binary(source) or path.with_name("seq.in").is_file():
        return _as_a_corpus(source)
    source = without_broken_lines(source)
    rows = rows_in(source, corpus.utterances)
    if rows is None or _has_a_format_of_its_own(rows):
        return _as_a_corpus(source)
    if not _has_labels_as_a_corpus_does(rows):
        return _as_answers(rows, corpus)
    if names_a_prediction(rows.key or ""):
        source = source.naming(labels=rows.key)
    mended = list(source.diagnostics.repairs)
    try:
        return _with_failures(_as_a_corpus(source), rows)
    except SlotgaugeError as error:
        # What a corpus may not have, such as a wrong offset, is only one row's fault in an output.
        afresh = replace(rows.source, diagnostics=Diagnostics(mended))
        found = _as_answers(rows._replace(source=afresh), corpus)
        if 2 * sum(bool(passage.failure) for passage in found.passages) > len(found.passages):
            raise error from None
        return found


def read_responses(
    path: Path, options: ReadOptions, corpus: Corpus, asked: str | None
) -> PassagesRead | None:
    """Return the intents of a platform's responses, or of a column of probabilities for each.

    Return None for any other file, and for responses whose entities can be read and scored.
    """
    source = Source.at(path, replace(options, is_prediction=True))
    if path.is_dir() or _is_binary(source):
        return None
    source = without_broken_lines(source)
    has_slots, rows = bool(slots_in(corpus.utterances)), None
    if (at := path_of_responses(source, asked)) is not None:
        if has_slots and lists_entities(source, at):
            with suppress(SlotgaugeError):
                read_passages(path, options, corpus)
                return None
        rows = rows_of_responses(source, at)
    elif not (has_slots or options.intent_key):
        rows = rows_of_probabilities(source, known_intents(corpus.utterances))
    return rows and _as_answers(rows, corpus)._replace(has_place_for_spans=False)


def _with_failures(found: PassagesRead, rows: Rows) -> PassagesRead:
    if unanswered := {id(row.record) for row in rows.rows if row.answer is None}:
        for number, passage in enumerate(found.passages):
            place = passage.entry.place
            if isinstance(place, InRecord) and id(place.record) in unanswered:
                found.passages[number] = passage._replace(failure=(UNREADABLE, "it is null"))
    return found


def _with_its_error(passage: Passage) -> Passage:
    """An empty answer beside an error is a failure, and not a rejection."""
    is_empty = not (passage.failure or passage.intent or passage.slots)
    if is_empty and passage.record and reports_an_error(passage.record):
        return passage._replace(failure=(UNREADABLE, "it reports an error"))
    return passage


def _as_a_corpus(source: Source) -> PassagesRead:
    source, format = _recognised(source)
    source = FORMATS[format].opened(source)
    passages = list(map(_with_its_error, passages_of(source, FORMATS[format].reader.read(source))))
    found = source.diagnostics
    if holds_records(source, format):
        found.fields_unread += unread_keys(source)
    _require_key_was_read(source, format)
    read = found.field_read
    has_spans = not (holds_records(source, format) and read and not read.key)
    return PassagesRead(passages, found.repairs, read, found.fields_unread, False, has_spans)


def _as_answers(found: Rows, corpus: Corpus) -> PassagesRead:
    source = found.source
    passages, has_intents = passages_in(found, corpus)
    passages = list(map(_with_its_error, passages))
    field, unread = found.key and LabelField(found.key, 1, key=found.key), []
    if found.key and source.rows:
        roles = ("text", "words", "id")
        for record in source.records:
            taken = [found.key, *(k for role in roles for k in keys_for(source, role, record))]
            record.keys_read = tuple(key for key in record.keys_read if key != found.key)
            record.pass_over(*taken, *(re.split(r"[.\[]", key)[0] for key in taken))
        unread = [
            one._replace(is_certain=True)
            if may_name_an_answer(one.name) and not names_a_prediction(found.key)
            else one
            for one in unread_keys(source)
        ]
    repairs = source.diagnostics.repairs
    return PassagesRead(passages, repairs, field or None, unread, has_intents, found.has_answers)


def _has_a_format_of_its_own(found: Rows) -> bool:
    source = found.source
    if source.rows is None or not has_records(source.file):
        return False
    try:
        named = replace(source, rows=None, diagnostics=Diagnostics()).naming(labels=found.key)
        format = recognised_format(named)
    except SlotgaugeError:
        return False
    # Flair's spans have a list of `labels`, as Label Studio's do.
    spans = _spans_with_offsets(source, [row.answer for row in found.rows])
    is_flairs = format == "label-studio" and "start_pos" in next(spans, {})
    return format not in _FORMATS_WITH_ANSWERS and not is_flairs


def _has_labels_as_a_corpus_does(found: Rows) -> bool:
    """Whether the rows have their texts, and tags or whole spans with offsets, or no label."""
    source, answers = found.source, [row.answer for row in found.rows if row.answer]
    has_plain_key = found.key in source.first_record if source.rows else False
    if not (has_plain_key and all(row.text is not None for row in found.rows)):
        return False
    if all(isinstance(answer, str) and answer.upper().startswith("[IN:") for answer in answers):
        return True
    if 2 * sum(map(bool, map(tags_in, answers))) > len(answers):
        return True
    spans = [span for answer in answers for span in _spans_with_offsets(source, answer)]
    return bool(spans) and not any(map(_is_a_piece, spans))


def _spans_with_offsets(source: Source, value: Any) -> Iterator[Any]:
    match value:
        case [int(), int(), str() | int()]:
            yield value
        case dict() if offsets_of(source, value):
            yield value
        case list() | dict():
            for item in value.values() if isinstance(value, dict) else value:
                yield from _spans_with_offsets(source, item)


def _is_a_piece(span: Any) -> bool:
    """A pipeline numbers its pieces, or tags them."""
    is_a_list = isinstance(span, list)
    slots = span[2:] if is_a_list else [span[key] for key in usual_slot_keys(tuple(span))]
    return (not is_a_list and span.keys() >= {"index", "word"}) or any(
        isinstance(slot, str) and (is_plainly_a_tag(slot) or slot.startswith("LABEL_"))
        for slot in slots
    )


def _files_of_answers(source: Source, corpus: Corpus) -> list[Path]:
    """Return a folder's files, if each is an answer named after a file or an id of the corpus."""
    files = [path for path in sorted(source.path.glob("[!.]*")) if path.is_file()]
    suffixes = [path.suffix for path in files]
    if not files or ".ann" in suffixes or (suffix := mode(suffixes)) not in _SUFFIXES_OF_ANSWERS:
        return []
    files = [path for path in files if path.suffix == suffix]
    names = {Path(u.origin.file).stem for u in corpus.utterances if u.origin}
    names |= {name for u in corpus.utterances for name in (own_id(u), u.group) if name}
    is_named = [path.stem in names or path.stem.isdecimal() for path in files]
    if 2 * sum(is_named) <= len(files) or any(split_named_by(path) for path in files):
        return []
    if suffix in (".txt", ".json", ".out"):
        with suppress(SlotgaugeError):
            first = _as_a_corpus(Source.at(files[0], source.options)).passages
            if any(passage.entry.place for passage in first):
                return []
    return files


def _recognised(source: Source) -> tuple[Source, str]:
    """Return the format. For records, also settle which key holds the prediction."""
    if not source.path.is_dir() and not _is_binary(source) and has_records(source.file):
        source = source.naming(labels=source.key or key_named_as_prediction(source))
        if not source.key and recognised_format(source) is None:
            blind = replace(source, options=replace(source.options, reference_slots=frozenset()))
            source = source.naming(labels=next(iter(keys_that_hold_labels(blind)), None))
        if "intent" in source.keys and _has_intents_alone(source):
            return source.naming(labels=None), "doccano"
    if (format := recognised_format(source)) is not None:
        return source, format
    if source.key and not any(source.key in record for record in source.records):
        raise source.error(None, f"no record has the key {source.key!r} beside its text.")
    raise unknown_format(source)


def _has_intents_alone(source: Source) -> bool:
    if source.key:
        value = source.first_record.get(source.key)
        is_a_whole_answer = isinstance(value, dict) and "intent" in value
        return source.key == source.keys["intent"] and not is_a_whole_answer
    return recognised_format(source) is None


def _is_binary(source: Source) -> bool:
    refuse_binary_format(source.file)
    return source.path.suffix == ".spacy"


def _require_key_was_read(source: Source, format: str) -> None:
    taken = source.diagnostics.field_read
    was_read = taken is not None and taken.name == source.key
    if holds_records(source, format) and source.key:
        was_read = source.key.partition("+")[0] in all_keys_read(source.records)
    if source.key and not source.options.columns and not was_read:
        problem = f"it is read as {format}, which finds no labels under {source.key!r}."
        raise source.error(None, f"{problem} Put the prediction in the reference's place.")


def _read_folder(folder: Path, options: ReadOptions, corpus: Corpus) -> PassagesRead:
    """A file in it that is no part of the corpus may be the prediction itself."""
    files = sorted(contents_of(folder).parts, key=lambda part: SPLITS.index(part.split or "test"))
    parts = [(split, read_passages(path, options, corpus)) for path, split in files]
    read = {path.stem for path, _ in files} | {"label"}  # label.json names the tags
    suffixes = {path.suffix for path, _ in files} | _TEXT_SUFFIXES
    others = [
        LabelField(path.name, 1, is_certain=names_a_prediction(path.name))
        for path in sorted(folder.glob("[!.]*"))
        if path.stem not in read
        and (path.suffix in suffixes - {".yml"} or names_a_prediction(path.name))
    ]
    return PassagesRead(
        passages=[
            p._replace(split=split or p.split) for split, part in parts for p in part.passages
        ],
        repairs=[repair for _, part in parts for repair in part.repairs],
        field_read=parts[-1][1].field_read,
        fields_unread=[field for _, part in parts for field in part.fields_unread] + others,
    )
