"""Texts that a corpus labels in more than one way."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import accumulate, pairwise

from slotgauge._checks.fragments import are_fragments
from slotgauge._checks.wording import wording
from slotgauge._model.copies import copy_key, folded
from slotgauge._model.corpus import Utterance
from slotgauge._model.intents import normal_intent
from slotgauge._model.spans import Span

Ways = list[list[int]]  # for each labelling of one text, the indices of the copies that have it


def conflicts(utterances: Sequence[Utterance]) -> list[list[Utterance]]:
    """For each text with several sets of spans or several intents, the first utterance of each."""
    by_text = (ways_of(copies) for copies in copies_by_text(utterances))
    return [[utterances[way[0]] for way in ways] for ways in by_text if len(ways) > 1]


def copies_by_text(utterances: Sequence[Utterance]) -> list[dict[int, Utterance]]:
    """For each text that occurs more than once, its copies by their indices."""
    texts = list(map(text_of, utterances))
    counts, copies = Counter(texts), defaultdict[str, dict[int, Utterance]](dict)
    for index, (text, is_cut) in enumerate(zip(texts, are_fragments(utterances), strict=True)):
        if counts[text] > 1 and not is_cut:
            copies[text][index] = utterances[index]
    return list(copies.values())


def text_of(utterance: Utterance) -> str:
    """Case, spaces and punctuation do not make another text, unless it has nothing else."""
    return wording(key := copy_key(utterance)) or key


def spans_in_letters(utterance: Utterance) -> frozenset[Span]:
    """Count spans in letters and digits, which are the same however a text is cut into words."""
    offsets = _letters_before(utterance) if utterance.spans else []
    return frozenset(span.mapped(lambda a, b: (offsets[a], offsets[b])) for span in utterance.spans)


def spans_carried(source: Utterance, copy: Utterance) -> tuple[Span, ...] | None:
    """Put the spans of a text on the words of a copy. Return None if one would cut a word."""
    if list(map(folded, source.words)) == list(map(folded, copy.words)):
        return source.spans
    theirs, words = _letters_before(source), list(enumerate(pairwise(_letters_before(copy))))
    starts = {first: number for number, (first, last) in words if first < last}
    ends = {last: number + 1 for number, (first, last) in words if first < last}
    pieces = [(theirs[start], theirs[end]) for span in source.spans for start, end in span.pieces]
    if not all(first < last and first in starts and last in ends for first, last in pieces):
        return None
    return tuple(s.mapped(lambda a, b: (starts[theirs[a]], ends[theirs[b]])) for s in source.spans)


def ways_of(copies: Mapping[int, Utterance]) -> Ways:
    """Copies with the very same words also conflict if only one span takes in a mark."""
    alike = defaultdict(list)
    for index, utterance in copies.items():
        alike[utterance.words, utterance.spans, utterance.intent].append(index)
    if len(alike) == 1:
        return [list(copies)]
    first_intent = next((u.intent for u in copies.values() if u.intent), None)
    ways: dict[object, list[int]] = defaultdict(list)
    variants: dict[object, dict[frozenset[Span], int]] = defaultdict(dict)
    for indices in alike.values():
        spans = spans_in_letters(u := copies[indices[0]])
        seen = variants[copy_key(u), spans]
        variant = seen.setdefault(frozenset(u.spans), len(seen))
        # A copy that has no intent contradicts none.
        ways[spans, variant, normal_intent(u.intent or first_intent)] += indices
    return list(ways.values())


def _letters_before(utterance: Utterance) -> list[int]:
    lengths = (sum(map(str.isalnum, wording(folded(word)))) for word in utterance.words)
    return list(accumulate(lengths, initial=0))
