"""The best system's errors on one task. Each counts towards one step at most."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from slotgauge._measures.basis import Part
from slotgauge._model.corpus import Utterance, Words
from slotgauge._model.intents import intents_of, normal_intent
from slotgauge._scoring.scores import F1, NO_INTENT, Scores, counts_by_utterance, total
from slotgauge._scoring.span_errors import SpanErrors


class Mistake(NamedTuple):
    """`right` and `said` are slots or intents, or None where one side has no span.

    `row` counts through the test set, and `words` are a span's.
    """

    row: int
    right: str | None
    said: str | None
    words: Words = ()


class Mistakes:
    """`unexplained` are those that no step has taken yet.

    `tested` counts the labels by name, and `missed` those that the system got wrong.
    """

    def __init__(self, part: Part) -> None:
        scores = {name: [total(run).f1 for run in runs] for name, runs in part.counts.items()}
        self.model = max(scores, key=lambda name: sum(scores[name]) / len(scores[name]))
        self.part, self.measure = part, part.measure
        self.tested = self.count(part.reference)
        self.unexplained = list(self._on_spans() if self.measure == F1 else self._on_intents())
        self.missed = Counter(mistake.right for mistake in self.unexplained)
        output = part.votes[self.model]
        self._scores = total(counts_by_utterance(part.reference, output, self.measure))

    def labels_of(self, utterance: Utterance) -> list[str]:
        if self.measure == F1:
            return [span.slot for span in utterance.spans]
        return list(filter(None, [normal_intent(utterance.intent)]))

    def count(self, utterances: Iterable[Utterance]) -> Counter[str]:
        return Counter(label for utterance in utterances for label in self.labels_of(utterance))

    def explain(self, is_due: Callable[[Mistake], bool]) -> float:
        """Take these mistakes for a step, and return the points that mending them would gain."""
        due = list(filter(is_due, self.unexplained))
        self.unexplained = [one for one in self.unexplained if not is_due(one)]
        found = sum(one.right is not None for one in due)
        dropped = sum(one.said is not None for one in due)
        return (self._scores + Scores(found, found - dropped, 0)).f1 - self._scores.f1

    def _on_spans(self) -> Iterator[Mistake]:
        errors = SpanErrors(self.part.reference, self.part.votes[self.model])
        for number, (right, said) in errors.listed():
            if span := right or said:
                words = self.part.reference[number].words[span.start : span.end]
                slots = right.slot if right else None, said.slot if said else None
                yield Mistake(self.part.rows[number], *slots, words)

    def _on_intents(self) -> Iterator[Mistake]:
        answers = self.part.votes[self.model].intents or ()
        labels = intents_of(self.part.reference)
        for row, right, said in zip(self.part.rows, labels, answers, strict=True):
            if right and said != right:
                yield Mistake(row, right, said or NO_INTENT)
