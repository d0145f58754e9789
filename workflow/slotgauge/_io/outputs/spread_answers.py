"""Rows whose answer has no key of its own, but is spread over several."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from slotgauge._io.answers import names
from slotgauge._io.answers.wording import is_all_of, is_in
from slotgauge._io.containers.cell_values import as_items
from slotgauge._io.fields.names import names_a_prediction, names_something_else
from slotgauge._io.fields.unread_keys import is_a_string_of_tags
from slotgauge._io.outputs.answer_keys import may_name_an_answer, plainly_names_the_truth

_PREDICTED = re.compile(r"^pred(?:icted)?_?", re.IGNORECASE)
_LEAST_SHARE_IN_THE_TEXT = 0.6

Fields = Mapping[str, Any]


def parallel_keys(records: Sequence[Fields]) -> tuple[str, str] | None:
    """Return the keys of a list of values and a list of their slots, if nothing else may answer."""
    first = records[0]
    lists = [key for key, value in first.items() if isinstance(value, list | dict)]
    others = first.keys() - {*lists}
    if len(lists) != 2 or any(names_a_prediction(k) or may_name_an_answer(k) for k in others):
        return None
    if len({*map(names_a_prediction, lists)}) > 1 or any(map(names.names_the_utterance, lists)):
        return None
    cells = [record.get(key) or [] for record in records for key in lists]
    if not all(_are_strings(cell) and not is_a_string_of_tags(" ".join(cell)) for cell in cells):
        return None
    for words, slots in (lists, lists[::-1]):
        of_words, of_slots = _PREDICTED.sub("", words), _PREDICTED.sub("", slots)
        is_of_words = names.names_a_part_of_a_span(of_words) and not names.names_a_slot(of_words)
        if is_of_words and names.names_a_slot(of_slots):
            are_as_long = [len(r.get(words) or ()) == len(r.get(slots) or ()) for r in records]
            return (words, slots) if 2 * sum(are_as_long) > len(records) and any(cells) else None
    return None


def pairs_in(record: Fields, keys: tuple[str, str]) -> list[list[Any]] | None:
    """Return None, which is no answer, if a list is missing or they differ in length."""
    words, slots = map(record.get, keys)
    if isinstance(words, list) and isinstance(slots, list) and len(words) == len(slots):
        return list(map(list, zip(words, slots, strict=True)))
    return None


def are_maps_of_slots(answers: Sequence[Fields], texts: Sequence[str | None]) -> bool:
    """Whether every field beside the text holds parts of it, as `city` and `date` would."""
    found: dict[str, list[bool]] = {}
    for answer, text in zip(answers, texts, strict=True):
        for key, value in answer.items():
            values = as_items(value)
            its = found.setdefault(key, [])
            its += [is_in(str(v), text) and not is_all_of(str(v), text) for v in values if v]
    if any(names_something_else(key) or plainly_names_the_truth(key) for key in found):
        return False
    each = [is_found for its in found.values() for is_found in its]
    return (
        len(found) > 1
        and all(any(its) for its in found.values() if its)
        and sum(each) > _LEAST_SHARE_IN_THE_TEXT * len(each)
    )


def _are_strings(cell: Any) -> bool:
    return isinstance(cell, list) and all(isinstance(item, str) for item in cell)
