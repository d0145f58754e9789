"""Lists that run in parallel, with an item of each for one span."""

from collections.abc import Mapping, Sequence
from typing import Any

from slotgauge._io.answers import names
from slotgauge._io.answers.answer import Unreadable
from slotgauge._io.answers.objects import words_of
from slotgauge._io.answers.wording import is_in


def columns_in(given: Mapping[str, Any], text: str | None) -> dict[str, Sequence[Any]]:
    """Return those of an object, such as `words` and `labels`."""
    lists = {
        key: value
        for key, value in given.items()
        if isinstance(value, list) and not any(isinstance(item, Mapping) for item in value)
    }
    named = [key for key in lists if names.names_a_slot(key) and lists[key]]
    lengths = {len(value) for value in lists.values()}
    if len(lists) < 2 or lengths == {0}:
        return {}
    if not named:
        # The texts of the whole file will show whether these are two slots after all.
        found = sorted(any(is_in(words_of(one), text) for one in items) for items in lists.values())
        return dict(lists) if len(lengths) == 1 and found == [False, True] else {}
    length = len(lists[named[0]])
    others = [key for key in lists if key not in named and names.names_a_part_of_a_span(key)]
    unknown = [
        key for key in lists if key not in (*named, *others) and not names.names_a_remark(key)
    ]
    if any(len(lists[key]) != length for key in unknown):
        return {}
    if any(len(lists[key]) != length for key in others):
        raise Unreadable(f"its lists {others[0]!r} and {named[0]!r} differ in length")
    columns = {key: value for key, value in lists.items() if len(value) == length}
    return dict(columns) if len(columns) > 1 and (others or len(lengths) == 1) else {}


def are_two_columns(items: Sequence[Any], text: str | None) -> bool:
    """`[["Lyon", "Porto"], ["city", "city"]]` is not two pairs."""
    if len(items) != 2 or not all(isinstance(item, list) and item for item in items):
        return False
    if len(items[0]) != len(items[1]) or {type(one) for item in items for one in item} != {str}:
        return False
    return sorted(sum(is_in(one, text) for one in item) for item in items) == [0, len(items[0])]
