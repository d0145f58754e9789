"""Suspects from copies of a text that have different spans."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace

from slotgauge._checks.conflicts import spans_carried
from slotgauge._model.corpus import Corpus, Utterance
from slotgauge._model.spans import in_order
from slotgauge._suspects.conflicts import CERTAIN, COPIES_DIFFER, Conflict, certain_conflicts
from slotgauge._suspects.spans.edits import overlap
from slotgauge._suspects.spans.suspect import Suspect


def conflicting_spans(
    corpus: Corpus, doubts: Mapping[int, float], ignored: Collection[str]
) -> Iterator[tuple[Conflict, dict[int, Suspect]]]:
    """Yield each conflict, and for each copy a suspect on the words that are in dispute."""

    def as_compared(utterance: Utterance) -> Utterance:
        spans = tuple(span for span in utterance.spans if span.slot not in ignored)
        return replace(utterance, spans=spans, intent=None)

    for conflict in certain_conflicts(corpus, as_compared, doubts):
        models = [as_compared(corpus.utterances[way[0]]) for way in conflict.ways]
        copies = {index: as_compared(corpus.utterances[index]) for index in conflict.copies}
        suspects = {n: one for n, copy in copies.items() if (one := _dispute(n, copy, models))}
        if any(suspect.old != suspect.new for suspect in suspects.values()):
            yield conflict, suspects


def _dispute(index: int, copy: Utterance, models: list[Utterance]) -> Suspect | None:
    """Propose the first model's spans. Those that cut a word or have a gap cannot be proposed."""
    proposed, *others = (spans_carried(model, copy) for model in models)
    if proposed is None:
        return None
    ways = [set(spans) for spans in (copy.spans, proposed, *others) if spans is not None]
    disputed = set.union(*ways) - set.intersection(*ways)
    if not disputed or any(span.gaps for span in disputed):
        return None
    start, end = min(span.start for span in disputed), max(span.end for span in disputed)
    between = {
        span
        for span in set.intersection(*ways)
        if start <= span.start < span.end <= end and not span.gaps
        if not any(overlap(span, other) for other in disputed)
    }
    old, new = (in_order(sorted(way & disputed | between)) for way in ways[:2])
    return Suspect(index, start, end, old, new, COPIES_DIFFER, CERTAIN)
