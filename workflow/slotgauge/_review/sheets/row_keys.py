"""The key that ties a row of a sheet to its utterance, so that rows may be sorted or deleted.

    v4:...:test:17:1-3            words 1 and 2 of what was then test utterance 17
    v4:...:test:17:intent         its intent
    v4:...:test:17:drawn-4-of-200 all of it, as the fourth of a sample

The second part has the utterance's mark, and checksums of its spans and its intent. If those have
changed since, the row's own cells say what they were. Nothing else in the corpus matters to a row.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

from slotgauge._checks.conflicts import copies_by_text, spans_in_letters
from slotgauge._files import value_sha256
from slotgauge._io.decoding.text import tokenise
from slotgauge._model.corpus import Utterance, slots_in, unspaced
from slotgauge._model.intents import normal_intent
from slotgauge._model.spans import Span
from slotgauge._model.written_text import read_typed
from slotgauge._results.upgrade import EarlierRow, EarlierRows
from slotgauge._review.blanks import Blanks
from slotgauge._review.marks import MARK, checksum_of_test_set, spans_as_data
from slotgauge._review.questions import Draw, Question, Target, stretch

VERSION = 4
LONGEST_CELL = 32_000  # a spreadsheet holds little more
_NUMBER = r"\d{1,9}"
_KEY = re.compile(
    rf"v(?P<version>{_NUMBER}):(?P<checksums>\w+):(?P<split>train|dev|test):(?P<number>{_NUMBER}):"
    rf"(?:(?P<start>{_NUMBER})-(?P<end>{_NUMBER})|intent"
    rf"|drawn-(?P<turn>{_NUMBER})-of-(?P<size>{_NUMBER}))"
)
# `others` names the row's sample, or sums up the labels of its copies. The judge's and the
# committee's scores are in millionths.
_CHECKSUMS = re.compile(
    rf"(?P<view>[fw])(?P<spans>\w{{6}})(?P<intent>\w{{6}})_(?P<others>[0-9a-f]*)_"
    rf"(?P<judge>\d{{0,7}})_(?P<committee>\d{{0,7}})_(?P<mark>{MARK})"
)
# A row about a message has another key, which `message_rows` explains.
MESSAGE_KEY = re.compile(r"m1:(\w{8}):(\w{8}):(\w{8})")
_MILLION = 1_000_000
_EXPORT_AGAIN = "Export a new sheet, and decide it there."


class OutdatedRowError(ValueError):
    """The corpus no longer has what a row is about."""


class Subject(NamedTuple):
    """What a row is about. `snapshot` places it as a decision does, and `shown` has its labels."""

    target: Target
    shown: Utterance
    snapshot: dict[str, Any]
    copies: Sequence[dict[str, Any]] = ()
    knows_its_intent: bool = True  # whether an edit to its `intent` can be told from the corpus's
    judge: float | None = None
    committee: float | None = None


class RowKeys:
    def __init__(self, blanks: Blanks) -> None:
        self._blanks, self._corpus = blanks, blanks.corpus

    def key(self, question: Question) -> str:
        target, others = question.target, self._copies_checksum(question.target, question.copies)
        about = "intent" if target.is_an_intent else f"{target.start}-{target.end}"
        if target.draw:
            about, others = f"drawn-{target.draw.turn}-of-{target.draw.size}", target.draw.sample
        utterance = self._corpus.utterances[target.utterance].in_normal_form()
        view, mark = (
            "f" if self._blanks.is_flat_view else "w",
            self._blanks.marks.of(target.utterance),
        )
        labels = _spans_checksum(utterance) + _checksum(utterance.intent)
        split, number = self._blanks.places[target.utterance]
        scores = "_".join(
            "" if score is None else str(round(score * _MILLION))
            for score in (question.judge, question.committee)
        )
        return f"v{VERSION}:{view}{labels}_{others}_{scores}_{mark}:{split}:{number}:{about}"

    def subject(self, cells: Mapping[str, str]) -> Subject:
        """Raise a `ValueError` that says why, if the row does not belong to this corpus."""
        if (version := re.match(rf"v({_NUMBER}):", cells["key"])) and int(version[1]) > VERSION:
            raise ValueError("it was written by a later slotgauge. Upgrade to read it.")
        if not (key := _KEY.fullmatch(cells["key"])):
            raise ValueError("its key is missing or changed. Export the sheet again.")
        is_todays = int(key["version"]) == VERSION
        subject = self._todays(key, cells) if is_todays else self._earlier(key, cells)
        place = {"split": key["split"], "number": int(key["number"])}
        return subject._replace(snapshot=subject.snapshot | place)

    def _todays(self, key: re.Match[str], cells: Mapping[str, str]) -> Subject:
        if not (sums := _CHECKSUMS.fullmatch(key["checksums"])):
            raise ValueError("its key has been changed. Export the sheet again.")
        if not (same_text := self._blanks.marks.copies(sums["mark"])):
            raise OutdatedRowError(
                "its text is no longer in the corpus. If it was reworded, mend its labels there. "
                "If the sheet is for another corpus, apply it to that."
            )
        found = self._blanks.marks.find(sums["mark"])
        index = same_text[0] if found is None else found
        shown = self._as_shown(self._corpus.utterances[index].in_normal_form(), sums, cells)
        target = _target(key, index, shown, sums["others"])
        snapshot = self._blanks.snapshot(index)
        snapshot |= {"mark": sums["mark"], "is_flat_view": sums["view"] == "f"}
        copies = self._copies(target, sums["others"]) if sums["others"] and not target.draw else []
        scores = (int(sums[n]) / _MILLION if sums[n] else None for n in ("judge", "committee"))
        return Subject(
            target, shown, snapshot, [*map(self._blanks.snapshot, copies)], True, *scores
        )

    def _as_shown(self, now: Utterance, sums: re.Match[str], cells: Mapping[str, str]) -> Utterance:
        readings = _readings(now, cells["utterance"], self._slots)
        intents = (now.intent, cells.get("intent"), cells.get("now"), None, *self._intents)
        shown = next((one for one in readings if _spans_checksum(one) == sums["spans"]), None)
        matching = [intent for intent in intents if _checksum(intent) == sums["intent"]]
        if shown is None or not matching:
            raise OutdatedRowError(
                "its utterance has changed since the export, and the row no longer shows what it "
                f"was. {_EXPORT_AGAIN}"
            )
        return replace(shown, intent=matching[0])

    def _earlier(self, key: re.Match[str], cells: Mapping[str, str]) -> Subject:
        if not (row := self._earlier_rows.subject(cells, key["split"], int(key["number"]))):
            raise OutdatedRowError(
                f"it is for another version of the corpus, and its utterance is gone or has "
                f"copies. {_EXPORT_AGAIN}"
            )
        return self.of_an_earlier_row(cells["key"], row)

    def of_an_earlier_row(self, key: str, row: EarlierRow) -> Subject:
        if not (parts := _KEY.fullmatch(key)):
            raise ValueError("its key has been changed. Export the sheet again.")
        sample = self._test_set if row.is_unchanged else ""
        snapshot = self._blanks.snapshot(row.utterance) | {"is_flat_view": row.is_flat_view}
        target = _target(parts, row.utterance, row.shown, sample)
        return Subject(target, row.shown, snapshot, (), row.knows_its_intent)

    def _copies(self, target: Target, checksum: str) -> list[int]:
        copies = [index for index in self._copies_of(target.utterance) if index != target.utterance]
        if self._copies_checksum(target, copies) == checksum:
            return copies
        if len(self._labellings(target)) > 1:
            raise OutdatedRowError(f"its copies have changed since the export. {_EXPORT_AGAIN}")
        return []  # they agree by now

    def _copies_checksum(self, target: Target, copies: Sequence[int]) -> str:
        return _checksum(self._labellings(target)) if copies else ""

    def _labellings(self, target: Target) -> list[str]:
        copies = (self._corpus.utterances[index] for index in self._copies_of(target.utterance))
        if target.is_an_intent:
            return sorted({str(normal_intent(copy.intent)) for copy in copies})
        return sorted({str(sorted(spans_in_letters(copy))) for copy in copies})

    def _copies_of(self, index: int) -> list[int]:
        return self._copies_by_index.get(index, [index])

    @cached_property
    def _copies_by_index(self) -> dict[int, list[int]]:
        groups = map(list, copies_by_text(self._corpus.utterances))
        return {index: group for group in groups for index in group}

    @cached_property
    def _slots(self) -> list[str]:
        return slots_in(self._corpus.utterances)

    @cached_property
    def _intents(self) -> set[str | None]:
        return {utterance.intent for utterance in self._corpus.utterances}

    @cached_property
    def _test_set(self) -> str:
        return checksum_of_test_set(self._corpus)

    @cached_property
    def _earlier_rows(self) -> EarlierRows:
        return EarlierRows(self._corpus)


def is_a_key(cell: str) -> bool:
    return bool(_KEY.fullmatch(cell) or MESSAGE_KEY.fullmatch(cell))


def as_a_cell(utterance: Utterance) -> str:
    return stretch(utterance, 0, len(utterance.words)).strip()[:LONGEST_CELL]


def _target(key: re.Match[str], index: int, shown: Utterance, sample: str) -> Target:
    if key["turn"]:
        return Target(index, 0, len(shown.words), Draw(int(key["turn"]), int(key["size"]), sample))
    if not key["start"]:
        return Target(index)
    if not int(key["start"]) < int(key["end"]) <= len(shown.words):
        raise ValueError("its key has been changed. Export the sheet again.")
    return Target(index, int(key["start"]), int(key["end"]))


def _readings(now: Utterance, cell: str, slots: Sequence[str]) -> Iterator[Utterance]:
    """Yield what the utterance may have been. A span that has gone since may have cut a word."""
    yield now
    letters = unspaced(now.text)
    if (spans := read_typed(cell, Utterance(tuple(letters)), slots=slots)) is None:
        return
    for words in (now.words, tokenise(now.text)):
        edges = {*accumulate((len(unspaced(word)) for word in words), initial=0)}
        cuts = sorted(edges.union(*(piece for span in spans for piece in span.pieces)))
        cut = [letters[start:end] for start, end in pairwise(cuts)]
        yield Utterance(
            tuple(words if len(cut) == len(words) else cut), _between(cuts, spans), text=now.text
        )


def _between(cuts: Sequence[int], spans: Sequence[Span]) -> tuple[Span, ...]:
    return tuple(s.mapped(lambda start, end: (cuts.index(start), cuts.index(end))) for s in spans)


def _spans_checksum(utterance: Utterance) -> str:
    return _checksum([utterance.words, spans_as_data(utterance)])


def _checksum(value: object) -> str:
    return value_sha256(value)[:6]
