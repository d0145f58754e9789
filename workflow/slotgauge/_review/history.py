"""What earlier reviews of a corpus decided. It is kept in the audit's folder, and outlives a rerun.

Decisions are tied to an utterance's id and words, so they hold when other labels change.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from scipy.special import expit, logit

from slotgauge._errors import SlotgaugeError
from slotgauge._files import read_json, value_sha256, write_json
from slotgauge._io.writing.in_place import locked
from slotgauge._model.corpus import Corpus
from slotgauge._review.decisions import (
    CHOICES,
    CORRECT,
    REJECT,
    RIGHT,
    SAMPLE_CHOICES,
    WRONG,
    Decision,
    refusal,
)
from slotgauge._review.questions import Question
from slotgauge._review.row_keys import RowKeys, Target
from slotgauge._review.sheet import rows_in

VERSION = 1
FILE = ".reviews.json"
# A kind of suspect with few decisions should move little, so each gets this many average ones.
_PRIOR_DECISIONS = 4


class _Asked(NamedTuple):
    utterance: str  # a checksum of its split, id and words
    start: int
    end: int
    reason: str
    proposed: str
    choice: str = ""


class History:
    """The rows that were exported or decided for one corpus of an audit, by their keys."""

    def __init__(self, folder: Path, name: str) -> None:
        self._path, self._name = folder / FILE, name
        self._sheets, self._rows = self._own_part(self._stored())
        self._rows_as_read = dict(self._rows)

    @property
    def decided(self) -> list[_Asked]:
        return [row for row in self._rows.values() if row.choice]

    def note_export(self, corpus: Corpus, questions: Iterable[Question], sheet: Path) -> None:
        """The sheet is looked at again by later exports, whether or not it is ever applied."""
        keys = RowKeys(corpus)
        for question in questions:
            row = _row(corpus, question.target, question.reason, question.proposed)
            self._rows.setdefault(keys.key(question.target), row)
        self._sheets = list(dict.fromkeys([*self._sheets, str(sheet.absolute())]))

    def note_decisions(self, corpus: Corpus, decisions: Iterable[Decision]) -> None:
        for one in decisions:
            if one.choice:
                row = _row(corpus, one.target, one.reason, one.proposed)
                self._rows[one.key] = row._replace(choice=one.choice)

    def read_sheets(self) -> Iterator[str]:
        """Take in what has been filled in since, and yield why any sheet or row was not used."""
        for sheet in filter(Path.is_file, map(Path, self._sheets)):
            try:
                rows = list(rows_in(sheet))
            except SlotgaugeError as error:
                yield str(error)
                continue
            unknown = []
            for number, cells in rows:
                choice = cells["decision"]
                if cells["correction"] and choice in ("", WRONG):
                    choice = CORRECT
                if choice not in ("", *CHOICES, *SAMPLE_CHOICES):
                    unknown.append((number, choice))
                elif choice and (row := self._rows.get(cells["key"])):
                    self._rows[cells["key"]] = row._replace(choice=choice)
            for number, choice in unknown[:1]:
                problem = f"{choice!r} is no decision, so such rows ({len(unknown)}) stay open."
                yield str(refusal(sheet, number, problem))

    def take_over(self, other: "History") -> None:
        self._rows |= {
            key: row for key, row in other._rows.items() if row.choice or key not in self._rows
        }
        self._sheets = list(dict.fromkeys([*self._sheets, *other._sheets]))

    def save(self) -> None:
        """Add what is new here to what is stored, which another command may have added to."""
        with locked(self._path.parent):
            stored = self._stored()
            sheets, rows = self._own_part(stored)
            for key, row in self._rows.items():
                if key not in rows or (row.choice and row != self._rows_as_read.get(key)):
                    rows[key] = row
            sheets = list(dict.fromkeys([*sheets, *self._sheets]))
            stored["corpora"][self._name] = {"sheets": sheets, "rows": rows}
            write_json(self._path, stored, indent=None)
        self._sheets, self._rows, self._rows_as_read = sheets, rows, dict(rows)

    def undecided(self, corpus: Corpus, questions: Sequence[Question]) -> list[Question]:
        """Leave out questions about words that were decided on, and reorder the others."""
        if not self.decided:
            return list(questions)
        by_utterance = defaultdict(list)
        for row in self.decided:
            by_utterance[row.utterance].append(row)
        shifts = self._shifts()
        kept = []
        for question in questions:
            asked = _row(corpus, question.target, question.reason, question.proposed)
            if not any(_settles(row, asked) for row in by_utterance.get(asked.utterance, ())):
                shift = sum(shifts.get(kind, 0) for kind in _kinds(asked))
                kept.append(question._replace(score=float(expit(logit(question.score) + shift))))
        return sorted(kept, key=lambda question: -(question.score or 0))

    def _shifts(self) -> dict[tuple[str, ...], float]:
        """Return, in log odds, how much oftener each kind of suspect was real than the others."""
        rows = [row for row in self.decided if row.proposed]
        asked = Counter(kind for row in rows for kind in _kinds(row))
        real = Counter(kind for row in rows if row.choice != REJECT for kind in _kinds(row))
        usual = (sum(row.choice != REJECT for row in rows) + 1) / (len(rows) + 2)
        return {
            kind: logit((real[kind] + _PRIOR_DECISIONS * usual) / (count + _PRIOR_DECISIONS))
            - logit(usual)
            for kind, count in asked.items()
        }

    def _own_part(self, stored: Any) -> tuple[list[str], dict[str, _Asked]]:
        own = stored["corpora"].get(self._name, {"sheets": [], "rows": {}})
        return own["sheets"], {key: _Asked(*row) for key, row in own["rows"].items()}

    def _stored(self) -> Any:
        if not self._path.exists():
            return {"version": VERSION, "corpora": {}}
        try:
            stored = read_json(self._path)
        except ValueError as error:
            raise SlotgaugeError(f"{self._path} is damaged. Remove it to start afresh.") from error
        if stored["version"] > VERSION:
            raise SlotgaugeError(
                f"{self._path} was written by a later slotgauge. Upgrade to read it."
            )
        return stored


def _row(corpus: Corpus, target: Target, reason: str, proposed: str) -> _Asked:
    utterance = corpus.utterances[target.utterance]
    checksum = value_sha256([utterance.split, utterance.id, utterance.words])[:16]
    return _Asked(checksum, target.start, target.end, reason, proposed)


def _kinds(row: _Asked) -> list[tuple[str, ...]]:
    return [(row.reason,), (row.reason, row.proposed.casefold())]


def _settles(decided: _Asked, asked: _Asked) -> bool:
    """An utterance that was only called wrong still needs its correction."""
    if decided.choice in (RIGHT, WRONG):
        return decided.choice == RIGHT
    are_intents = decided.start == decided.end and asked.start == asked.end
    return are_intents or (decided.start < asked.end and asked.start < decided.end)
