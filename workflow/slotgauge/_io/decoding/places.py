"""Where a record's labels stand in its file, so that they can be corrected there."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from slotgauge._io.containers.file import File
from slotgauge._io.containers.records import Record
from slotgauge._io.decoding.countings import Counting


class Cell(NamedTuple):
    """A cell of a line. `cells` has the line's cells up to and including it, to find it by."""

    file: File
    line: int
    cells: Sequence[str]


class LabelCells(NamedTuple):
    """A cell for each tag of each layer, and one for each mention of the intent."""

    layers: Sequence[Sequence[Cell]]
    intents: Sequence[Cell]


class InCells(NamedTuple):
    """Labels in the lines of a text file. `find` is called only when the cells are needed.

    `delimiter` and `header` are of a file that has a word a row.
    """

    find: Callable[[], LabelCells]
    delimiter: str | None = None
    header: Sequence[str] = ()


class SpanKeys(NamedTuple):
    """What the keys of a file's span objects hold, where their names alone do not say.

    `quotes` hold a span's words, the surest first. Those that `may_differ` only often do.
    """

    quotes: Sequence[str] = ()
    may_differ: Sequence[str] = ()
    slot: str | None = None


class InRecord(NamedTuple):
    """Labels under a key of a JSON object, a Parquet row or a table's row."""

    record: Record
    key: str
    shape: Literal["tags", "spans", "regions", "brackets"]
    counting: Counting | None = None
    annotation: Record | None = None  # the one that was read, in Label Studio's full export
    further_keys: Sequence[str] = ()  # of further layers of tags
    steps: Sequence[str | int] = ()  # from the key's value to the spans, if they lie deeper
    span_keys: SpanKeys = SpanKeys()


class InExample(NamedTuple):
    """An example of Rasa's as it is written, and the lines of its block. All count from 1."""

    written: str
    last_line: int
    intent_line: int
    block_end: int
    is_a_list_item: bool


class InStandoff(NamedTuple):
    """The lines of a brat .ann file that give each span, in the order of the entry's spans."""

    lines: Sequence[int]
    counting: Counting


Place = InCells | InRecord | InExample | InStandoff
