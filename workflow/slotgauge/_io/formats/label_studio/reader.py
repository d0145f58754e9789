"""Label Studio's JSON export, in full or as JSON-MIN. Relations are not slots, and are passed over.

[{"data": {"text": "to Boston"},
  "annotations": [{"result": [{"value": {"start": 3, "end": 9, "labels": ["city"]}}]}]}]
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from slotgauge._io.containers.records import Record
from slotgauge._io.decoding.entries import AnnotatedText
from slotgauge._io.decoding.offsets import conventions_of
from slotgauge._io.decoding.places import InRecord
from slotgauge._io.decoding.quotes import MarkedText, Quoted, counting_that_fits
from slotgauge._io.fields.roles import facts_of
from slotgauge._io.fields.statuses import NOT_ANNOTATED, is_null, is_rejected, leave_out
from slotgauge._io.source import Source
from slotgauge._model.spans import Span

# JSON-MIN puts a choice beside the task's data, under its control's name. These are the usual ones.
_CHOICE_KEYS = ("intent", "sentiment", "choice", "choices", "category", "topic")
_REGIONS_OF_OTHER_MEDIA = ("hypertextlabels", "paragraphlabels")


class _Annotated(NamedTuple):
    id: str | None
    data: Record
    values: list[Record]  # its regions and choices
    task: Record
    key: str
    annotation: Record | None


def recognises(source: Source) -> bool:
    first = source.first_record
    is_minimal = "annotation_id" in first or any(map(_keys_of_regions, source.records[:100]))
    return isinstance(first.get("data"), dict) or is_minimal


def read(source: Source) -> Iterator[AnnotatedText]:
    tasks = list(_tasks(source))
    regions = [
        [quoted for value in task.values for quoted in _regions(source, value)] for task in tasks
    ]
    key = source.keys.get("text") or _text_key(tasks, regions)
    source.describe(f"the text under {key!r}")
    texts = []
    for task, quoted in zip(tasks, regions, strict=True):
        if not isinstance(task.data.get(key), str):
            problem = "this task has no text. Export a text project, with its text and not a link."
            raise source.error(task.data.line, problem)
        texts.append(MarkedText(task.data.line, task.data.one(key, str), quoted))
    for task, marked, convention in zip(tasks, texts, conventions_of(source, texts), strict=True):
        counting = marked.counting(convention)
        spans = counting.spans(marked.spans)
        facts = facts_of(source, task.data)
        facts = facts._replace(intent=_intent(source, task) or facts.intent, split=None, id=task.id)
        place = InRecord(task.task, task.key, "regions", counting, task.annotation)
        yield AnnotatedText(marked.line, marked.text, spans, facts, place)


def choice_keys(source: Source) -> Sequence[str]:
    return [source.keys["intent"]] if "intent" in source.keys else _CHOICE_KEYS


def _tasks(source: Source) -> Iterator[_Annotated]:
    key, seen = _one_key(source), set()
    source.takes_labels_from(key or "annotations")
    usual = next((name for task in source.records for name in _keys_of_regions(task)), "label")
    numbers_annotations = any("annotation_id" in task for task in source.records)
    for task in source.records:
        id_ = facts_of(source, task).id
        if isinstance(task.get("data"), Record):
            yield from _in_full(source, task, id_, key)
        elif is_rejected(task) or (numbers_annotations and _is_unannotated(task)):
            leave_out(source, task, NOT_ANNOTATED)
            continue
        elif id_ and id_ in seen and "annotation_id" in task:  # JSON-MIN has a row an annotation
            _note_several(source, task)
            task.pass_over(*task)
        else:
            keys = [key] if key else _keys_of_regions(task)
            values = [value for name in keys if task.get(name) for value in task.many(name, Record)]
            task.mark_read(*keys)
            yield _Annotated(id_, task, values, task, next(iter(keys), usual), None)
        seen.add(id_)


def _is_unannotated(task: Record) -> bool:
    """A task in JSON-MIN that has no annotation has null for its number, or no such key."""
    number = task.get("annotation_id", 0 if _keys_of_regions(task) else None)
    return number == "" or is_null(number)


def _is_turned_down(annotation: Record) -> bool:
    """Its annotator skipped the task, or a reviewer rejected the result."""
    return is_rejected(annotation) or annotation.get("last_action") in ("rejected", "skipped")


def _one_key(source: Source) -> str | None:
    """Return the one key to read the labels from, if it is not the format's usual ones."""
    if source.key == "predictions" and not source.first_filled("predictions"):
        for task in source.records:  # every export has this key, and here it holds nothing
            task.mark_read("predictions")
        return _one_key(source.naming(labels=None))
    if (
        source.key
        or not source.options.is_prediction
        or isinstance(source.first_record.get("data"), dict)
    ):
        return source.key
    return next((key for task in source.records for key in _keys_of_regions(task)), None)


