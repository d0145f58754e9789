"""Texts that a corpus labels in more than one way."""

from collections import defaultdict
from collections.abc import Sequence

from slotgauge._model.copies import copy_key
from slotgauge._model.corpus import Utterance
from slotgauge._model.intents import normal_intent


def conflicts(utterances: Sequence[Utterance]) -> list[list[Utterance]]:
    """For each text with several sets of spans or several intents, the first utterance of each."""
    ways: dict[str, dict[object, Utterance]] = defaultdict(dict)
    intents = {copy_key(u): normal_intent(u.intent) for u in reversed(utterances) if u.intent}
    for utterance in utterances:
        text = copy_key(utterance)
        intent = normal_intent(utterance.intent) or intents.get(text)  # none contradicts no other
        ways[text].setdefault((utterance.spans, intent), utterance)
    return [list(found.values()) for found in ways.values() if len(found) > 1]
