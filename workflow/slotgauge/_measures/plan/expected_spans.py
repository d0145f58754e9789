"""The places where a corpus would be expected to have a span, and whether it has.

A span is expected if most systems give it, or if its words have that label in half of their other
mentions. A mention beside the same word counts for more.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from slotgauge._checks.phrases import labelled_phrases, unlabelled_mentions
from slotgauge._measures.basis import Part
from slotgauge._measures.plan.step import Example
from slotgauge._model.copies import folded
from slotgauge._model.corpus import Corpus, Utterance
from slotgauge._model.spans import OUTSIDE, Span
from slotgauge._model.tasks import tested_indices

_Place = tuple[int, Span]  # with the index of its utterance


class Expected(NamedTuple):
    """It is either `is_marked`, or it touches no span of its utterance."""

    utterance: Utterance
    span: Span
    is_marked: bool


def expected_spans(corpus: Corpus, part: Part | None) -> list[Expected]:
    """Those with both reasons come first. Of two unmarked ones that overlap, the longer is kept."""
    reasons = Counter([*(_by_systems(corpus, part) if part else ()), *_by_precedent(corpus)])
    found, proposed = {}, defaultdict[int, list[Span]](list)
    for index, span in sorted(reasons, key=lambda place: place[1].start - place[1].end):
        utterance = corpus.utterances[index]
        if span in utterance.spans:
            found[index, span] = Expected(utterance, span, True)
        elif not _touches(span, [*utterance.spans, *proposed[index]]):
            found[index, span] = Expected(utterance, span, False)
            proposed[index].append(span)
    return [found[place] for place, _ in reasons.most_common() if place in found]


def with_them_marked(missed: Iterable[Expected]) -> list[Example]:
    by_utterance = defaultdict(list)
    for one in missed:
        by_utterance[id(one.utterance)].append(one)
    return [
        Example(u := its[0].utterance, replace(u, spans=(*u.spans, *(one.span for one in its))))
        for its in by_utterance.values()
    ]


def _by_systems(corpus: Corpus, part: Part) -> Iterator[_Place]:
    indices = tested_indices(corpus)
    answers = [output.spans for output in part.votes.values() if output.spans]
    for row, *said in zip(part.rows, *answers, strict=True):
        votes = Counter(span for spans in said for span in spans)
        yield from ((indices[row], s) for s, count in votes.items() if 2 * count > len(answers))


def _by_precedent(corpus: Corpus) -> Iterator[_Place]:
    shared = cache(folded)
    texts = [Utterance(tuple(map(shared, u.words)), u.spans) for u in corpus.utterances]
    mentions = [(index, span) for index, u in enumerate(texts) for span in u.spans if not span.gaps]
    mentions += _unlabelled(texts)

    def contexts(index: int, span: Span) -> list[Hashable]:
        words = texts[index].words
        phrase = words[span.start : span.end]
        before, after = words[: span.start][-1:], words[span.end :][:1]
        return [(phrase, "before", before), (phrase, "after", after), (phrase,)]

    labels = defaultdict[Hashable, Counter[str]](Counter)
    for index, span in mentions:
        for context in contexts(index, span):
            labels[context][span.slot] += 1
    for index, span in mentions:
        others = Counter[str]()
        for context in contexts(index, span):
            others.update(labels[context])
            others[span.slot] -= 1
        count, slot = max((n, slot) for slot, n in others.items() if slot != OUTSIDE)
        if count and 2 * count >= others.total():
            yield index, span._replace(slot=slot)


def _unlabelled(texts: Sequence[Utterance]) -> Iterator[_Place]:
    for index, phrase in dict.fromkeys(unlabelled_mentions(texts, labelled_phrases(texts))):
        words, spans = texts[index].words, texts[index].spans
        starts = (n for n in range(len(words)) if words[n : n + len(phrase)] == phrase)
        mentions = (Span(start, start + len(phrase), OUTSIDE) for start in starts)
        yield from ((index, span) for span in mentions if not _touches(span, spans))


def _touches(span: Span, others: Iterable[Span]) -> bool:
    return any(other.start < span.end and span.start < other.end for other in others)
