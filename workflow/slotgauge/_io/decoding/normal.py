"""A system's entries in the normal form, in which the utterances of its reference are."""

from bisect import bisect_left
from itertools import accumulate

import regex

from slotgauge._io.decoding.entries import AnnotatedText, Entry, UnplacedValue
from slotgauge._model.normal_form import composed, normal_label
from slotgauge._model.spans import Span


def in_normal_form(entry: Entry) -> Entry:
    """The spans of a text count its characters without white space, as those of a passage do."""
    intent, _, id_, _ = entry.facts
    facts = entry.facts._replace(intent=intent and normal_label(intent), id=id_ and composed(id_))
    spans = list(dict.fromkeys(map(_normal_span, entry.spans)))
    if isinstance(entry, AnnotatedText):
        values = [UnplacedValue(normal_label(slot), composed(text)) for slot, text in entry.values]
        entry = entry._replace(values=values)
        spans = _on_composed(entry.text, spans)
    words = tuple(map(composed, entry.words))
    return entry._replace(text=composed(entry.text), words=words, spans=spans, facts=facts)


def _normal_span(span: Span) -> Span:
    names = normal_label(span.slot), span.value and composed(span.value)
    return (
        span if names == (span.slot, span.value) else Span(*span[:2], names[0], span.gaps, names[1])
    )


def _on_composed(text: str, spans: list[Span]) -> list[Span]:
    """An edge between a letter and its accent moves past the accent."""
    if composed(text) == text:
        return spans
    letters = [letter for word in text.split() for letter in regex.findall(r"\X", word)]
    old = list(accumulate(map(len, letters), initial=0))
    new = list(accumulate((len(composed(letter)) for letter in letters), initial=0))

    def moved(offset: int) -> int:
        after = bisect_left(old, offset)
        if old[after] == offset:
            return new[after]
        return min(new[after - 1] + len(composed(text[old[after - 1] : offset])), new[after])

    return [span.mapped(lambda start, end: (moved(start), moved(end))) for span in spans]
