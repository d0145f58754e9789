"""Where a record's labels stand in its file, so that they can be corrected there."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple

if TYPE_CHECKING:
    from slotgauge._io.containers.records import Record
    from slotgauge._io.decoding.entries import AnnotatedText
    from slotgauge._io.decoding.quotes import Counting
    from slotgauge._io.decoding.schemes import TagRow
    from slotgauge._io.source import Source


class Spot(NamedTuple):
    """The last of `cells`, which follow one another from the start of a line."""

    file: "Source"
    line: int
    cells: Sequence[str]


class Spots(NamedTuple):
    """A spot for each tag, and one for each mention of the intent."""

    tags: Sequence[Spot]
    intents: Sequence[Spot]


class InRecord(NamedTuple):
    """Labels under a key of a JSON object, a Parquet row or a table's row."""

    record: "Record"
    key: str
    kind: Literal["tags", "spans", "regions", "brackets"]
    counting: "Counting | None" = None
    inner: "Record | None" = None  # the annotation of a Label Studio task that was read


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
    counting: "Counting"


class Place(NamedTuple):
    file: "Source"
    read: "TagRow | AnnotatedText"
    where: Spots | InRecord | InExample | InStandoff | None
