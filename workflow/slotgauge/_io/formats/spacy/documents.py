"""What spaCy's `Doc.to_json` writes.

{"text": "to Boston", "ents": [{"start": 3, "end": 9, "label": "city"}], "spans": {"sc": []}}
"""

from collections.abc import Hashable, Iterator
from typing import Any

from slotgauge._io.containers.records import Record
from slotgauge._io.decoding.entries import Entry
from slotgauge._io.fields.names import usual_roles
from slotgauge._io.fields.span_shapes import Item
from slotgauge._io.fields.statuses import NOT_ANNOTATED, annotated, leave_out
from slotgauge._io.formats.spacy.groups import ENTS, is_annotated, names_to_read
from slotgauge._io.formats.spans.in_text import facts_with_cats
from slotgauge._io.formats.spans.listed import Listing, entries
from slotgauge._io.source import Source

_SPANS = "spans"


def recognises(source: Source) -> bool:
    first = source.first_record
    others = [key for key in usual_roles(first)["spans"] if key != ENTS]
    has_other_spans = first.keys_with(others, list) or first.keys() & {"words", "annot_utt"}
    if has_other_spans or not isinstance(first.get("text"), str) or _lists_words(first):
        return False
    with_groups = [r for r in source.records if ENTS in r or isinstance(r.get(_SPANS), Record)]
    names = {name for record in with_groups for name in _groups(record)}
    is_spacys = bool(names & {ENTS, "sc"}) or any(map(_has_labels_in_groups, with_groups))
    return is_spacys and (not source.key or source.key.partition("+")[0] in names)


def read(source: Source) -> Iterator[Entry]:
    groups = [_groups(record) for record in source.records]
    names = names_to_read(
        source, [{name: map(_hashable, its[name]) for name in its} for its in groups]
    )
    has_spans = any(its.get(name) for its in groups for name in names)
    listings = []
    for record in annotated(source, [ENTS, _SPANS]):
        its_groups, facts = _groups(record), facts_with_cats(source, record)
        if not is_annotated(source, its_groups, names, bool(facts.intent) and not has_spans):
            leave_out(source, record, NOT_ANNOTATED)
            continue
        # `names_to_read` has noted the groups that are not read.
        record.pass_over("tokens", "sents", ENTS)
        record.mark_read(_SPANS, *({ENTS} & {*names}))
        if isinstance(record.get(_SPANS), Record):
            record[_SPANS].pass_over(*record[_SPANS])
            record[_SPANS].mark_read(*names)
        items = [_item(item, name) for name in names for item in its_groups.get(name, ())]
        key, steps = (ENTS, []) if names[0] == ENTS else (_SPANS, names[:1])
        listings.append(Listing(record, key, record.one("text", str), items, facts, steps=steps))
    found = entries(source, listings, is_stated="tokens" in source.first_record)
    # Of several groups, none is plainly the one for a new span.
    return found if len(names) == 1 else (entry._replace(place=None) for entry in found)


def _lists_words(record: Record) -> bool:
    """spaCy's own tokens are objects. Beside plain words, spans may count those."""
    tokens = record.get("tokens")
    return isinstance(tokens, list) and any(isinstance(token, str) for token in tokens)


def _groups(record: Record) -> dict[str, list[Any]]:
    groups = record[_SPANS] if isinstance(record.get(_SPANS), Record) else {}
    named = {ENTS: record.get(ENTS), **groups}
    return {name: spans for name, spans in named.items() if isinstance(spans, list)}


def _has_labels_in_groups(record: Record) -> bool:
    """Other files keep their spans under the names of their slots."""
    return any(
        isinstance(item, Record) and item.get("label", name) != name
        for name, items in _groups(record).items()
        for item in items
    )


def _item(given: object, group: str) -> Item:
    """A span in a group may have an empty label, which `labels_of` then names."""
    return Item(given, group if isinstance(given, Record) and given.get("label") == "" else None)


def _hashable(item: object) -> Hashable:
    """A span has further fields in a group that it lacks in `ents`."""
    if isinstance(item, Record) and item.keys() >= {"start", "end", "label"}:
        return repr([item["start"], item["end"], item["label"]])
    return repr(item)
