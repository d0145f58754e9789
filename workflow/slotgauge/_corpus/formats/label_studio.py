"""Label Studio's JSON export, in full or as JSON-MIN. Relations are not slots, and are passed over.

[{"data": {"text": "to Boston"},
  "annotations": [{"result": [{"value": {"start": 3, "end": 9, "labels": ["city"]}}]}]}]
"""

from collections import Counter
from collections.abc import Iterator

from slotgauge._corpus.model import Span, Utterance
from slotgauge._corpus.records import Record, first_record, records
from slotgauge._corpus.source import Source
from slotgauge._corpus.text import from_text

Task = tuple[Record, list[Record]]  # its data, and the values that annotate it


def recognises(source: Source) -> bool:
    first = first_record(source)
    is_minimal = "annotation_id" in first or any(map(_flat_regions, records(source)[:100]))
    return isinstance(first.get("data"), dict) or is_minimal


def read(source: Source) -> Iterator[Utterance]:
    tasks = list(_tasks(source))
    key = _text_key(tasks)
    for fields, values in tasks:
        if not isinstance(text := fields.get(key), str):
            raise source.error(fields.line, "this task has no text. Export a text project as JSON.")
        spans = [span for value in values if "labels" in value for span in _spans(text, value)]
        intent = "#".join(choice for value in values for choice in value.optional("choices", str))
        yield from from_text(source, fields.line, text, spans, intent or fields.name("intent"))


def _tasks(source: Source) -> Iterator[Task]:
    seen = set()
    # A system's output may carry the reference too, which must not be taken for its answer.
    predicted = source.is_prediction and any(task.get("predictions") for task in records(source))
    for task in records(source):
        number = task.name("id") or ""
        if not isinstance(fields := task.get("data"), Record):
            if number in seen and "annotation_id" in task:  # JSON-MIN has a row an annotation
                source.repair(task.line, "several annotations, one kept", number)
            else:
                yield task, _flat_regions(task)
            seen |= {number} - {""}
        elif (values := _annotated_values(task, predicted)) is None:
            source.repair(task.line, "task with no annotation, left out", number)
        else:
            yield fields, values


def _annotated_values(task: Record, predicted: bool) -> list[Record] | None:
    """Return the values of the ground truth, or else of the first annotation not skipped."""
    keys = ["predictions"] if predicted else ["annotations", "completions"]
    given = [annotation for key in keys for annotation in task.optional(key, Record)]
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


def _text_key(tasks: list[Task]) -> str:
    """The project names the text's field as it likes, so take the one that the regions quote."""
    quoted, size = Counter[str](), Counter[str]()
    for fields, values in tasks:
        for key, text in fields.items():
            if isinstance(text, str) and not key.endswith("_at"):
                quoted[key] += sum(bool(_extent(text, v)) for v in values if "labels" in v)
                size[key] += len(text)
    return max(size, key=lambda key: (quoted[key], key == "text", size[key]), default="text")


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
