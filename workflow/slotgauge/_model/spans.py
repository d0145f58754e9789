"""Spans, and the flat view of them that tags give."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

OUTSIDE = "O"


class Span(NamedTuple):
    """A slot's value: the words from `start` up to, but not including, `end`."""

    start: int
    end: int
    slot: str


def slot_of(tag: str) -> str:
    """Return an IOB2 tag without its prefix; `O` stays `O`."""
    return tag if tag == OUTSIDE else tag[2:]


def tags_of(spans: Iterable[Span], length: int) -> list[str]:
    tags = [OUTSIDE] * length
    for start, end, slot in spans:
        tags[start:end] = [f"B-{slot}"] + [f"I-{slot}"] * (end - start - 1)
    return tags


def spans_of(tags: Sequence[str]) -> tuple[Span, ...]:
    """Read `B-` and `I-` tags as conlleval does: an `I-` that continues nothing opens a span."""
    spans: list[Span] = []
    for position, tag in enumerate(tags):
        if tag == OUTSIDE:
            continue
        slot = tag[2:]
        follows_its_slot = bool(spans) and spans[-1].end == position and spans[-1].slot == slot
        if tag[0] == "I" and follows_its_slot:
            spans[-1] = Span(spans[-1].start, position + 1, slot)
        else:
            spans.append(Span(position, position + 1, slot))
    return tuple(spans)
