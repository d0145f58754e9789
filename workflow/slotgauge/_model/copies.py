"""Utterances that are copies of one another."""

from collections.abc import Sequence
from unicodedata import normalize

from slotgauge._model.corpus import Utterance


def copy_key(utterance: Utterance) -> str:
    """Return what copies of an utterance have in common: their words, whatever their case."""
    return folded(" ".join(utterance.words))


def folded(text: str) -> str:
    return normalize("NFC", text.casefold())


def repeat_count(utterances: Sequence[Utterance]) -> int:
    """Count the utterances that are a copy of an earlier one."""
    return len(utterances) - len(set(map(copy_key, utterances)))
