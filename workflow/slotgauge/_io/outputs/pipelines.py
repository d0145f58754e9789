"""Spans as a Hugging Face pipeline gives them: numbered, or a piece at a time."""

import re
from collections.abc import Iterator, Sequence

from slotgauge._io.decoding.entries import AnnotatedText
from slotgauge._io.decoding.label_names import LabelNames
from slotgauge._io.source import Source
from slotgauge._model.spans import OUTSIDE, Span


def whole_spans(source: Source, entry: AnnotatedText, names: LabelNames) -> list[Span]:
    return _pieces_joined(entry.text, list(_with_names(source, entry, names)))


def _with_names(source: Source, entry: AnnotatedText, names: LabelNames) -> Iterator[Span]:
    """Name the slots that a model gives as `LABEL_3`, unless the reference has them so too."""
    for span in entry.spans:
        is_numbered = re.fullmatch(r"(?:LABEL|label)_\d+", span.slot)
        if not is_numbered or span.slot in source.options.reference_slots:
            yield span
        elif (slot := names.named([span.slot.upper()], entry.line)[0]) != OUTSIDE:
            yield span._replace(slot=slot)


def _pieces_joined(text: str, spans: Sequence[Span]) -> list[Span]:
    """Each piece of a span comes with its tag, such as `I-city`."""
    if not all(span.slot.startswith(("B-", "I-")) for span in spans):
        return list(spans)
    joined: list[Span] = []
    for start, end, tag in sorted(spans):
        last = joined[-1] if joined and joined[-1].slot == tag[2:] else None
        gap = text[last.end : start] if last else None
        is_inside_a_word = gap == "" and text[start - 1 : start + 1].isalnum()
        if last and (is_inside_a_word or (tag[0] == "I" and not str(gap).strip())):
            joined[-1] = last._replace(end=end)
        else:
            joined.append(Span(start, end, tag[2:]))
    return joined
