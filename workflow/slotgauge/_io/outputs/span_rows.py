"""Telling a table with a span a row from one with an intent or a tagged word a row."""

from collections.abc import Mapping, Sequence
from typing import Any

from slotgauge._io.answers import names
from slotgauge._io.answers.objects import offsets_in
from slotgauge._io.answers.wording import is_all_of, is_in, is_like_a_name
from slotgauge._io.decoding.quotes import bare
from slotgauge._io.decoding.schemes import is_plainly_a_tag
from slotgauge._io.outputs.stretches import records_of, text_of
from slotgauge._model.corpus import Utterance
from slotgauge._model.spans import OUTSIDE

Fields = Mapping[str, Any]


def slot_key_of_spans(records: Sequence[Fields], keys: Sequence[str]) -> str | None:
    """Return None unless the `keys` are those of one span, and its slot is a name and no tag."""
    rest = [k for k in keys if not (names.names_a_part_of_a_span(k) or names.names_a_score(k))]
    if rest and not (len(rest) == 2 and offsets_in(dict.fromkeys(rest, 0), {})):
        return None
    if any(isinstance(record.get(key), list | dict) for record in records for key in keys):
        return None
    key = next(filter(names.names_a_slot, keys), "entity")
    slots = [str(record[key]) for record in records if record.get(key)]
    are_names = all(is_like_a_name(s) and s != OUTSIDE and not is_plainly_a_tag(s) for s in slots)
    return key if slots and are_names else None


def point_into(records: Sequence[Fields], keys: Sequence[str], texts: Sequence[str]) -> bool:
    """Whether most spans have offsets into their row's text, or quote a part of it."""

    def points(record: Fields, text: str) -> bool:
        quotes = [str(record.get(key) or "") for key in keys if not names.names_a_slot(key)]
        if offsets := offsets_in(record, {}):
            return offsets[1] <= len(text) and offsets[1] - offsets[0] < len(text)
        return len(keys) > 1 and any(is_in(q, text) and not is_all_of(q, text) for q in quotes)

    pairs = zip(records, texts, strict=True)
    found = [points(record, text) for record, text in pairs if any(map(record.get, keys))]
    return 2 * sum(found) > len(found)


def are_parts_of_utterances(texts: Sequence[str], reference: Sequence[Utterance]) -> bool:
    whole = {bare(text_of(reference, record)) for record in records_of(reference)}
    whole |= {bare(utterance.text) for utterance in reference}
    joined = "\n".join(whole)
    return 2 * sum(text in joined and text not in whole for text in map(bare, texts)) > len(texts)
