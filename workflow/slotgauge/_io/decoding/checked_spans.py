"""Checks on spans that a file gives by their ends."""

from collections import Counter
from collections.abc import Sequence

from slotgauge._io.limits import MAX_SPANS_ON_A_WORD
from slotgauge._io.source import Source
from slotgauge._model.spans import Span, are_flat, in_order


def require_fit(source: Source, line: int, spans: Sequence[Span], length: int) -> None:
    """Refuse a span outside its text, and more spans on one word than the limit."""
    for span in spans:
        edges = [0, span.start, *(edge for gap in span.gaps for edge in gap), span.end, length]
        if edges != sorted(edges):
            raise source.error(
                line,
                f"the {span.slot!r} span from {span.start} to {span.end} does not fit a text of "
                f"length {length}. Correct its offsets.",
            )
    if len(spans) > MAX_SPANS_ON_A_WORD:
        starts, ends = sorted(span.start for span in spans), sorted(span.end for span in spans)
        if any(start < end for start, end in zip(starts[MAX_SPANS_ON_A_WORD:], ends, strict=False)):
            problem = f"more spans overlap than the limit of {MAX_SPANS_ON_A_WORD}."
            raise source.error(line, f"{problem} Check their offsets.")


def distinct_spans(source: Source, line: int, spans: Sequence[Span]) -> tuple[Span, ...]:
    """Return the spans in order, without those that are empty or repeat another."""
    filled = []
    for span in spans:
        if span.start < span.end:
            filled.append(span)
        else:
            source.repair(line, "span with no word", _described(span))
    if are_flat(filled):
        return tuple(filled)
    for span in (Counter(filled) - Counter(set(filled))).elements():
        source.repair(line, "span given twice, counted once", _described(span))
    with_value = {span: span for span in reversed(filled) if span.value}
    return in_order(with_value.get(span, span) for span in filled)


def _described(span: Span) -> str:
    return f"{span.slot} from {span.start} to {span.end}"
