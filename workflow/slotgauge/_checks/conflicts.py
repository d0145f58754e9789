"""Texts that a corpus labels in more than one way."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from slotgauge._model.copies import copy_key
from slotgauge._model.corpus import Utterance
from slotgauge._model.intents import normal_intent


def conflicts(utterances: Sequence[Utterance]) -> list[list[Utterance]]:
    """For each text with several sets of spans or several intents, the first utterance of each."""
    texts = list(map(copy_key, utterances))
    counts = Counter(texts)
    copies = [(text, u) for text, u in zip(texts, utterances, strict=True) if counts[text] > 1]
    first_intents = {text: u.intent for text, u in reversed(copies) if u.intent}
    ways: dict[str, dict[object, Utterance]] = defaultdict(dict)
    for text, utterance in copies:
        # A copy that has no intent contradicts none.
        intent = normal_intent(utterance.intent or first_intents.get(text))
        ways[text].setdefault((frozenset(utterance.spans), intent), utterance)
    return [list(found.values()) for found in ways.values() if len(found) > 1]
