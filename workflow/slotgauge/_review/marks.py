"""Finding an utterance again, after its files have been edited.

An utterance is known by its text, wherever that has moved. A text may have copies, so a mark also
holds short checksums of whatever told this copy from the others: its id, its labels, its file, and
the texts before and after it. If these no longer point to one copy, none is chosen.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import groupby
from pathlib import PurePath
from typing import NamedTuple

from slotgauge._files import value_sha256
from slotgauge._io.decoding.identity import has_made_id
from slotgauge._model.corpus import Corpus, Utterance, unspaced, unspaced_spans
from slotgauge._model.intents import normal_intent
from slotgauge._model.normal_form import composed
from slotgauge._model.tasks import tested

MARK = r"[0-9a-f]{12}_[0-9]{1,9}_[0-9]{1,9}_[0-9]{1,9}_[0-9a-fx]{24}"
_TELLS_NOTHING = "xxxx"  # in place of a checksum that other copies share


class _Traits(NamedTuple):
    """Checksums of what may tell a copy from the others."""

    id: str
    labels: str
    file: str
    text_before: str
    text_after: str


class _Mark(NamedTuple):
    text: str
    turn: int  # among the copies, from 0
    copies: int
    alike: int  # how many of them had its labels
    traits: _Traits
    arrangement: str  # a checksum of where all the copies stood

    def __str__(self) -> str:
        counts = f"{self.turn}_{self.copies}_{self.alike}"
        return f"{self.text}_{counts}_{''.join(self.traits)}{self.arrangement}"

    @classmethod
    def parse(cls, mark: str) -> "_Mark":
        text, turn, copies, alike, checksums = mark.split("_")
        *traits, arrangement = re.findall("....", checksums)
        return cls(text, int(turn), int(copies), int(alike), _Traits(*traits), arrangement)


class Marks:
    """The marks of a corpus's utterances, and the way from an earlier mark to one of them."""

    def __init__(self, corpus: Corpus) -> None:
        self._utterances = corpus.utterances
        self._texts = [text_of(utterance) for utterance in corpus.utterances]
        self._copies = defaultdict[str, list[int]](list)
        for index, text in enumerate(self._texts):
            self._copies[text].append(index)
        self._texts_by_checksum = {_text_checksum(text): text for text in self._copies}
        # The indices of the nearest other texts, for each utterance.
        runs = [list(run) for _, run in groupby(range(len(self._texts)), self._texts.__getitem__)]
        self._neighbours = [(run[0] - 1, run[-1] + 1) for run in runs for _ in run]
        self._marks: dict[int, _Mark] = {}

    def of(self, index: int) -> str:
        return str(self._mark(index))

    def copies(self, mark: str) -> list[int]:
        """Return the indices of all the utterances that have the marked one's text."""
        text = self._texts_by_checksum.get(mark.partition("_")[0])
        return [] if text is None else self._copies[text]

    def find(self, mark: str) -> int | None:
        """Return the marked utterance's index, or None if it is gone or could be several."""
        then, copies = _Mark.parse(mark), self.copies(mark)
        if len(copies) == 1 == then.copies:
            return copies[0]
        now = [self._mark(index) for index in copies]
        by_id, by_labels, by_file, before, after = (
            {one.turn for one in now if one.traits[n] == trait != _TELLS_NOTHING}
            for n, trait in enumerate(then.traits)
        )
        if by_id:
            return copies[by_id.pop()]
        same_turn = now[then.turn : then.turn + 1] if len(now) == then.copies else []
        unmoved = {one.turn for one in same_turn if one.arrangement == then.arrangement}
        in_turn = {one.turn for one in same_turn if one.alike == then.alike}
        # One neighbour is too little: it may now stand beside another copy.
        is_sure = (
            by_labels or by_file or unmoved or ((before | after) & in_turn) or (before & after)
        )
        turns = by_labels | by_file | unmoved | before | after
        return copies[turns.pop()] if is_sure and len(turns) == 1 else None

    def _mark(self, index: int) -> _Mark:
        if index not in self._marks:
            copies = self._copies[self._texts[index]]
            self._marks |= zip(copies, self._marks_of(copies), strict=True)
        return self._marks[index]

    def _marks_of(self, copies: Sequence[int]) -> list[_Mark]:
        text, each = _text_checksum(self._texts[copies[0]]), list(map(self._traits, copies))
        counts = Counter(item for traits in each for item in traits._asdict().items())
        arrangement = _short([(one.file, one.text_before, one.text_after) for one in each])
        marks = []
        for turn, traits in enumerate(each):
            shared = {k: _TELLS_NOTHING for k, v in traits._asdict().items() if counts[k, v] > 1}
            alike = counts["labels", traits.labels]
            marks += [_Mark(text, turn, len(each), alike, traits._replace(**shared), arrangement)]
        return marks

    def _traits(self, index: int) -> _Traits:
        utterance = self._utterances[index].in_normal_form()
        before, after = (
            _short([other - index, self._texts[other] if 0 <= other < len(self._texts) else ""])
            for other in self._neighbours[index]
        )
        return _Traits(
            _TELLS_NOTHING if has_made_id(utterance) else _short([utterance.split, utterance.id]),
            _short([spans_as_data(utterance), normal_intent(utterance.intent)]),
            _short([utterance.split, utterance.origin and PurePath(utterance.origin.file).name]),
            before,
            after,
        )


def is_mark_of(mark: str, utterance: Utterance) -> bool:
    return mark.startswith(_text_checksum(text_of(utterance)))


def text_of(utterance: Utterance) -> str:
    """Return what stays the same when a text is spaced, or cut into words, in another way."""
    return unspaced(composed(utterance.text))


def spans_as_data(utterance: Utterance) -> list[object]:
    """Return its spans in a form that does not depend on their order or on its words."""
    return [*sorted((*span, span.gaps) for span in unspaced_spans([utterance]))]


def checksum_of_test_set(corpus: Corpus) -> str:
    """A sample describes the test set only while its texts and labels stay the same."""
    test = (utterance.in_normal_form() for utterance in tested(corpus))
    return value_sha256([(text_of(u), spans_as_data(u), u.intent) for u in test])[:8]


def _text_checksum(text: str) -> str:
    return value_sha256(text)[:12]


def _short(value: object) -> str:
    return value_sha256(value)[: len(_TELLS_NOTHING)]
