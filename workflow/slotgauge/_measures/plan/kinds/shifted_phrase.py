"""A phrase that the test set labels in one way, and training in another."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from slotgauge._checks.label_shift import Shift
from slotgauge._measures.phrases import counted, listed
from slotgauge._measures.plan.case import Case
from slotgauge._measures.plan.step import Example, Step
from slotgauge._model.corpus import Utterance, Words
from slotgauge._model.spans import OUTSIDE, Span

KIND = "shifted phrase"


def steps(case: Case) -> Iterator[Step]:
    if not (task := case.on_spans) or not (shifts := shifts_into_test(case)):
        return
    lost = Counter(" ".join(mistake.words) for mistake in task.unexplained)
    phrases = sorted(shifts, key=lambda phrase: -lost[phrase])
    evidence = f"{shifts[phrases[0]]}. A system that follows one is marked wrong by the other."
    if others := [f'"{phrase}"' for phrase in phrases[1:]]:
        evidence += f" So it is with {counted(len(others), 'other phrase')}: {listed(others)}."
    yield Step(
        KIND,
        f'Label "{phrases[0]}" alike in training and test',
        evidence,
        "Decide which split is right, and relabel the other. The proposals follow training.",
        [example for phrase in phrases for example in _examples(case, shifts[phrase])],
        phrases,
        task.measure,
        task.explain(lambda mistake: " ".join(mistake.words) in shifts),
    )


def shifts_into_test(case: Case) -> dict[str, Shift]:
    return {one.phrase: one for one in case.checked.shifts if one.phrase and one.split == "test"}


def _examples(case: Case, shift: Shift) -> Iterator[Example]:
    words = tuple(str(shift.phrase).split(" "))
    in_training = Counter(label for u in case.train for _, label in _mentions(u, words))
    del in_training[shift.label]
    for usual, _ in in_training.most_common(1):
        for utterance in case.test:
            starts = [start for start, label in _mentions(utterance, words) if label == shift.label]
            old = [Span(start, start + len(words), shift.label) for start in starts]
            new = [span._replace(slot=usual) for span in old if usual != OUTSIDE]
            if old:
                kept = (span for span in utterance.spans if span not in old)
                yield Example(utterance, replace(utterance, spans=(*kept, *new)))


def _mentions(utterance: Utterance, words: Words) -> Iterator[tuple[int, str]]:
    """Yield each mention's start and label. One that is only a part of a span has none."""
    for start in range(len(utterance.words)):
        if utterance.words[start : (end := start + len(words))] == words:
            touching = [span for span in utterance.spans if span.start < end and start < span.end]
            yield from ((start, span.slot) for span in touching if span[:2] == (start, end))
            if not touching:
                yield start, OUTSIDE
