"""Reading a system's file into passages, in a form that no tokenisation changes."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from slotgauge._io.containers.json_records import has_records
from slotgauge._io.containers.records import all_keys_read
from slotgauge._io.decoding.entries import (
    AnnotatedText,
    AnnotatedWords,
    Entry,
    Facts,
    UnplacedValue,
)
from slotgauge._io.decoding.label_names import LabelNames
from slotgauge._io.decoding.normal import in_normal_form
from slotgauge._io.decoding.places import InCells, InRecord
from slotgauge._io.decoding.text import checked_spans_of, tokenise, visible_offsets
from slotgauge._io.decoding.tidy import Tidier, split_named
from slotgauge._io.diagnostics import LabelField
from slotgauge._io.discovery.folders import contents_of
from slotgauge._io.discovery.recognising import holds_records, recognised_format, unknown_format
from slotgauge._io.discovery.unsupported import refuse_binary_format
from slotgauge._io.fields.names import names_a_prediction
from slotgauge._io.fields.unread_keys import (
    key_named_as_prediction,
    keys_that_hold_labels,
    unread_keys,
)
from slotgauge._io.formats.listing import FORMATS
from slotgauge._io.options import ReadOptions
from slotgauge._io.outputs.pipelines import whole_spans
from slotgauge._io.source import Source
from slotgauge._model.corpus import SPLITS, Repair, Utterance, unspaced, unspaced_spans
from slotgauge._model.spans import OUTSIDE, Span

_TEXT_SUFFIXES = {".txt", ".tsv", ".csv", ".conll", ".jsonl"}


class Passage(NamedTuple):
    """A record of an output, mended as the reference was.

    The spans of a text count its `characters`, which leave out white space. `as_read` is the entry
    as `source` had it, which is where its probabilities are. `strays` are spans whose offsets are
    wrong. `failure` is the kind and the detail of a note, if there is no answer to score.
    """

    entry: Entry
    file: str
    split: str | None
    source: Source | None = None
    as_read: Entry | None = None
    strays: Sequence[UnplacedValue] = ()
    failure: tuple[str, str] | None = None

    @property
    def characters(self) -> str:
        is_text = isinstance(self.entry, AnnotatedText)
        return unspaced(self.entry.text if is_text else "".join(self.entry.words))

    @property
    def words(self) -> Sequence[str]:
        return self.entry.words or tokenise(self.entry.text)

    @property
    def spans(self) -> Sequence[Span]:
        """They count `characters`."""
        if isinstance(self.entry, AnnotatedText):
            return self.entry.spans
        return unspaced_spans([Utterance(tuple(self.entry.words), tuple(self.entry.spans))])

    @property
    def values(self) -> Sequence[UnplacedValue]:
        return self.entry.values if isinstance(self.entry, AnnotatedText) else ()

    @property
    def slots(self) -> list[str]:
        return [span.slot for span in self.entry.spans] + [value.slot for value in self.values]

    @property
    def id(self) -> str | None:
        return self.entry.facts.id

    @property
    def intent(self) -> str | None:
        return self.entry.facts.intent

    def line_of_word(self, position: int) -> int:
        has_a_word_a_line = isinstance(self.entry.place, InCells) and self.entry.place.delimiter
        return self.entry.line + (position if has_a_word_a_line else 0)


class PassagesRead(NamedTuple):
    passages: list[Passage]
    repairs: list[Repair]
    field_read: LabelField | None
    fields_unread: list[LabelField]


def read_passages(path: Path, options: ReadOptions, slots: frozenset[str]) -> PassagesRead:
    """Read a prediction. The reference's `slots` help to tell which other fields hold labels."""
    if path.is_dir() and not (path / "seq.in").is_file():
        return _read_folder(path, options, slots)
    source = Source.at(path, replace(options, is_prediction=True, reference_slots=slots))
    source, format = _recognised(source)
    source = FORMATS[format].opened(source)
    passages = list(_passages(source, FORMATS[format].reader.read(source)))
    found = source.diagnostics
    if holds_records(source, format):
        found.fields_unread += unread_keys(source)
    _require_key_was_read(source, format)
    return PassagesRead(passages, found.repairs, found.field_read, found.fields_unread)


def passage_of(u: Utterance, file: str) -> Passage:
    return Passage(
        AnnotatedWords(u.line, u.words, u.spans, Facts(u.intent, id=u.id)), file, u.split
    )


def excess(reference: Sequence[Utterance], passages: Sequence[Passage]) -> int:
    """Return how many more characters the output has than the reference."""
    given = sum(len(passage.characters) for passage in passages)
    return given - sum(len(unspaced(utterance.text)) for utterance in reference)


def passages_about(
    reference: Sequence[Utterance], passages: Sequence[Passage]
) -> Sequence[Passage]:
    """Of an output that has splits and is larger than the reference, return the test split."""
    has_splits = len({passage.split for passage in passages}) > 1
    if has_splits and excess(reference, passages) > 0:
        return [passage for passage in passages if passage.split == "test"]
    return passages


def _recognised(source: Source) -> tuple[Source, str]:
    """Return the format. For records, also settle which key holds the prediction."""
    if not source.path.is_dir() and not _is_binary(source) and has_records(source.file):
        source = source.naming(labels=source.key or key_named_as_prediction(source))
        if not source.key and recognised_format(source) is None:
            source = source.naming(labels=next(iter(keys_that_hold_labels(source)), None))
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


def _passages(source: Source, entries: Iterable[Entry]) -> Iterator[Passage]:
    file, tidier, names = str(source.path), Tidier(source), LabelNames(source)
    for entry in entries:
        mended = (
            _mended_text(source, entry, names)
            if isinstance(entry, AnnotatedText)
            else tidier.tidied(entry)
        )
        if mended:
            split = entry.facts.split and split_named(source, entry.line, entry.facts.split)
            yield Passage(in_normal_form(mended), file, split, source, entry)


def _mended_text(source: Source, entry: AnnotatedText, names: LabelNames) -> AnnotatedText | None:
    if not unspaced(entry.text):
        return None
    if isinstance(entry.place, InRecord) and entry.place.shape == "spans":
        entry = entry._replace(spans=whole_spans(source, entry, names))
    slots = [span.slot for span in entry.spans] + [value.slot for value in entry.values]
    if any(slot.strip() in (OUTSIDE, "") for slot in slots):
        raise source.error(
            entry.line, "a slot is named O, which means no slot, or nothing. Leave it out."
        )
    entry = entry._replace(text=_storable(entry.text))
    offsets = visible_offsets(entry.text)
    spans = [
        span._replace(slot=_storable(span.slot).strip()).mapped(
            lambda start, end: (bisect_left(offsets, start), bisect_left(offsets, end))
        )
        for span in checked_spans_of(source, entry)
    ]
    values = [UnplacedValue(_storable(slot).strip(), text) for slot, text in entry.values]
    facts = entry.facts._replace(intent=_storable(entry.facts.intent or "").strip() or None)
    return entry._replace(spans=spans, values=values, facts=facts)


def _storable(text: str) -> str:
    return re.sub(r"[\ud800-\udfff]", "\ufffd", re.sub(r"[\0\t\n\r]", " ", text))


def _read_folder(folder: Path, options: ReadOptions, slots: frozenset[str]) -> PassagesRead:
    """A file in it that is no part of the corpus may be the prediction itself."""
    files = sorted(contents_of(folder).parts, key=lambda part: SPLITS.index(part.split or "test"))
    parts = [(split, read_passages(path, options, slots)) for path, split in files]
    read = {path.stem for path, _ in files}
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
