"""Argilla 2's records, flat as in a Hugging Face data set or nested as `to_json` writes them.

{"text": "to Boston", "ner.responses": [[{"start": 3, "end": 9, "label": "city"}]],
 "ner.responses.users": ["a"], "ner.responses.status": ["submitted"]}
{"fields": {"text": "to Boston"}, "status": "completed",
 "responses": {"ner": [{"value": [{"start": 3, "end": 9, "label": "city"}], "user_id": "a"}]}}

Each question has a response from each annotator. A suggestion is a model's, and is no label.
"""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any, NamedTuple

from slotgauge._io.containers.records import Record
from slotgauge._io.decoding.entries import Entry
from slotgauge._io.diagnostics import LabelField
from slotgauge._io.fields.names import usual_roles
from slotgauge._io.fields.roles import facts_of, keys_for
from slotgauge._io.fields.span_shapes import Item
from slotgauge._io.fields.statuses import NOT_ANNOTATED, REJECTED, is_rejected, leave_out
from slotgauge._io.formats.spans.listed import Listing, entries
from slotgauge._io.source import Source

_FLAT, _NESTED, _SUGGESTIONS = ".responses", "responses", "suggestions"
_NOT_FIELDS = ("id", "status", "_server_id", "inserted_at", "updated_at")


class _Response(NamedTuple):
    """`key` and `steps` lead from the record to the value."""

    value: Any
    key: str
    steps: Sequence[str | int]
    user: object = None
    status: object = None


def recognises(source: Source) -> bool:
    first = source.first_record
    if isinstance(first.get("fields"), Record):
        return _NESTED in first
    if source.key:
        return source.key.endswith(_FLAT) and source.key in first
    return any(key.endswith(_FLAT) for key in first)


def read(source: Source) -> Iterator[Entry]:
    of_spans, of_intent = _questions_to_read(source)
    text_key, listings = _text_key(source), []
    for record in source.records:
        record.pass_over(*(key for key in record if _FLAT in key), _NESTED, "vectors", "metadata")
        record.mark_read(*source.keys.values(), _NESTED)
        if isinstance(record.get(_NESTED), Record):
            record[_NESTED].pass_over(*record[_NESTED])
        spans, intent = (_chosen(source, record, name) for name in (of_spans, of_intent))
        if is_rejected(record) or (spans if of_spans else intent) is None:
            if not source.options.is_prediction:
                statuses = [one.status for name in _questions(record) for one in _all(record, name)]
                is_discarded = is_rejected(record) or "discarded" in statuses
                leave_out(source, record, REJECTED if is_discarded else NOT_ANNOTATED)
                continue
            source.repair(record.line, "no prediction, read as no spans", of_spans or "")
        fields = record.one("fields", Record) if "fields" in record else record
        facts = facts_of(source.naming(intent=None), record)
        if intent and intent.value is not None:
            names = intent.value if isinstance(intent.value, list) else [intent.value]
            facts = facts._replace(intent="#".join(sorted(map(str, names))) or None)
        value, key, steps, *_ = spans or _Response([], "spans", ())
        if not isinstance(value, list):
            raise record.error(f"expected a list of spans, not {value!r:.40}. Correct it.")
        items = list(map(Item, value))
        listings.append(Listing(record, key, fields.one(text_key, str), items, facts, steps=steps))
    return entries(source, listings, is_stated=True)


def by_annotator(record: Record) -> Iterator[tuple[object, dict[str, Any]]]:
    """Yield each annotator, with a copy of the record that has their responses alone."""
    responses = {name: _all(record, name) for name in _questions(record)}
    for user in dict.fromkeys(one.user for its in responses.values() for one in its if one.user):
        own = {name: [one for one in its if one.user == user] for name, its in responses.items()}
        if _NESTED in record:
            values = {name: [{"value": one.value} for one in its] for name, its in own.items()}
            yield user, record | {_NESTED: values}
            continue
        flat: dict[str, Any] = {}
        for name, its in own.items():
            for suffix, part in (("", "value"), (".users", "user"), (".status", "status")):
                flat[name + _FLAT + suffix] = [getattr(one, part) for one in its]
        yield user, record | flat


def _questions(record: Record) -> list[str]:
    if isinstance(record.get(_NESTED), Record):
        return list(record[_NESTED])
    return [key.removesuffix(_FLAT) for key in record if key.endswith(_FLAT)]