def _in_full(
    source: Source, task: Record, id_: str | None, key: str | None
) -> Iterator[_Annotated]:
    """Yield the ground truth, or else the first annotation that was not skipped."""
    task.pass_over("drafts", "comment_authors", "meta")
    if not source.options.is_prediction and not task.get("predictions"):
        task.pass_over("predictions")
    keys = [key] if key else ["annotations", "completions"]
    given = [(key, annotation) for key in keys for annotation in task.optional(key, Record)]
    done = [(key, one) for key, one in given if not _is_turned_down(one)]
    if len(done) > 1:
        _note_several(source, task)
    key, kept = max(done, key=lambda pair: bool(pair[1].get("ground_truth")), default=("", None))
    for _, annotation in given:
        if annotation is not kept:
            annotation.pass_over(*annotation)
    if kept is None:
        source.repair(task.line, NOT_ANNOTATED, id_ or "")
        return
    kept.pass_over(*(name for name in ("prediction", "parent_prediction") if not kept.get(name)))
    results = kept.many("result", Record)
    for result in results:
        if "value" not in result:
            source.repair(result.line, "relation, left out", str(result.get("labels") or ""))
        result.mark_read("from_name", "to_name", "type", "labels")
    values = [result.one("value", Record) for result in results if "value" in result]
    yield _Annotated(id_, task.one("data", Record), values, task, key, kept)


def _note_several(source: Source, task: Record) -> None:
    if source.options.is_prediction:
        problem = "this task has several results that could each be the prediction. Keep one."
        raise task.error(problem)
    source.repair(task.line, "several annotations, one kept", task.name("id") or "")


def _keys_of_regions(task: Record) -> list[str]:
    """JSON-MIN keeps regions under the name that the project gave to their control."""
    marks = {"labels", "taxonomy", *_REGIONS_OF_OTHER_MEDIA}
    return [
        key
        for key, items in task.items()
        if isinstance(items, list)
        and any(isinstance(item, Record) and item.keys() & marks for item in items)
    ]


def _regions(source: Source, value: Record) -> list[Quoted]:
    """A path in a taxonomy is the slot `place.city`."""
    if kind := next((kind for kind in _REGIONS_OF_OTHER_MEDIA if kind in value), None):
        problem = f"this is a project with {kind}, which slotgauge does not read."
        raise source.error(value.line, f"{problem} Label plain text, with Text and Labels.")
    paths = value.optional("taxonomy", list) if "start" in value else []
    slots = value.optional("labels", str) or [".".join(map(str, path)) for path in paths]
    if not slots:
        if "start" in value or "choices" not in value:
            unused = sorted(value.keys() - {"start", "end", "text"}) or ["text"]
            source.repair(value.line, "labels that were not used", f"a result with {unused[0]!r}")
            value.pass_over(*value)
        return []
    start, end = value.one("start", int), value.one("end", int)
    return [Quoted(Span(start, end, slot), value.name("text")) for slot in slots]


def _intent(source: Source, task: _Annotated) -> str | None:
    """A choice is the intent only if it is about the whole text, and not about a region."""
    if task.annotation is not None:
        whole = (value for value in task.values if "start" not in value)
        return "#".join(choice for value in whole for choice in value.optional("choices", str))
    for key in choice_keys(source):
        if isinstance(task.task.get(key), Record):
            return "#".join(task.task.one(key, Record).optional("choices", str))
        if name := task.task.name(key):
            return name
    return None


def _text_key(tasks: Sequence[_Annotated], regions: Sequence[Sequence[Quoted]]) -> str:
    """The project names the text's field as it likes, so take the one that the regions quote."""
    quoted, size = Counter[str](), Counter[str]()
    for task, its_regions in zip(tasks, regions, strict=True):
        for key, text in task.data.items():
            if isinstance(text, str) and not key.endswith("_at"):
                quoted[key] += len(its_regions) if counting_that_fits(text, its_regions) else 0
                size[key] += len(text)
    return max(size, key=lambda key: (quoted[key], key == "text", size[key]), default="text")
