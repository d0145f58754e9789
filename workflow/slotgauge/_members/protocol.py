"""What the workflow asks of a member of the committee, whether it finds spans or intents."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Protocol, runtime_checkable

from slotgauge._model.corpus import Utterance
from slotgauge._model.outputs import SystemOutput
from slotgauge._model.spans import flat_view


class Member(Protocol):
    """It is built with `seed` and its settings as keyword arguments.

    An utterance comes with its words and group and, in `fit`, with all its spans and its intent.
    """

    def fit(self, train: Sequence[Utterance], dev: Sequence[Utterance]) -> None:
        """Learn from `train`. `dev` may be empty."""

    def predict(self, utterances: Sequence[Utterance]) -> SystemOutput:
        """A tagger gives spans and a classifier gives intents, each with their probabilities."""


@runtime_checkable
class Refittable(Protocol):
    """A member that is costly to build, so that one object is fitted to several folds in turn."""

    def make_room_for(self, utterances: Sequence[Utterance]) -> None:
        """Size the vocabulary and the labels for every fold, so that one network serves all."""


def with_flat_spans(utterances: Iterable[Utterance]) -> list[Utterance]:
    """Return copies whose spans are the flat view."""
    return [replace(utterance, spans=flat_view(utterance.spans)) for utterance in utterances]


def tags_in(utterances: Iterable[Utterance]) -> list[str]:
    return sorted({tag for utterance in utterances for tag in utterance.tags})
