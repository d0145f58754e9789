"""Fields that are each named after a slot, and hold its words.

text,intent,city,date
Oslo on Monday,book,Oslo,Monday
"""

from collections.abc import Iterator

from slotgauge._io.diagnostics import LabelField
from slotgauge._io.fields.names import names_something_else, usual_roles
from slotgauge._io.source import Source

_RECORDS_SAMPLED = 1000
_LEAST_SHARE_QUOTED = 0.9


def fields_of_values(source: Source, text_key: str) -> Iterator[LabelField]:
    """Nothing says whether they are slots or keywords, so they are noted and not read."""
    sample = source.records[:_RECORDS_SAMPLED]
    usual = usual_roles(source.first_record)
    taken = {*source.keys.values(), *(key for keys in usual.values() for key in keys)}
    for key in source.first_record:
        if key in taken or names_something_else(key):
            continue
        filled = [r for r in sample if isinstance(r.get(key), str) and r[key].strip()]
        texts = [(r[key].casefold(), str(r.get(text_key)).casefold()) for r in filled]
        quoted = sum(1 < len(value) < len(text) and value in text for value, text in texts)
        if quoted > _LEAST_SHARE_QUOTED * len(filled):
            yield LabelField(key, filled[0].line)
