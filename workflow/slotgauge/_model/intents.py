"""Intents as they are compared: several on one utterance are a set, whatever their order."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from slotgauge._model.corpus import Utterance
from slotgauge._model.normal_form import normal_label

# A mark joins two intents only between letters or digits, so `c++` and `c#_help` stay whole.
_JOINT = re.compile(r"(?<=[^\W_]) ?[#+] ?(?=[^\W_])")


def parts_of(intent: str) -> list[str]:
    return sorted(set(_JOINT.split(normal_label(intent))))


@lru_cache(maxsize=4096)
def normal_intent(intent: str | None) -> str | None:
    """Return the same text for each way of writing one set of intents."""
    return "#".join(parts_of(intent)) if intent else None


def intents_of(utterances: Iterable[Utterance]) -> list[str | None]:
    return [normal_intent(utterance.intent) for utterance in utterances]


def intent_counts(utterances: Iterable[Utterance]) -> Counter[str]:
    return Counter(filter(None, intents_of(utterances)))


def spellings(utterances: Iterable[Utterance]) -> dict[str, str]:
    """Return, for each normal intent, the way in which these utterances most often write it."""
    written = Counter(utterance.intent for utterance in utterances if utterance.intent)
    return {str(normal_intent(intent)): intent for intent, _ in reversed(written.most_common())}
