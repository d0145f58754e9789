"""Correcting Label Studio's regions and choices.

In the full export a region is the `value` of a result. In JSON-MIN it stands alone.
"""

from collections.abc import Iterator

from slotgauge._files import value_sha256
from slotgauge._io.decoding.places import InRecord
from slotgauge._io.editing.changes import Change
from slotgauge._io.editing.in_records import Fields, place_of, set_intent
from slotgauge._io.formats.label_studio.reader import choice_keys
from slotgauge._model.spans import Span

_USUAL_CONTROL = {"from_name": "label", "to_name": "text", "type": "labels"}


def correct_spans(fields: Fields, change: Change) -> None:
    place = place_of(change)
    assert place.counting is not None
    if not place.annotation and not fields.get(place.key):
        fields[place.key] = []
    items = _results(fields, place) if place.annotation else fields[place.key]
    becomes, added = change.span_changes()
    for item in list(items):
        region = item.get("value", {}) if place.annotation else item
        if "taxonomy" in region:
            raise change.refusal("a taxonomy's labels cannot be edited.")
        written = (Span(region["start"], region["end"], slot) for slot in region.get("labels", ()))
        old = [change.as_read(place.counting.read(span)) for span in written]
        if becomes.keys().isdisjoint(old):
            continue
        # A region may have several labels. One that moves to other words leaves the rest behind.
        new = list(filter(None, (becomes.get(span, span) for span in old)))
        if here := [span for span in new if span[:2] == old[0][:2]] or new[:1]:
            changed = _region(change, here[0]) | {"labels": [span.slot for span in here]}
            region.update({key: part for key, part in changed.items() if key in region})
            _move_companions(items, item, changed)
            added += [span for span in new if span not in here]
            continue
        items[:] = [other for other in items if other is not item]
        if "id" in item and any(item["id"] in _ids_in(other) for other in items):
            raise change.refusal("a relation or a choice refers to the region that would go.")
    for span in added:
        region = _region(change, span)
        result = {"id": value_sha256([change.entry.text, span])[:10], **_control(change)}
        starts = [item.get("value", item).get("start") for item in items]
        earlier = [
            n for n, start in enumerate(starts) if start is not None and start < region["start"]
        ]
        item = result | {"value": region} if place.annotation else region
        items.insert(max(earlier, default=-1) + 1, item)


def correct_intent(fields: Fields, change: Change) -> None:
    place, intent = place_of(change), str(change.new_intent)
    for result in _results(fields, place) if place.annotation else ():
        if "choices" in result.get("value", {}) and "start" not in result["value"]:
            result["value"]["choices"] = intent.split("#")
            return
    data = fields["data"] if place.annotation else fields
    set_intent(data, choice_keys(change.read.source), intent)


def _region(change: Change, span: Span) -> Fields:
    counting = place_of(change).counting
    assert counting is not None
    change.require_flat([span])
    start, end, slot = counting.write(span)
    return {"start": start, "end": end, "text": change.text_of(span), "labels": [slot]}


def _move_companions(items: list[Fields], item: Fields, region: Fields) -> None:
    """A choice or a note on a region is a result with the same id and the same offsets."""
    for other in items:
        if (
            "id" in item
            and other.get("id") == item["id"]
            and "labels" not in other.get("value", {})
        ):
            value = other.get("value", {})
            places = (
                ("start", "end", "text") if isinstance(value.get("text"), str) else ("start", "end")
            )
            value.update({key: region[key] for key in places if key in value})


def _results(fields: Fields, place: InRecord) -> list[Fields]:
    """Return the results of the annotation that was read."""
    [number] = [n for n, one in enumerate(place.record[place.key]) if one is place.annotation]
    return fields[place.key][number]["result"]


def _ids_in(result: Fields) -> list[object]:
    return [result.get(key) for key in ("id", "from_id", "to_id")]


def _control(change: Change) -> Fields:
    """A new region belongs to the same control as the file's others."""
    result = next(_regions_in_file(change), {})
    return {key: result.get(key, usual) for key, usual in _USUAL_CONTROL.items()}


def _regions_in_file(change: Change) -> Iterator[Fields]:
    for entry in change.read.entries:
        if isinstance(entry.place, InRecord) and entry.place.annotation:
            results = entry.place.annotation["result"]
            yield from (result for result in results if "labels" in result.get("value", {}))
