"""The key that ties a row of a review to its corpus, so that rows may be sorted or deleted.

    v3:0c1d22e0a4f1:test:17:1-3            words 1 and 2 of test utterance 17
    v3:0c1d22e0a4f1:test:17:intent         its intent
    v3:0c1d22e0a4f1:test:17:drawn-4-of-200 all of it, as the fourth of a sample

The second part is a checksum of the corpus's words, spans, splits and intents.
"""

import re
from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

from slotgauge._files import value_sha256
from slotgauge._model.brackets import printable
from slotgauge._model.corpus import Corpus, Utterance
from slotgauge._model.tasks import places
from slotgauge._results.upgrade import EarlierRows

VERSION = 3
LONGEST_CELL = 32_000  # a spreadsheet holds little more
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


class RowKeys:
    def __init__(self, corpus: Corpus) -> None:
        self._corpus, self.places = corpus, places(corpus)
        self.index_at = {place: index for index, place in enumerate(self.places)}
        labelled = [
            (u.words, sorted((*span, span.gaps) for span in u.spans), u.split, u.intent)
            for u in corpus.as_written().utterances
        ]
        self._checksum = value_sha256(labelled)[:12]

    def key(self, target: Target) -> str:
        about = "intent" if target.is_an_intent else f"{target.start}-{target.end}"
        if target.draw:
            about = f"drawn-{target.draw.turn}-of-{target.draw.size}"
        split, number = self.places[target.utterance]
        return f"v{VERSION}:{self._checksum}:{split}:{number}:{about}"

    def subject(self, cells: Mapping[str, str]) -> tuple[Target, Utterance]:
        """Return what a row is about, and its utterance as the row shows it.

        Raise a `ValueError` that says why, if the row does not belong to this corpus.
        """
        if (version := re.match(rf"v({_NUMBER}):", cells["key"])) and int(version[1]) > VERSION:
            raise ValueError("it was written by a later slotgauge. Upgrade to read it.")
        if not (parts := _KEY.fullmatch(cells["key"])):
            raise ValueError("its key is missing or changed. Export the sheet again.")
        index = self.index_at.get((parts["split"], int(parts["number"])))
        if index is None or not (shown := self._shown(index, parts, cells)):
            raise ValueError(
                "it is for another version of the corpus. Apply it to the audit it came from."
            )
        if parts["turn"]:
            draw = Draw(int(parts["turn"]), int(parts["size"]))
            return Target(index, 0, len(shown.words), draw), shown
        if not parts["start"]:
            return Target(index), shown
        if not int(parts["start"]) < int(parts["end"]) <= len(shown.words):
            raise ValueError("its key has been changed. Export the sheet again.")
        return Target(index, int(parts["start"]), int(parts["end"])), shown

    def _shown(self, index: int, key: re.Match[str], cells: Mapping[str, str]) -> Utterance | None:
        utterance = self._corpus.utterances[index]
        if int(key["version"]) != VERSION:
            return self._other_versions.shown(cells, utterance)
        return utterance if key["checksum"] == self._checksum else None

    @cached_property
    def _other_versions(self) -> EarlierRows:
        return EarlierRows(self._corpus)


def is_a_key(cell: str) -> bool:
    return bool(_KEY.fullmatch(cell))


def covers_every_label(key: str) -> bool:
    """Whether a row with this key is refused once any label of its corpus has changed."""
    return key.startswith(f"v{VERSION}:")


def as_a_cell(utterance: Utterance) -> str:
    return printable(str(utterance)).strip()[:LONGEST_CELL]
