"""Copies of a text that are labelled differently, of which some are certainly wrong."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from slotgauge._checks.conflicts import Ways, copies_by_text, ways_of
from slotgauge._model.corpus import Corpus, Utterance
from slotgauge._model.tasks import has_documents

COPIES_DIFFER = "copies differ"
CERTAIN = 1.0

_MOST_WORDS_OF_A_REPLY = 5
_LEAST_COPIES_OF_A_HABIT = 3


class Conflict(NamedTuple):
    """`ways` has the copies with each labelling, the likeliest labelling first."""

    ways: Ways

    @property
    def model(self) -> int:
        return self.ways[0][0]

    @property
    def copies(self) -> list[int]:
        return [index for way in self.ways for index in way]

    @property
    def dissenters(self) -> list[int]:
        return self.copies[len(self.ways[0]) :]

    def rivals_of(self, index: int) -> list[int]:
        """Return a copy with each of the other labellings."""
        return [way[0] for way in self.ways if index not in way]


def certain_conflicts(
    corpus: Corpus,
    as_compared: Callable[[Utterance], Utterance | None],
    doubts: Mapping[int, float],
) -> list[Conflict]:
    """`as_compared` leaves an utterance only the labels that count, or else leaves it out.

    The likeliest labelling has most copies, then the fewest of `doubts`, and then most spans.
    """
    is_in_context = has_documents(corpus.utterances)

    def doubt(indices: list[int]) -> float:
        return max(doubts.get(index, 0) for index in indices)

    def unlikeliness(way: list[int]) -> tuple[float, ...]:
        return -len(way), doubt(way), -len(corpus.utterances[way[0]].spans)

    found = []
    for copies in copies_by_text(corpus.utterances):
        compared = {index: one for index, copy in copies.items() if (one := as_compared(copy))}
        ways = sorted(ways_of(compared), key=unlikeliness)
        if len(ways) > 1 and not _may_rightly_differ(copies[ways[0][0]], ways, is_in_context):
            found.append(Conflict(ways))
    return sorted(found, key=lambda conflict: -doubt(conflict.dissenters))


def _may_rightly_differ(text: Utterance, ways: Ways, is_in_context: bool) -> bool:
    """What a reply such as `two` means depends on what was asked.

    A file may not mark its dialogues, but a second labelling that keeps coming is no slip.
    """
    words = sum(any(map(str.isalnum, word)) for word in text.words)
    is_a_habit = len(ways[1]) >= _LEAST_COPIES_OF_A_HABIT
    return words <= _MOST_WORDS_OF_A_REPLY and (is_in_context or is_a_habit)
