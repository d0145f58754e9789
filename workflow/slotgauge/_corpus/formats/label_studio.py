"""Label Studio's JSON export, in full or as JSON-MIN. Relations are not slots, and are passed over.

[{"data": {"text": "to Boston"},
  "annotations": [{"result": [{"value": {"start": 3, "end": 9, "labels": ["city"]}}]}]}]
"""

from collections.abc import Iterator
from typing import Any

from slotgauge._corpus.model import Span, Utterance
from slotgauge._corpus.records import Record, first_record, records
from slotgauge._corpus.source import Source
from slotgauge._corpus.text import from_text


def recognises(source: Source) -> bool:
    first = first_record(source)
    is_minimal = "annotation_id" in first or any(map(_flat_regions, records(source)[:100]))
    return isinstance(first.get("data"), dict) or is_minimal


def read(source: Source) -> Iterator[Utterance]:
    for task in records(source):
        is_full = isinstance(task.get("data"), dict)
        values = _annotated_values(task) if is_full else _flat_regions(task)
        if values is None:
            source.repair(task.line, "task with no annotation, left out", task.name("id") or "")
            continue
        regions = [value for value in values if "labels" in value]
        text = _text(task, task["data"] if is_full else task, regions)
        spans = [span for region in regions for span in _spans(text, region)]
        intent = "#".join(choice for value in values for choice in value.optional("choices", str))
        yield from from_text(source, task.line, text, spans, intent or None)


def _annotated_values(task: Record) -> list[Record] | None:
    """Return the values of the ground truth, or else of the first annotation not skipped."""
    given = task.optional("annotations", Record) or task.optional("completions", Record)
    done = [annotation for annotation in given if not annotation.get("was_cancelled")]
    if not done:
        return None
    if len(done) > 1:
        task.source.repair(task.line, "several annotations, one kept", task.name("id") or "")
    results = max(done, key=lambda one: bool(one.get("ground_truth"))).many("result", Record)
    return [result.one("value", Record) for result in results if "value" in result]


def _flat_regions(task: Record) -> list[Record]:
    items = (item for field in task.values() if isinstance(field, list) for item in field)
    return [item for item in items if isinstance(item, Record) and "labels" in item]


def _text(task: Record, fields: dict[str, Any], regions: list[Record]) -> str:
    """The project names the text's field as it likes, so take the one that the regions quote."""
    texts = {key: value for key, value in fields.items() if isinstance(value, str)}
    if not texts:
        raise task.source.error(task.line, "this task has no text. Export a text project as JSON.")

    def fitness(key: str) -> tuple[int, bool, int]:
        quoted = sum(_extent(texts[key], region) is not None for region in regions)
        return quoted, key == "text", len(texts[key]) * (not key.endswith("_at"))

    return texts[max(texts, key=fitness)]


def _spans(text: str, region: Record) -> list[Span]:
    if (extent := _extent(text, region)) is None:
        raise region.source.error(
            region.line,
            f"characters {region['start']} to {region['end']} of the text are not "
            f"{region['text']!r:.60}. Correct the offsets; import the text itself, not a link.",
        )
    return [Span(*extent, slot) for slot in region.many("labels", str)]


def _extent(text: str, region: Record) -> tuple[int, int] | None:
    start, end, quoted = region.one("start", int), region.one("end", int), region.name("text")
    if quoted is None or _bare(text[start:end]) == _bare(quoted):
        return start, end
    # Some versions count as JavaScript does, where an emoji is two characters.
    units = text.encode("utf-16-le", "surrogatepass")
    start, end = (len(units[: 2 * n].decode("utf-16-le", "replace")) for n in (start, end))
    return (start, end) if _bare(text[start:end]) == _bare(quoted) else None


def _bare(text: str) -> str:
    return "".join(text.replace("\\n", "").split())
