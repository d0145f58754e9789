"""What M2M and Schema-Guided Dialogue share: dialogues of turns, and the shape of a span."""

from collections.abc import Iterator

from slotgauge._io.containers.records import Record
from slotgauge._io.decoding.entries import UNNAMED_GROUP
from slotgauge._io.fields.roles import facts_of
from slotgauge._io.source import Source
from slotgauge._model.spans import Span


def turns(source: Source) -> Iterator[tuple[str, Record]]:
    """Yield each turn after its group, which is its dialogue."""
    for number, dialogue in enumerate(source.records):
        group = facts_of(source, dialogue).group or f"{UNNAMED_GROUP}{number}"
        for turn in dialogue.many("turns", Record):
            yield group, turn


def span_of(slot: Record) -> Span:
    return Span(slot.one("start", int), slot.one("exclusive_end", int), slot.one("slot", str))
