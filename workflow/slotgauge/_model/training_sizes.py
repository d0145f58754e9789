"""Nested parts of a training split, for the learning curve."""

from collections.abc import Sequence

from slotgauge._files import value_sha256
from slotgauge._model.copies import copy_key
from slotgauge._model.corpus import Utterance

# The training split is divided by each of these.
DIVISORS = (8, 4, 2)


def part_of(utterances: Sequence[Utterance], divisor: int) -> list[int]:
    """Return the places of a random part. Groups are taken in turn, since new data comes so."""

    def turn(place: int) -> tuple[str, str]:
        group, text = utterances[place].group, copy_key(utterances[place])
        return value_sha256(["part", group or text]), value_sha256([text, place])

    return sorted(sorted(range(len(utterances)), key=turn)[: len(utterances) // divisor])
