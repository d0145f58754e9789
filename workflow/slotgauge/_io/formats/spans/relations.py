"""Relations between a record's spans, which a correction must not leave pointing at nothing."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from slotgauge._io.containers.cell_values import as_items
from slotgauge._io.editing.changes import Change
from slotgauge._io.editing.in_records import Fields

_KEY_OF_RELATIONS = re.compile(r"relat|^rels?$|event|coref|cluster|link|triple|^spo", re.IGNORECASE)
_PRODIGY_ENDS = {"head_span": "head", "child_span": "child"}


class Relations:
    """A relation names a span by its id, by a copy of it, by its offsets, or by its number."""

    def __init__(self, fields: Fields, change: Change) -> None:
        self._change = change
        self._all: list[Any] = [
            relation
            for key, listed in fields.items()
            if _KEY_OF_RELATIONS.search(key) and isinstance(listed, list | dict) and listed
            for relation in as_items(listed)
            if isinstance(relation, list | dict)
        ]

    @property
    def may_number_spans(self) -> bool:
        """If so, no span may change its place in the list."""
        return any(not (_is_prodigys(one) or _goes_by_ids(one)) for one in self._all)

    def require_none_to(self, item: Any, written: tuple[int, int]) -> None:
        """Call this before a span is removed. `written` is its start and end in the file."""
        ids = [item[key] for key in item if _is_an_id(key)] if isinstance(item, dict) else []
        named = (name for one in self._all if _goes_by_ids(one) for name in _scalars(one))
        if any(self._copies_of(written)) or any(name in ids for name in named):
            raise self._change.refusal("a relation refers to the span that would go.")
        if self.may_number_spans:
            raise self._change.refusal("a relation may refer to the span that would go.")

    def follow(self, written: tuple[int, int], words: str, slot: str, new: Any) -> None:
        """Call this when the span that was so written, with these words and slot, becomes `new`."""
        for relation, key in list(self._copies_of(written)):
            if relation[key].get("label") in (None, slot):
                relation[key] |= {name: new[name] for name in relation[key] if name in new}
                if "token_end" in new and _PRODIGY_ENDS[key] in relation:
                    relation[_PRODIGY_ENDS[key]] = new["token_end"]
        for one in (one for one in self._all if not _is_prodigys(one)):
            scalars = list(_scalars(one))
            has_offsets = not _goes_by_ids(one) and written in pairwise(scalars)
            if has_offsets or words in scalars:
                raise self._change.refusal("a relation repeats the span that would change.")

    def _copies_of(self, written: tuple[int, int]) -> Iterator[tuple[Fields, str]]:
        for relation in filter(_is_prodigys, self._all):
            for key in _PRODIGY_ENDS:
                if (relation[key].get("start"), relation[key].get("end")) == written:
                    yield relation, key


def _is_prodigys(relation: Any) -> bool:
    return isinstance(relation, dict) and all(
        isinstance(relation.get(key), dict) for key in _PRODIGY_ENDS
    )


def _goes_by_ids(relation: Any) -> bool:
    """As doccano's do, or those that have no numbers at all."""
    has_ids = isinstance(relation, dict) and {"from_id", "to_id"} <= relation.keys()
    return has_ids or not any(isinstance(scalar, int) for scalar in _scalars(relation))


def _is_an_id(key: str) -> bool:
    return key.lower() == "id" or key.endswith(("_id", "Id"))


def _scalars(value: Any) -> Iterator[Any]:
    """A relation's own id is left out."""
    if isinstance(value, dict):
        yield from (one for key in value if key != "id" for one in _scalars(value[key]))
    elif isinstance(value, list):
        yield from (one for item in value for one in _scalars(item))
    elif value is not None:
        yield value
