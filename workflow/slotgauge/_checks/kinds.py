"""Whether a corpus labels slots or named entities. Only the verdict's wording depends on it."""

import re

from slotgauge._model.corpus import Corpus, slots_in

SLOTS, NER = "slots", "NER"
_USUAL_ENTITIES = ("per|pers|person", "loc|location|gpe", "org|organi[sz]ation|corporation")


def kind_of(corpus: Corpus) -> str:
    """A corpus of entities has no intents, and two of people, places and organisations."""
    if any(utterance.intent for utterance in corpus.utterances):
        return SLOTS
    names = [re.split(r"[\W_]", slot.lower())[0] for slot in slots_in(corpus.utterances)]
    found = sum(any(re.fullmatch(usual, name) for name in names) for usual in _USUAL_ENTITIES)
    return NER if found >= 2 else SLOTS
