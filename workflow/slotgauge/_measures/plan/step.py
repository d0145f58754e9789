"""A step of the plan."""

from collections.abc import Sequence
from typing import NamedTuple

from slotgauge._model.corpus import Utterance
from slotgauge._model.spans import Span

LEAST_POINTS = 0.5  # a cause that is only likely is not worth a step below this


class Example(NamedTuple):
    """An utterance that shows the cause, and how it should probably be labelled.

    `focus` is the span to look at, if neither the proposal nor the step's labels tell.
    """

    utterance: Utterance
    proposed: Utterance | None = None
    focus: Span | None = None


class Step(NamedTuple):
    """`labels` are the slots, intents or phrases that it is about, the chief one first.

    `points` of the `measure` are at stake. The plainest `examples` come first.
    """

    kind: str
    title: str
    evidence: str
    action: str
    examples: Sequence[Example]
    labels: Sequence[str] = ()
    measure: str | None = None
    points: float | None = None
    command: str | None = None
