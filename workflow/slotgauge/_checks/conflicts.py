"""Texts that a corpus labels in more than one way."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import accumulate

from slotgauge._checks.fragments import are_fragments
from slotgauge._checks.wording import wording
from slotgauge._model.copies import copy_key, folded
from slotgauge._model.corpus import Utterance
from slotgauge._model.intents import normal_intent
from slotgauge._model.spans import Span


def conflicts(utterances: Sequence[Utterance]) -> list[list[Utterance]]:
    """For each text with several sets of spans or several intents, the first utterance of each."""
    texts = list(map(text_of, utterances))
    counts, copies = Counter(texts), defaultdict(list)
    for text, utterance, is_cut in zip(texts, utterances, are_fragments(utterances), strict=True):
        if counts[text] > 1 and not is_cut:
            copies[text].append(utterance)
    return [ways for ways in map(_ways, copies.values()) if len(ways) > 1]


def text_of(utterance: Utterance) -> str:
    """Case, spaces and punctuation do not make another text, unless it has nothing else."""
    return wording(key := copy_key(utterance)) or key


def spans_in_letters(utterance: Utterance) -> frozenset[Span]:
    """Count spans in letters and digits, which are the same however a text is cut into words."""
    lengths = (sum(map(str.isalnum, wording(folded(word)))) for word in utterance.words)
    offsets = list(accumulate(lengths, initial=0)) if utterance.spans else []
    return frozenset(span.mapped(lambda a, b: (offsets[a], offsets[b])) for span in utterance.spans)


def _ways(copies: Sequence[Utterance]) -> list[Utterance]:
    """Copies with the very same words also conflict if only one span takes in a mark."""
    first_intent = next((utterance.intent for utterance in copies if utterance.intent), None)
    firsts = {(u.words, u.spans, u.intent): u for u in reversed(copies)}
    if len(firsts) == 1:
        return []
    ways: dict[object, Utterance] = {}
    variants: dict[object, dict[frozenset[Span], int]] = defaultdict(dict)
    for u in (u for u in copies if firsts[u.words, u.spans, u.intent] is u):
        spans = spans_in_letters(u)
        seen = variants[copy_key(u), spans]
        variant = seen.setdefault(frozenset(u.spans), len(seen))
        # A copy that has no intent contradicts none.
        ways.setdefault((spans, variant, normal_intent(u.intent or first_intent)), u)
    return list(ways.values())
