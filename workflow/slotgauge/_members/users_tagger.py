"""The public protocol for a user's own tagger, and the member that holds one to it."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from slotgauge._errors import SlotgaugeError
from slotgauge._members.protocol import with_flat_spans
from slotgauge._model.corpus import Utterance
from slotgauge._model.outputs import Probabilities, SystemOutput

_TAG = re.compile(r"O|[BI]-.+")
_TOLERANCE = 0.02


class Prediction(NamedTuple):
    """A tag for each word, utterances end to end, and a row of probabilities over `labels`.

    Tags are `O`, `B-slot` or `I-slot`, but need not form valid IOB2.
    """

    tags: Sequence[str]
    labels: Sequence[str]
    probabilities: NDArray[np.floating]


class Tagger(Protocol):
    """A member of the committee. It is built with `seed` and its settings as keyword arguments.

    An utterance comes with its words and group and, in `fit`, with its intent and the flat
    view of its spans.
    """

    def fit(self, train: Sequence[Utterance], dev: Sequence[Utterance]) -> None:
        """Learn from `train`. `dev` may be empty."""

    def predict(self, utterances: Sequence[Utterance]) -> Prediction | Sequence[Sequence[str]]:
        """Return a `Prediction`, or else a list of tags for each utterance."""


class CheckedTagger:
    """It gives the tagger the flat view, and checks what the tagger returns."""

    def __init__(self, tagger: Tagger) -> None:
        self._tagger = tagger

    def fit(self, train: Sequence[Utterance], dev: Sequence[Utterance]) -> None:
        self._tagger.fit(with_flat_spans(train), with_flat_spans(dev))

    def predict(self, utterances: Sequence[Utterance]) -> SystemOutput:
        # The tagger gets a list of its own, which it may sort or empty.
        return _checked(self._tagger.predict(list(utterances)), utterances)


def _checked(output: Any, utterances: Sequence[Utterance]) -> SystemOutput:
    prediction = output if isinstance(output, Prediction) else _from_lists(output, utterances)
    tags, labels = list(map(str, prediction.tags)), list(map(str, prediction.labels))
    probabilities = np.asarray(prediction.probabilities)
    words = sum(len(utterance.words) for utterance in utterances)
    if len(tags) != words:
        raise _fault(f"{len(tags)} tags for {words} words")
    if odd := [tag for tag in {*tags, *labels} if not _TAG.fullmatch(tag)]:
        raise _fault(f"the tag {min(odd)!r}, which is not O, B-slot or I-slot")
    if len(set(labels)) < len(labels) or set(tags) - set(labels):
        raise _fault("labels that do not list each of its tags once")
    if probabilities.shape != (words, len(labels)):
        raise _fault(f"probabilities of shape {probabilities.shape}, not {(words, len(labels))}")
    sums = probabilities.sum(axis=1, dtype=np.float32)
    if not (probabilities.min() >= 0 and np.allclose(sums, 1, atol=_TOLERANCE)):
        raise _fault("probabilities that are negative, or do not sum to 1 for each word")
    return SystemOutput.of_tags(utterances, tags, Probabilities(labels, probabilities))


def _from_lists(output: Any, utterances: Sequence[Utterance]) -> Prediction:
    if not hasattr(output, "__iter__"):
        raise _fault(f"{output!r:.40}, not a Prediction or a list of tags for each utterance")
    lists = list(output)
    if len(lists) != len(utterances):
        raise _fault(f"{len(lists)} lists of tags for {len(utterances)} utterances")
    for tags, utterance in zip(lists, utterances, strict=True):
        if isinstance(tags, str) or len(tags) != len(utterance.words):
            raise _fault(
                f"{tags!r:.60} for the {len(utterance.words)} words {utterance.text!r:.60}"
            )
    end_to_end = [str(tag) for tags in lists for tag in tags]
    return Prediction(end_to_end, *Probabilities.certain(end_to_end))


def _fault(what: str) -> SlotgaugeError:
    return SlotgaugeError(f"the tagger's `predict` returned {what}. docs/api.md has the protocol.")
