"""The corrections that the flat view of an utterance might need."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from slotgauge._model.corpus import Utterance
from slotgauge._model.spans import OUTSIDE, Span, flat_view, slot_of, spans_of, tags_of
from slotgauge._suspects.spans.suspect import Suspect

WRONG_SLOT, WRONG_BOUNDARY = "wrong slot", "wrong boundary"
MISSING, SPURIOUS = "missing span", "spurious span"
INCONSISTENT = "inconsistent with the same phrase elsewhere"

# For each word, the log probability of each tag that is worth considering.
Odds = Sequence[dict[str, float]]

_SURE = np.log(0.999)


class TagEdit(NamedTuple):
    """The words from `start` to `end` would take these tags. `slips` counts the mistakes mended."""

    start: int
    end: int
    tags: tuple[str, ...]
    reason: str
    slips: int


def possible_edits(utterance: Utterance, odds: Odds, guesses: Iterable[Span]) -> list[TagEdit]:
    """The word with the least likely tag is always tried, so that every utterance has an edit.

    No edit adds a span that the utterance has, or touches a span with a gap: tags cannot show one.
    """
    trust = [word[tag] for word, tag in zip(odds, utterance.tags, strict=True)]
    least = min(trust)
    doubted = {n for n, log_p in enumerate(trust) if log_p < _SURE or log_p == least}
    flat = replace(utterance, spans=flat_view(utterance.spans))
    edits = sorted(set(_edits(flat, odds, guesses, doubted)))
    if flat.spans == utterance.spans:
        return edits
    pieces = set(flat.spans).difference(utterance.spans)
    return [
        edit
        for edit in edits
        if not any(span.shifted(edit.start) in utterance.spans for span in spans_of(edit.tags))
        and not any(overlap(edit, piece) for piece in pieces)
    ]


def _edits(
    utterance: Utterance, odds: Odds, guesses: Iterable[Span], doubted: set[int]
) -> Iterator[TagEdit]:
    given, length = utterance.tags, len(utterance.words)
    likeliest = spans_of([max(word, key=word.__getitem__) for word in odds])
    proposals = {*guesses, *likeliest}
    for word in (n for n in doubted if given[n] == OUTSIDE):
        others = sorted(odds[word].keys() - {OUTSIDE}, key=lambda tag: (-odds[word][tag], tag))
        proposals |= {Span(word, word + 1, slot_of(tag)) for tag in others[:1]}
    for start, end, slot in utterance.spans:
        if doubted.intersection(range(start - 1, end + 1)):
            yield TagEdit(start, end, (OUTSIDE,) * (end - start), SPURIOUS, 1)
            proposals |= {Span(start, end, slot_of(tag)) for tag in odds[start] if tag != OUTSIDE}
            ends = ((start - 1, end), (start + 1, end), (start, end - 1), (start, end + 1))
            proposals |= {Span(a, b, slot) for a, b in ends if 0 <= a < b <= length}
    for span in proposals.difference(utterance.spans):
        yield _replacing(utterance, [span])
    for old in utterance.spans:
        if len(parts := [new for new in likeliest if overlap(old, new)]) > 1:
            yield _replacing(utterance, parts)


def _replacing(utterance: Utterance, new: Sequence[Span]) -> TagEdit:
    old = [span for span in utterance.spans if any(overlap(span, other) for other in new)]
    start, end = min(s.start for s in (*old, *new)), max(s.end for s in (*old, *new))
    tags = tuple(tags_of(new, end)[start:])
    if not old:
        return TagEdit(start, end, tags, MISSING, 1)
    moved = (old[0].start != new[0].start) + (old[-1].end != new[-1].end) + len(old) + len(new) - 2
    renamed = {span.slot for span in old} != {span.slot for span in new}
    return TagEdit(start, end, tags, WRONG_BOUNDARY if moved else WRONG_SLOT, moved + renamed)


def overlap(one: Span | TagEdit | Suspect, other: Span | TagEdit | Suspect) -> bool:
    return one.start < other.end and other.start < one.end
