"""How the corpus labels each phrase that is a span anywhere in it."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from slotgauge._model.corpus import Utterance, Words
from slotgauge._model.spans import OUTSIDE, Span, flat_view


class PhraseLabels:
    def __init__(self, utterances: Sequence[Utterance], ignored: Collection[str]) -> None:
        labelled = [
            (_caseless(utterance, start, end), slot)
            for utterance in utterances
            for start, end, slot in flat_view(utterance.spans)
            if slot not in ignored
        ]
        self._with_slot = Counter(labelled)
        self._labelled = Counter(phrase for phrase, _ in labelled)
        self._openings = {one[:n] for one in self._labelled for n in range(1, len(one) + 1)}
        self._unlabelled = Counter(one for u in utterances for _, one in self._left_out(u))

    def share_with_another_slot(self, utterance: Utterance, span: Span) -> float:
        phrase = _caseless(utterance, span.start, span.end)
        return 1 - self._with_slot[phrase, span.slot] / self._labelled[phrase]

    def shares_labelled(self, utterance: Utterance) -> list[float]:
        """For each word, how regularly an unlabelled phrase that it starts is a span elsewhere."""
        shares = [0.0] * len(utterance.words)
        for start, phrase in self._left_out(utterance):
            labelled = self._labelled[phrase]
            shares[start] = max(shares[start], labelled / (labelled + self._unlabelled[phrase]))
        return shares

    def _left_out(self, utterance: Utterance) -> Iterator[tuple[int, Words]]:
        """Yield each unlabelled phrase that is a span elsewhere, after where it starts."""
        is_free = [tag == OUTSIDE for tag in utterance.tags] + [False]
        for start in range(len(utterance.words)):
            end = start + 1
            while is_free[end - 1] and (one := _caseless(utterance, start, end)) in self._openings:
                if one in self._labelled:
                    yield start, one
                end += 1


def _caseless(utterance: Utterance, start: int, end: int) -> Words:
    return tuple(word.casefold() for word in utterance.words[start:end])
