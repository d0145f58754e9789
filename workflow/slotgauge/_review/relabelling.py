"""Making a reviewer's change to an utterance, without losing what the sheet did not show."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate

from slotgauge._model.corpus import Utterance, unspaced
from slotgauge._model.spans import Span


def relabelled(utterance: Utterance, shown: Utterance, decided: Sequence[Span]) -> Utterance:
    """`decided` takes the place of the spans of `shown`, which is what the reviewer saw.

    Spans that were not shown stay. A span keeps its canonical value while its words stay the same.
    """
    before, after = (_on_words_of(utterance, shown, spans) for spans in (shown.spans, decided))
    # These were shown as spans, but are pieces of a span with a gap.
    pieces = set(before).difference(utterance.spans)
    if not pieces.issubset(after):
        raise ValueError("it changes a span of which it shows only a part. Audit and export again.")
    own = {span: span for span in utterance.spans}
    # Of several spans on the same words, the first new one takes the first old one's value.
    values = defaultdict(list)
    for span in before:
        if span not in after:
            values[tuple(span.pieces)].append(own[span].value)
    spans = []
    for span in dict.fromkeys(after):
        if span in own:
            spans.append(own[span])
        elif span not in pieces:
            freed = values[tuple(span.pieces)]
            spans.append(span._replace(value=freed.pop(0) if freed else None))
    unshown = (span for span in own if span not in before)
    return replace(utterance, spans=(*spans, *unshown), values=None)


def _on_words_of(utterance: Utterance, shown: Utterance, spans: Sequence[Span]) -> list[Span]:
    """The two have the same text, but may cut it into other words."""
    if utterance.words == shown.words:
        return list(spans)
    ours, theirs = (
        list(accumulate((len(unspaced(word)) for word in one.words), initial=0))
        for one in (utterance, shown)
    )
    if any(theirs[edge] not in ours for span in spans for piece in span.pieces for edge in piece):
        raise ValueError("its words are now cut in another way. Audit and export again.")
    return [s.mapped(lambda a, b: (ours.index(theirs[a]), ours.index(theirs[b]))) for s in spans]
