"""Each intent's different texts as vectors, to tell how alike two sets of them are."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from slotgauge._members.terms import TfIdf, counted
from slotgauge._model.copies import copy_key, folded
from slotgauge._model.corpus import Utterance
from slotgauge._model.intents import parts_of

_MOST_OF_AN_INTENT = 400
_STEM = 4


class IntentTexts:
    """An utterance with several intents is left out. A large intent gives an even sample."""

    def __init__(self, utterances: Sequence[Utterance]) -> None:
        by_text = defaultdict[str, dict[str, Utterance]](dict)
        self.utterances = defaultdict[str, list[Utterance]](list)
        for utterance in utterances:
            if utterance.intent and len(parts := parts_of(utterance.intent)) == 1:
                by_text[parts[0]].setdefault(copy_key(utterance), utterance)
                self.utterances[parts[0]].append(utterance)
        self.samples = {
            intent: [*texts.values()][:: 1 + (len(texts) - 1) // _MOST_OF_AN_INTENT]
            for intent, texts in by_text.items()
        }
        self._weights = TfIdf(
            lambda some: counted({*features(utterance)} for utterance in some),
            [utterance for sample in self.samples.values() for utterance in sample],
        )

    def vectors(self, utterances: Sequence[Utterance]) -> Any:
        """Return a sparse row of unit length for each."""
        return self._weights.rows(utterances)


def features(utterance: Utterance) -> list[str]:
    words = list(map(folded, utterance.words))
    slots = [f"[{span.slot}]" for span in utterance.spans]
    return [*words, *(f"{word[:_STEM]}-" for word in words), *slots]