def _all(record: Record, question: str) -> list[_Response]:
    if isinstance(record.get(_NESTED), Record):
        given = record[_NESTED].optional(question, Record)
        for one in given:
            one.pass_over(*one)
        return [
            _Response(
                one.get("value"),
                _NESTED,
                (question, n, "value"),
                one.get("user_id"),
                one.get("status"),
            )
            for n, one in enumerate(given)
        ]
    key = question + _FLAT
    values, users, statuses = (_listed(record, key + end) for end in ("", ".users", ".status"))
    users, statuses = (its + [None] * len(values) for its in (users, statuses))
    return [_Response(value, key, [n], users[n], statuses[n]) for n, value in enumerate(values)]


def _suggested(record: Record) -> dict[str, Any]:
    if record.get(_SUGGESTIONS) is None:
        return {}
    suggestions = record.one(_SUGGESTIONS, Record)
    return {name: suggestions.one(name, Record).get("value") for name in suggestions}


def _listed(record: Record, key: str) -> list[Any]:
    return record[key] if isinstance(record.get(key), list) else []


def _chosen(source: Source, record: Record, question: str | None) -> _Response | None:
    """Return the first that was submitted. With no status of its own, it takes its record's."""
    if question is None:
        return None
    if source.key == _SUGGESTIONS:
        value = _suggested(record).get(question)
        return None if value is None else _Response(value, _SUGGESTIONS, [question, "value"])
    is_pending = record.get("status") == "pending"
    given = [one for one in _all(record, question) if one.value is not None]
    done = [one for one in given if one.status == "submitted" or not (one.status or is_pending)]
    if any(one.value != done[0].value for one in done):
        if source.options.is_prediction:
            raise record.error("this record has several responses that differ. Keep one.")
        source.repair(record.line, "several annotations, one kept", record.name("id") or question)
    return next(iter(done), None)


def _questions_to_read(source: Source) -> tuple[str | None, str | None]:
    """Return the question about spans and the one about the intent, and note the others."""
    values: dict[str, list[Any]] = {}
    for record in source.records:
        if source.key == _SUGGESTIONS:
            for name, value in _suggested(record).items():
                values.setdefault(name, []).append(value)
            continue
        for name in _questions(record):
            values.setdefault(name, []).extend(one.value for one in _all(record, name))
    with_spans = [name for name in values if any(map(_is_a_list_of_spans, values[name]))]
    asked = [source.key.removesuffix(_FLAT)] if source.key not in (None, _SUGGESTIONS) else []
    if len(asked or with_spans) > 1:
        problem = f"the questions {' and '.join(with_spans)} all have spans. Name one, as in"
        raise source.error(None, f"{problem} {_naming(source, 'labels', with_spans[0])}.")
    intents = [source.keys["intent"].removesuffix(_FLAT)] if "intent" in source.keys else []
    of_spans = next(iter(asked or with_spans), None)
    of_intent = next(iter(intents or usual_roles(values)["intent"]), None)
    others = [name for name in values if name not in (of_spans, of_intent) and any(values[name])]
    if others and not (of_spans or of_intent):
        problem = "no question has spans, and none is named intent. If one is the intent, name it,"
        raise source.error(None, f"{problem} as in {_naming(source, 'intent', others[0])}.")
    if of_spans and of_spans not in values:
        raise source.error(None, f"no record has responses to {of_spans!r}. Check --keys.")
    source.takes_labels_from(source.key or of_spans or _NESTED)
    source.describe(f"responses to {' and '.join(map(repr, filter(None, [of_spans, of_intent])))}")
    source.diagnostics.fields_unread += [LabelField(name, 1, key=name) for name in others]
    return of_spans, of_intent


def _naming(source: Source, role: str, question: str) -> str:
    suffix = "" if _NESTED in source.first_record else _FLAT
    return source.options.with_key(role, question + suffix)


def _is_a_list_of_spans(value: object) -> bool:
    return isinstance(value, list) and any(isinstance(i, Record) and "start" in i for i in value)


def _text_key(source: Source) -> str:
    first = source.first_record
    fields = first["fields"] if isinstance(first.get("fields"), Record) else first
    texts = [k for k in fields.keys_with(fields, str) if k not in _NOT_FIELDS and ".sugg" not in k]
    usual = keys_for(source, "text", texts)
    if usual or len(texts) == 1:
        return (usual or texts)[0]
    option = source.options.with_key("text", next(chain(texts, ["NAME"])))
    raise first.error(f"which field has the text? Name it, as in {option}.")
