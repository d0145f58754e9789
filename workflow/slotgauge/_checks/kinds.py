"""Whether a corpus labels slots or named entities. Only the verdict's wording depends on it."""

import re
from collections.abc import Sequence

from slotgauge._model.corpus import Corpus, Utterance, slots_in
from slotgauge._model.tasks import word_count

SLOTS, NER = "slots", "NER"
_USUAL_ENTITIES = ("per|pers|person", "loc|location|gpe", "org|organi[sz]ation|corporation")
_FEWEST_WORDS_OF_PROSE = 15  # in a sentence, on average


def kind_of(corpus: Corpus) -> str:
    """A corpus of entities has no intents. It is prose, or has the usual types of entity."""
    utterances = corpus.utterances
    if any(utterance.intent for utterance in utterances):
        return SLOTS
    return NER if _has_usual_entities(utterances) or _is_prose(utterances) else SLOTS


def _has_usual_entities(utterances: Sequence[Utterance]) -> bool:
    """Whether it labels two of people, places and organisations."""
    names = [re.split(r"[\W_]", slot.lower())[0] for slot in slots_in(utterances)]
    return sum(any(re.fullmatch(usual, name) for name in names) for usual in _USUAL_ENTITIES) >= 2


def _is_prose(utterances: Sequence[Utterance]) -> bool:
    """What people say to an assistant is short, or else has no full stop."""
    with_a_stop = sum(utterance.text.rstrip().endswith((".", "。")) for utterance in utterances)
    is_long = word_count(utterances) >= _FEWEST_WORDS_OF_PROSE * len(utterances)
    return is_long and 2 * with_a_stop > len(utterances)
