"""Fields that seem to give spans, in a table from which none are read.

text,intent,city,slots
Oslo on Monday,book,Oslo,date=Monday
"""

import re
from collections.abc import Iterator

from slotgauge._io.diagnostics import LabelField
from slotgauge._io.fields.names import names_something_else, usual_roles
from slotgauge._io.source import Source

_RECORDS_SAMPLED = 1000
_LEAST_SHARE_QUOTED = 0.9
_OF_SPANS = re.compile(
    r"slot|entit(?:y|ies)|(?<![a-z])(?:spans?|ner|mentions?)(?![a-z])", re.IGNORECASE
)
_OF_OFFSETS = re.compile(r"start|begin|offset", re.IGNORECASE)
_OF_A_SLOT = re.compile(r"label|type|tag|categ|class", re.IGNORECASE)


def fields_of_spans(source: Source, text_key: str) -> Iterator[LabelField]:
    """A field may be named after spans, or after one slot whose words it holds."""
    sample = source.records[:_RECORDS_SAMPLED]
    usual = usual_roles(source.first_record)
    roles = ("text", "words", "intent", "id", "group", "split")
    taken = {key for keys in source.keys.values() for key in (keys, *keys.split("+"))}
    taken.update(key for role in roles for key in usual[role])
    noted = {field.name for field in source.diagnostics.fields_unread}
    has_offsets = any(map(_OF_OFFSETS.search, source.first_record))
    for key in source.first_record:
        filled = [r for r in sample if isinstance(r.get(key), str) and r[key].strip()]
        if key in taken | noted or names_something_else(key) or not filled:
            continue
        texts = [(r[key].casefold(), str(r.get(text_key)).casefold()) for r in filled]
        quoted = sum(1 < len(value) < len(text) and value in text for value, text in texts)
        is_named_so = _OF_SPANS.search(key) or (has_offsets and _OF_A_SLOT.search(key))
        if is_named_so or quoted > _LEAST_SHARE_QUOTED * len(filled):
            yield LabelField(key, filled[0].line)
