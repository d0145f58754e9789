"""The key that ties a row of a review to its corpus, so that rows may be sorted or deleted.

    v1:5aff82b7c99b:test:17:1-3            words 1 and 2 of test utterance 17
    v2:0c1d22e0a4f1:test:17:intent         its intent
    v2:0c1d22e0a4f1:test:17:drawn-4-of-200 all of it, as the fourth of a sample

The second part is a checksum of the corpus. In version 2 it covers the intents too.
"""

import re
from functools import cache
from typing import NamedTuple

from slotgauge._files import value_sha256
from slotgauge._model.corpus import Corpus
from slotgauge._model.tasks import places

VERSION = 2
_NUMBER = r"\d{1,9}"
_KEY = re.compile(
    rf"v(?P<version>{_NUMBER}):(?P<checksum>\w+):(?P<split>train|dev|test):(?P<number>{_NUMBER}):"
    rf"(?:(?P<start>{_NUMBER})-(?P<end>{_NUMBER})|intent"
    rf"|drawn-(?P<turn>{_NUMBER})-of-(?P<size>{_NUMBER}))"
)


class Draw(NamedTuple):
    turn: int  # from 1
    size: int


class Target(NamedTuple):
    """What a row is about. `utterance` counts through the corpus; an intent has no words."""

    utterance: int
    start: int = 0
    end: int = 0
    draw: Draw | None = None

    @property
    def is_an_intent(self) -> bool:
        return self.start == self.end


class Keys:
    def __init__(self, corpus: Corpus) -> None:
        self._corpus, self.places = corpus, places(corpus)
        self.index_at = {place: index for index, place in enumerate(self.places)}
        self.checksum = cache(self._checksum)

    def key(self, target: Target) -> str:
        if target.draw:
            version, about = 2, f"drawn-{target.draw.turn}-of-{target.draw.size}"
        elif target.is_an_intent:
            version, about = 2, "intent"
        else:
            version, about = 1, f"{target.start}-{target.end}"
        split, number = self.places[target.utterance]
        return f"v{version}:{self.checksum(version)}:{split}:{number}:{about}"

    def target(self, key: str) -> Target:
        """Raise a `ValueError` that says what is wrong with the key, if anything is."""
        if (version := re.match(rf"v({_NUMBER}):", key)) and int(version[1]) > VERSION:
            raise ValueError("it was written by a later slotgauge. Upgrade to read it.")
        if not (parts := _KEY.fullmatch(key)):
            raise ValueError("its key is missing or changed. Export the sheet again.")
        if parts["checksum"] != self.checksum(int(parts["version"])):
            raise ValueError(
                "it is for another version of the corpus. Apply it to the audit it came from."
            )
        changed = ValueError("its key has been changed. Export the sheet again.")
        if (index := self.index_at.get((parts["split"], int(parts["number"])))) is None:
            raise changed
        length = len(self._corpus.utterances[index].words)
        if parts["turn"]:
            return Target(index, 0, length, Draw(int(parts["turn"]), int(parts["size"])))
        if not parts["start"]:
            return Target(index)
        if not int(parts["start"]) < int(parts["end"]) <= length:
            raise changed
        return Target(index, int(parts["start"]), int(parts["end"]))

    def _checksum(self, version: int) -> str:
        utterances = self._corpus.utterances
        if version == 1:
            return value_sha256([(u.words, u.spans, u.split) for u in utterances])[:12]
        return value_sha256([(u.words, u.spans, u.split, u.intent) for u in utterances])[:12]
