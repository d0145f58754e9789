"""Checks on spans that a file gives by their ends."""

from collections.abc import Iterable

from slotgauge._io.source import Source
from slotgauge._model.spans import Span


def check_bounds(source: Source, line: int, span: Span, length: int) -> None:
    if not 0 <= span.start <= span.end <= length:
        raise source.error(
            line,
            f"the {span.slot!r} span from {span.start} to {span.end} does not fit a text of "
            f"length {length}. Correct its offsets.",
        )


def without_overlap(
    source: Source, line: int, spans: Iterable[Span], length: int
) -> tuple[Span, ...]:
    """Put spans in order. Of two that overlap, keep the longer, or else the one given first."""
    kept: list[Span] = []
    is_taken = bytearray(length)
    for span in sorted(spans, key=lambda span: span.start - span.end):
        check_bounds(source, line, span, length)
        where = f"{span.slot} from {span.start} to {span.end}"
        if span.start == span.end:
            source.repair(line, "span with no word", where)
        # No span kept so far is shorter, so one that overlaps this one covers an end of it.
        elif is_taken[span.start] or is_taken[span.end - 1]:
            source.repair(line, "overlapping span", where)
        else:
            is_taken[span.start : span.end] = b"\1" * (span.end - span.start)
            kept.append(span)
    return tuple(sorted(kept))
