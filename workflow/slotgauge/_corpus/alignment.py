"""Checking that a system's output is about the same words as the reference."""

from collections.abc import Sequence
from itertools import zip_longest
from pathlib import Path

from slotgauge._corpus.model import Corpus, Utterance
from slotgauge._corpus.tasks import tested
from slotgauge._errors import SlotgaugeError

_REMEDY = "Give the same utterances, in the same order and with the same words."


def aligned(reference: Sequence[Utterance], output: Corpus, path: Path) -> list[Utterance]:
    """Return the output's utterances, or refuse it at the first word that differs."""
    found = list(output.utterances)
    if len(found) != len(reference):
        found = tested(output)
    for number, (expected, given) in enumerate(zip_longest(reference, found), start=1):
        if given is None:
            line = found[-1].line if found else 1
            problem = f"it ends before utterance {number}, which starts {expected.words[0]!r}"
            raise SlotgaugeError(f"{path}:{line}: {problem}. {_REMEDY}")
        if expected is None or given.words != expected.words:
            pairs = enumerate(zip_longest(expected.words if expected else (), given.words))
            position, (wanted, word) = next(pair for pair in pairs if pair[1][0] != pair[1][1])
            line = given.line + (position if output.format in ("columns", "table") else 0)
            raise SlotgaugeError(
                f"{path}:{line}: word {position + 1} of utterance {number} is {_shown(word)}, "
                f"but in the reference it is {_shown(wanted)}. {_REMEDY}"
            )
    return found


def _shown(word: str | None) -> str:
    return "missing" if word is None else repr(word)
