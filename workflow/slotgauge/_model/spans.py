"""Spans, which may nest, cross, share their words or have gaps, and the flat view of them.

Tags can hold only one span for each word. So a tagger, and whatever else works word by word, is
given the flat view: the outermost spans and, of two that cross, the longer.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, Self

OUTSIDE = "O"

Extent = tuple[int, int]  # a start, and an end that is not included


class _SpanFields(NamedTuple):
    start: int
    end: int
    slot: str


class Span(_SpanFields):
    """The words from `start` up to, but not including, `end`, less any `gaps`, and their slot.

    `value` is a canonical form of the words, such as `New York` for `NYC`. Two spans are equal if
    their words and slot are, whatever their values. A span unpacks to its start, end and slot.
    """

    gaps: tuple[Extent, ...] = ()
    value: str | None = None

    def __new__(
        cls, start: int, end: int, slot: str, gaps: Iterable[Extent] = (), value: str | None = None
    ) -> Self:
        span = tuple.__new__(cls, (start, end, slot))
        # Few spans have these, and a span without them needs no dictionary of attributes.
        if gaps:
            span.gaps = tuple((first, last) for first, last in gaps)
        if value is not None:
            span.value = value
        return span

    @classmethod
    def of_pieces(cls, pieces: Iterable[Extent], slot: str, value: str | None = None) -> Self:
        """The pieces may come in any order, and may touch or overlap."""
        (start, end), *others = sorted(pieces)
        gaps = []
        for first, last in others:
            if first > end:
                gaps.append((end, first))
            end = max(end, last)
        return cls(start, end, slot, gaps, value)

    def __eq__(self, other: object) -> bool:
        return tuple.__eq__(self, other) is True and self.gaps == getattr(other, "gaps", ())

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = tuple.__hash__

    def __repr__(self) -> str:
        names = ("start", "end", "slot", *vars(self))
        return f"Span({', '.join(f'{name}={getattr(self, name)!r}' for name in names)})"

    def _replace(self, /, **changes: Any) -> Self:
        return type(self)(**self._asdict() | vars(self) | changes)

    @property
    def pieces(self) -> list[Extent]:
        """Its runs of words. A span with no gap has one."""
        edges = [self.start, *(edge for gap in self.gaps for edge in gap), self.end]
        return list(zip(edges[::2], edges[1::2], strict=True))

    @property
    def positions(self) -> Sequence[int]:
        """The number of each of its words."""
        if not self.gaps:
            return range(self.start, self.end)
        return [position for piece in self.pieces for position in range(*piece)]

    def shifted(self, by: int) -> "Span":
        gaps = self.gaps and tuple((start + by, end + by) for start, end in self.gaps)
        return Span(self.start + by, self.end + by, self.slot, gaps, self.value)

    def mapped(self, new_extent: Callable[[int, int], Extent]) -> "Span":
        """Return the span in another unit, such as characters, by converting each piece."""
        if not self.gaps:
            return Span(*new_extent(self.start, self.end), self.slot, (), self.value)
        return Span.of_pieces((new_extent(*piece) for piece in self.pieces), self.slot, self.value)

    def as_row(self) -> list[Any]:
        """Return it for JSON. `Span(*row)` reads it back."""
        return [*self, self.gaps, self.value] if self.gaps or self.value is not None else [*self]


def in_order(spans: Iterable[Span]) -> tuple[Span, ...]:
    """Return each span once, by its start, and an outer one before those inside it.

    Two on the same words keep the order in which they were given.
    """
    return tuple(sorted(dict.fromkeys(spans), key=lambda span: (span.start, -span.end)))


def are_flat(spans: Sequence[Span]) -> bool:
    """Whether the spans are in order, and tags could hold them all."""
    reached = 0
    for span in spans:
        if span.start < reached or span.gaps:
            return False
        reached = span.end
    return True


def outermost(spans: Sequence[Span]) -> tuple[Span, ...]:
    """Return spans that share no word. Of two that do, keep the longer, or else the first."""
    if are_flat(spans):
        return tuple(spans)
    kept, taken = [], set[int]()
    for span in sorted(spans, key=lambda span: -len(span.positions)):
        if taken.isdisjoint(span.positions):
            taken.update(span.positions)
            kept.append(span)
    return in_order(kept)


def flat_view(spans: Sequence[Span]) -> tuple[Span, ...]:
    """Return the spans that tags can hold. Each piece of a span with a gap becomes a span."""
    if are_flat(spans):
        return tuple(spans)
    return in_order(
        Span(start, end, span.slot, value=None if span.gaps else span.value)
        for span in outermost(spans)
        for start, end in span.pieces
    )


def layers_of(spans: Sequence[Span]) -> list[tuple[Span, ...]]:
    """Share spans out among layers in which none overlap, from the outermost inwards."""
    layers, rest = [], list(spans)
    while rest:
        layers.append(outermost(rest))
        rest = [span for span in rest if span not in layers[-1]]
    return layers


def inner_spans(spans: Sequence[Span]) -> list[Span]:
    """Return the spans whose words all belong to a longer one."""
    if are_flat(spans):
        return []
    inner, still_open = [], list[tuple[Span, frozenset[int]]]()
    # A span is reached after any that could hold it, and is compared only with those still open.
    for span in sorted(spans, key=lambda span: (span.start, -len(span.positions))):
        words = frozenset(span.positions)
        still_open = [(other, its) for other, its in still_open if other.end > span.start]
        if any(words < its for _, its in still_open):
            inner.append(span)
        still_open.append((span, words))
    return inner


def slot_of(tag: str) -> str:
    """Return an IOB2 tag without its prefix; `O` stays `O`."""
    return tag if tag == OUTSIDE else tag[2:]


def tags_of(spans: Sequence[Span], length: int) -> list[str]:
    """Return the flat view, as one IOB2 tag for each word."""
    tags = [OUTSIDE] * length
    for start, end, slot in flat_view(spans):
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
