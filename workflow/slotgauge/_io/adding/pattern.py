"""The record that new ones are written like."""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

from slotgauge._io.containers.file import File
from slotgauge._io.decoding.entries import AnnotatedWords, Entry, FileRead


class Pattern(NamedTuple):
    """`plain_word` is the position of a word that is in no span, if the record has tags."""

    read: FileRead
    entry: Entry
    plain_word: int
    last_of_its_split: Entry

    @property
    def file(self) -> File:
        return self.read.source.file


def pattern_among(read: FileRead, entries: Sequence[Entry]) -> Pattern:
    """Take the last entry that shows how an intent and a word with no span are written."""
    best = max(reversed(entries), key=lambda one: (bool(one.facts.intent), _plain_word(one) >= 0))
    return Pattern(read, best, _plain_word(best), entries[-1])


def unused_names(pattern: Pattern) -> Iterator[int]:
    """Yield numbers that no record of the file has as its id or its group."""
    facts = [entry.facts for entry in pattern.read.entries]
    names = (name for one in facts for name in (one.id, one.group) if name)
    numbers = (int(name) for name in names if name.isdecimal() and len(name) < 16)
    return count(max(len(facts), *numbers, 0) + 1)


def _plain_word(entry: Entry) -> int:
    """Its cell is found by its text, so it must be unlike a number, a tag and an id."""
    if not isinstance(entry, AnnotatedWords):
        return 0
    labelled = {position for span in entry.spans for position in span.positions}
    free = [(n, word) for n, word in enumerate(entry.words) if n not in labelled]
    plain = (n for n, word in free if word.isalpha() and word not in ("O", "o", *entry.facts))
    return next(plain, -1)
