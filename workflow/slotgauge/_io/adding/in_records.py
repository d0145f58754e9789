"""New utterances as records: objects of JSON, and rows of a table or of Parquet."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from slotgauge._io.adding.in_lines import at_the_end, row_of
from slotgauge._io.adding.pattern import Pattern, unused_names
from slotgauge._io.containers.records import TableRecord
from slotgauge._io.decoding.entries import AnnotatedWords
from slotgauge._io.decoding.places import InRecord
from slotgauge._io.editing import in_parquet, json_text
from slotgauge._io.editing.changes import Edit
from slotgauge._io.editing.in_records import Fields
from slotgauge._io.fields.roles import keys_for
from slotgauge._io.formats.rows.header import find_table
from slotgauge._model.corpus import Utterance, unspaced


def as_objects(pattern: Pattern, place: InRecord, added: Sequence[Utterance]) -> Edit:
    last = pattern.last_of_its_split.place
    assert isinstance(last, InRecord)
    objects = _records(pattern, place, place.record, added)
    return json_text.objects_after(pattern.file, last.record.number, objects)


def as_rows(pattern: Pattern, place: InRecord, added: Sequence[Utterance]) -> Edit:
    table = find_table(pattern.read.source)
    assert table
    assert isinstance(place.record, TableRecord)
    header = place.record.header
    rows = (
        [_as_a_cell(fields.get(name, "")) for name in header]
        for fields in _records(pattern, place, place.record, added)
    )
    return at_the_end(pattern.file, [row_of(row, table[0].delimiter) for row in rows])


def as_parquet(pattern: Pattern, place: InRecord, added: Sequence[Utterance]) -> bytes:
    """The row is taken as it is stored, with its labels' numbers and not their names."""
    stored = in_parquet.row_at(pattern.file, pattern.entry.line)
    return in_parquet.with_rows(pattern.file, _records(pattern, place, stored, added))


def _as_a_cell(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _records(
    pattern: Pattern, place: InRecord, fields: Mapping[str, Any], added: Sequence[Utterance]
) -> list[Fields]:
    """Any other field, such as a date or an author, would be false of a new utterance."""

    def keys(*roles: str) -> list[str]:
        return [key for role in roles for key in keys_for(pattern.read.source, role, fields)]

    kept = {key: fields[key] for key in (*keys("intent", "split"), "cats") if key in fields}
    # A row of Label Studio's with no annotation_id is one that nobody labelled.
    named = [key for key in (*keys("id", "group"), "annotation_id") if key in fields]
    records = []
    for utterance, number in zip(added, unused_names(pattern), strict=False):
        new = kept | {key: number if type(fields[key]) is int else str(number) for key in named}
        new |= _with_its_words(pattern, fields, utterance)
        new |= _with_no_span(pattern, place, fields, utterance)
        records.append({key: new[key] for key in fields if key in new})
    return records


def _with_its_words(pattern: Pattern, fields: Mapping[str, Any], utterance: Utterance) -> Fields:
    """Return each field that holds the pattern's text, with the new text in the same form."""
    entry, new = pattern.entry, dict[str, Any]()
    text = unspaced(entry.text or "".join(entry.words))
    is_cut_at_spaces = isinstance(entry, AnnotatedWords) and not any(
        value == list(entry.words) for value in fields.values()
    )
    for key, value in fields.items():
        match value:
            case str() if unspaced(value) == text:
                new[key] = " ".join(utterance.words) if is_cut_at_spaces else utterance.text
            case [str(), *_] if unspaced("".join(map(str, value))) == text:
                new[key] = list(utterance.words)
            case [{"start": int(), "end": int()} as token, *_] if key == "tokens":
                new[key] = _tokens(token, utterance)
            case dict() if inner := _with_its_words(pattern, value, utterance):
                new[key] = inner
    return new


def _tokens(like: Mapping[str, Any], utterance: Utterance) -> list[Fields]:
    """Prodigy's tokens, by which its spans are also counted."""
    text = utterance.text
    tokens = (
        {"text": text[start:end], "start": start, "end": end, "id": n, "ws": text[end:][:1] == " "}
        for n, (start, end) in enumerate(utterance.offsets)
    )
    return [{key: token[key] for key in like if key in token} for token in tokens]


def _with_no_span(
    pattern: Pattern, place: InRecord, fields: Mapping[str, Any], utterance: Utterance
) -> Fields:
    if place.annotation:  # Label Studio keeps the intent among the spans
        results = [one for one in place.annotation["result"] if one.get("type") == "choices"]
        return {place.key: [{"result": results}]}
    new: Fields = {}
    for key in filter(fields.__contains__, (place.key, *place.further_keys)):
        old = fields[key]
        if place.shape == "tags":
            outside = (old.split() if isinstance(old, str) else old)[pattern.plain_word]
            tags = [outside] * len(utterance.words)
            new[key] = " ".join(tags) if isinstance(old, str) else tags
        else:
            new[key] = utterance.text if place.shape == "brackets" else old and type(old)()
    return new
