"""Which of a record's fields has which role: the one that the user names, or else a usual one."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

from slotgauge._io.containers.cell_values import as_items, parsed_cell
from slotgauge._io.containers.records import Record
from slotgauge._io.decoding.entries import AnnotatedText, AnnotatedWords, Facts
from slotgauge._io.fields.names import usual_roles
from slotgauge._io.fields.several_intents import joined, several_intent_keys
from slotgauge._io.source import Source
from slotgauge._model.spans import Span

# Under this key, slotgauge writes the canonical values of spans that have no field for one.
VALUES_KEY = "span_values"
E = TypeVar("E", AnnotatedWords, AnnotatedText)
_NO_LABEL = (-1, "-1", "-1.0")  # as Hugging Face marks an example that has none
_UNSTORABLE = re.compile(r"[\0\ud800-\udfff]")


def keys_for(source: Source, role: str, names: Iterable[str]) -> Sequence[str]:
    """Return the names, among these, that could have a role, best first."""
    return [source.keys[role]] if role in source.keys else usual_roles(names)[role]


def facts_of(source: Source, record: Record) -> Facts:
    keys = usual_roles(record) | {role: [key] for role, key in source.keys.items()}
    several = [_intent_under(record, [key]) for key in several_intent_keys(source)]
    return Facts(
        intent=joined(several) if several else _intent_under(record, keys["intent"]),
        split=_storable_name(record, keys["split"]),
        id=_storable_name(record, keys["id"]),
        group=_storable_name(record, keys["group"]),
    )


def has_no_label_for_intent(record: Record, keys: Iterable[str]) -> bool:
    for value in map(record.get, keys):
        inner = [value.get("name"), value.get("label")] if isinstance(value, dict) else value
        if any(one in _NO_LABEL for one in as_items(inner)):
            return True
    return False


def with_values(source: Source, entry: E, values: object) -> E:
    """Give spans the values in a mapping such as `{"2-4": "NYC"}`. `value_keys` has its keys."""
    if not values or values == "{}":
        return entry
    values = parsed_cell(values) if isinstance(values, str) else values
    if not isinstance(values, Mapping):
        raise source.error(entry.line, f'{VALUES_KEY} should be such as {{"2-4": "NYC"}}. Mend it.')
    unused = {extent: str(value) for extent, value in values.items() if value is not None}
    keyed = zip(entry.spans, value_keys(entry.spans), strict=True)
    spans = [span._replace(value=unused.pop(key, span.value)) for span, key in keyed]
    for value in unused.values():
        source.repair(entry.line, "value of no span, left out", value)
    return entry._replace(spans=spans)


def value_keys(spans: Sequence[Span]) -> list[str]:
    """A span's key is its start and end and, if another span shares those, its slot."""
    sharing = Counter(span[:2] for span in set(spans))
    return [f"{s.start}-{s.end}" + (f" {s.slot}" if sharing[s[:2]] > 1 else "") for s in spans]


def _storable_name(record: Record, keys: Sequence[str]) -> str | None:
    name = record.name(*keys) if keys else None
    return name and _UNSTORABLE.sub("\ufffd", name)


def _intent_under(record: Record, keys: Sequence[str]) -> str | None:
    """Several intents are joined with #, in order of their names."""
    for key in keys:
        if isinstance(record.get(key), Record):  # Rasa's parser, or a Label Studio choice
            inner = record.one(key, Record)
            if "intent" in inner and key != "intent":  # a whole answer, with its spans
                return _intent_under(inner, ["intent"])
            given = inner.name("name", "label") or "#".join(inner.optional("choices", str))
            return None if given in ("", *_NO_LABEL) else given
        if isinstance(record.get(key), list):
            return _intents_listed(record, key)
        if name := record.name(key):
            if name in _NO_LABEL:
                return None
            return "#".join(sorted(name.split("<div>")))  # as MultiDoGO joins them
    return None


def _intents_listed(record: Record, key: str) -> str | None:
    match record.one(key, list):
        case [str(name), float()]:  # with its confidence
            return name
        case [Record() as only] if only.name("name", "label"):
            return only.name("name", "label")
        case items if all(isinstance(item, str | int) for item in items):
            return "#".join(sorted(str(item) for item in items if item not in _NO_LABEL)) or None
    problem = f"{key!r} should be an intent or a list of them, not {record[key]!r:.40}."
    raise record.error(f"{problem} Give the names alone.")
