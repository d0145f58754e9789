"""Where a system's spans differ from the reference's."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from slotgauge._model.answers import Answer
from slotgauge._model.corpus import Utterance
from slotgauge._model.spans import Span
from slotgauge._scoring.scores import Scores


class Differences(NamedTuple):
    """Right spans and strays are counted by slot. The others are listed, in order.

    A listed span's positions count through all the utterances, laid end to end.
    """

    correct: Counter[str]
    unfound: list[Span]  # of the reference
    false: list[Span]  # of the system
    strays: Counter[str]

    def by_slot(self) -> dict[str, Scores]:
        predicted = self.correct + self.strays + Counter(span.slot for span in self.false)
        labelled = self.correct + Counter(span.slot for span in self.unfound)
        slots = sorted(predicted.keys() | labelled.keys())
        return {slot: Scores(self.correct[slot], predicted[slot], labelled[slot]) for slot in slots}

    def overall(self) -> Scores:
        correct = self.correct.total()
        predicted = correct + len(self.false) + self.strays.total()
        return Scores(correct, predicted, correct + len(self.unfound))


def differences(reference: Sequence[Utterance], answers: Sequence[Answer]) -> Differences:
    found, shift = Differences(Counter(), [], [], Counter()), 0
    for utterance, answer in zip(reference, answers, strict=True):
        shared = set(utterance.spans) & set(answer.spans)
        found.correct.update(span.slot for span in shared)
        found.unfound.extend(_moved(span, shift) for span in utterance.spans if span not in shared)
        found.false.extend(_moved(span, shift) for span in answer.spans if span not in shared)
        found.strays.update(answer.strays)
        shift += len(utterance.words)
    return found


def _moved(span: Span, shift: int) -> Span:
    return Span(span.start + shift, span.end + shift, span.slot)
