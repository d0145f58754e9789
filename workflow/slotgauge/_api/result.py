"""What the result of every command's function has: its JSON, its DataFrames and its display."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from copy import deepcopy
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from slotgauge._api.showing import Row, Section, as_html, as_text
from slotgauge._errors import SlotgaugeError
from slotgauge._model.corpus import Repair

if TYPE_CHECKING:
    import pandas as pd

T = TypeVar("T")


class Result(Mapping[str, Any]):
    """A mapping with the keys and values of the command's `--json`.

    A subclass declares each key as a typed attribute, with `Key` or `Table`.
    """

    _shown_tables: ClassVar[tuple[str, ...]] = ()

    def __init__(
        self,
        found: Mapping[str, Any] | None,
        notes: Iterable[str] = (),
        repairs: Iterable[Repair] = (),
    ) -> None:
        if found is not None:  # or else the subclass works it out when it is first needed
            self._found = dict(found)
        self.notes: list[str] = list(dict.fromkeys(notes))
        self.repairs: list[Repair] = list(repairs)

    def __getitem__(self, key: str) -> Any:
        return self._found[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._found)

    def __len__(self) -> int:
        return len(self._found)

    def to_dict(self) -> dict[str, Any]:
        return deepcopy(self._found)

    def to_json(self) -> str:
        """Return what the command prints with `--json`."""
        return json.dumps(self._found, indent=2)

    def __repr__(self) -> str:
        return as_text(self._summary(), self._sections(), self.notes)

    def _repr_html_(self) -> str:
        return as_html(self._summary(), self._sections(), self.notes)

    def _summary(self) -> Iterable[str]:
        """The sentences with which the display opens."""
        raise NotImplementedError

    def _sections(self) -> list[Section]:
        tables = {name: _table_named(type(self), name) for name in self._shown_tables}
        return [Section(name, rows) for name, one in tables.items() if (rows := one.rows(self))]


class Key(Generic[T]):
    """An attribute that has the value of its key in the JSON, or None where the JSON lacks it."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, result: Result, owner: type) -> T:
        return self if result is None else deepcopy(result.get(self._name))  # type: ignore[return-value]


class Table:
    """An attribute that gives its key in the JSON as a DataFrame.

    The key holds a list of rows, or else a row for each name, and then `index` says what the names
    are. A nested key becomes a column such as `old_text`. `columns` come first, and are there even
    if no row is. `rows` makes the table from the whole result, where no one key holds it.
    """

    def __init__(
        self, *columns: str, index: str | None = None, rows: Callable[[Any], Any] | None = None
    ) -> None:
        self._columns, self._index, self._rows = columns, index, rows

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, result: Result, owner: type) -> "pd.DataFrame":
        if result is None:
            return self
        import pandas as pd

        rows, first = self.rows(result), [*filter(None, [self._index]), *self._columns]
        columns = dict.fromkeys([*first, *(column for row in rows for column in row)])
        frame = pd.DataFrame(deepcopy(rows), columns=list(columns))
        return frame.set_index(self._index) if self._index else frame

    def rows(self, result: Result) -> list[Row]:
        rows = (self._rows(result) if self._rows else result.get(self._name)) or ()
        if isinstance(rows, Mapping):
            rows = [{self._index: name, **row} for name, row in rows.items()]
        return [dict(_cells(row)) for row in rows]


@contextmanager
def collected_notes() -> Iterator[list[str]]:
    """Yield a list for a result's notes. If the work fails, its error carries them instead."""
    notes: list[str] = []
    try:
        yield notes
    except SlotgaugeError as error:
        for note in notes:
            error.add_note(note)
        raise


def _cells(row: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in row.items():
        if isinstance(value, Mapping):
            yield from _cells(value, f"{prefix}{key}_")
        else:
            yield prefix + key, value


def _table_named(kind: type, name: str) -> Table:
    return getattr(kind, name)
