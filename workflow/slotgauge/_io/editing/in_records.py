"""Correcting the fields of a record, whether JSON, Parquet or a table holds it."""

from collections.abc import Callable, Iterator
from typing import Any

from slotgauge._files import value_sha256
from slotgauge._io.decoding.places import InRecord
from slotgauge._io.decoding.quotes import Quoted
from slotgauge._io.editing.changes import Change, paired, trimmed
from slotgauge._io.editing.span_items import SpanItems
from slotgauge._io.editing.tag_style import TagStyle, new_tags
from slotgauge._io.formats.label_studio import CHOICE_KEYS
from slotgauge._model.spans import Span

Fields = dict[str, Any]


def correct(fields: Fields, change: Change, style: Callable[[], TagStyle]) -> None:
    """Change a plain copy of the record that `change` is about."""
    where = change.place.where
    assert isinstance(where, InRecord)
    if change.changes_spans and where.kind == "tags":
        written = fields[where.key]
        tags = new_tags(change, style(), written.split() if isinstance(written, str) else written)
        fields[where.key] = " ".join(map(str, tags)) if isinstance(written, str) else tags
    elif change.changes_spans and where.kind == "brackets":
        fields[where.key] = _bracketed(change)
    elif change.changes_spans and where.kind == "spans":
        SpanItems(fields, change, where).correct()
    elif change.changes_spans:
        _correct_regions(fields, change, where)
    if change.new_intent is not None:
        _correct_intent(fields, change.new_intent, where)


def _bracketed(change: Change) -> str:
    text, pieces, position = change.text, [], 0
    for start, end, slot in change.in_characters(change.after):
        pieces += [text[position:start], f"[{slot} : {text[start:end]}]"]
        position = end
    return "".join(pieces) + text[position:]


def _correct_intent(fields: Fields, intent: str, where: InRecord) -> None:
    """A record with no intent yet is given the key `intent`."""
    values = [result.get("value", {}) for result in _results(fields, where)] if where.inner else []
    choices = [value for value in values if "choices" in value and "start" not in value]
    holder = fields["data"] if where.inner else fields
    usual = [*(["cats"] if fields.get("cats") else []), "intent", "intents", "cats"]
    keys = where.record.keys_for("intent", *(CHOICE_KEYS if where.kind == "regions" else usual))
    key = next((key for key in keys if key in holder), "intent")
    old, names = holder.get(key), intent.split("#")
    if choices:
        choices[0]["choices"] = names
    elif isinstance(old, dict) and key == "cats":
        holder[key] = {
            name: type(score)(name in names)
            for name, score in (dict.fromkeys(names, 0) | old).items()
        }
    elif isinstance(old, dict):
        old.update({"choices": names} if "choices" in old else {"name": intent})
    elif isinstance(old, list):
        holder[key] = names
    else:
        holder[key] = int(intent) if isinstance(old, int) and intent.isdecimal() else intent


def _results(fields: Fields, where: InRecord) -> list[Fields]:
    """Return the results of the Label Studio annotation that was read."""
    [number] = [
        n for n, annotation in enumerate(where.record[where.key]) if annotation is where.inner
    ]
    return fields[where.key][number]["result"]


def _correct_regions(fields: Fields, change: Change, where: InRecord) -> None:
    """In the full export a region is the `value` of a result. In JSON-MIN it stands alone."""
    assert where.counting is not None
    counting, text = where.counting, change.text
    if not where.inner and not fields.get(where.key):
        fields[where.key] = []
    items = _results(fields, where) if where.inner else fields[where.key]
    becomes, added = paired(change.in_characters(change.before), change.in_characters(change.after))

    def region(span: Span) -> Fields:
        start, end = counting.units_before[span.start], counting.units_before[span.end]
        return {
            "start": start,
            "end": end,
            "text": text[span.start : span.end],
            "labels": [span.slot],
        }

    for item in list(items):
        value = item.get("value", {}) if where.inner else item
        if "taxonomy" in value:
            raise change.refusal("a taxonomy's labels cannot be edited.")
        quoted = (
            Quoted(value["start"], value["end"], slot, None) for slot in value.get("labels", ())
        )
        old = next(
            (s for s in (trimmed(text, counting.span(q)) for q in quoted) if s in becomes), None
        )
        if old and (new := becomes[old]):
            value.update({key: part for key, part in region(new).items() if key in value})
        elif old:
            items[:] = [other for other in items if other is not item]
            if "id" in item and any(item["id"] in _ids_in(other) for other in items):
                raise change.refusal("a relation or a choice refers to the region that would go.")
    for span in added:
        result = {"id": value_sha256([text, span])[:10], **_control(change), "value": region(span)}
        starts = [item.get("value", item).get("start") for item in items]
        earlier = [
            n
            for n, start in enumerate(starts)
            if start is not None and start < result["value"]["start"]
        ]
        items.insert(max(earlier, default=-1) + 1, result if where.inner else region(span))


def _ids_in(result: Fields) -> list[object]:
    return [result.get(key) for key in ("id", "from_id", "to_id")]


def _control(change: Change) -> Fields:
    """A new region belongs to the same control as the file's others."""
    control = {"from_name": "label", "to_name": "text", "type": "labels"}
    result = next(_regions_in_file(change), {})
    return {key: result.get(key, usual) for key, usual in control.items()}


def _regions_in_file(change: Change) -> Iterator[Fields]:
    for place in change.place.file.places or ():
        if isinstance(place.where, InRecord) and place.where.inner:
            results = place.where.inner["result"]
            yield from (result for result in results if "labels" in result.get("value", {}))
