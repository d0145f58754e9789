"""Noticing edits outside the columns that a reviewer is asked to fill in, so that none is ignored.

Most cells can be compared with the corpus. For the others, each row carries a short checksum of
each, under `checksum`. Cells are compared in a form that saving a sheet again does not change.
"""

import re
from collections.abc import Mapping

from slotgauge._files import value_sha256
from slotgauge._model.brackets import printable
from slotgauge._model.corpus import Utterance, unspaced
from slotgauge._model.intents import normal_intent
from slotgauge._model.normal_form import normal_label
from slotgauge._review.questions import Target, stretch
from slotgauge._review.sheets.row_keys import LONGEST_CELL, as_a_cell

CHECKSUM = "checksum"
_SUMMED = ("key", "proposed", "reason", "similar in training", "file", "line")
_SUMMED_WITH_A_JUDGE = (*_SUMMED, "why", "other proposal")
_NUMBERS = ("rank", "score")

_DIGITS = 5
_REMARKS = "Undo the edit or empty the cell, and put any remark in a column of your own."
_ON_LABELS = "Write other labels under `correction` or `new intent`, and mend words in the corpus."


def checksum_of(cells: Mapping[str, object]) -> str:
    """It starts with a letter, so that no spreadsheet takes it for a number."""
    summed = (cells[column] for column in _SUMMED_WITH_A_JUDGE if column in cells)
    return "c" + "".join(_sum("" if cell is None else str(cell)) for cell in summed)


class Row:
    """A row's cells, without those whose column was deleted. Each check raises a `ValueError`."""

    def __init__(self, cells: Mapping[str, str], encoding: str) -> None:
        self._cells, self._encoding = cells, encoding

    def require_whole(self) -> None:
        if self._cells.get(CHECKSUM) and not self._matches_checksum("key"):
            raise ValueError(
                "its key and its checksum do not match. Sort whole rows, and edit neither. If the "
                f"other cells are in their right rows, delete the column `{CHECKSUM}`."
            )

    def require_as_exported(self, target: Target, shown: Utterance, place: tuple[str, int]) -> None:
        if not self._shows("utterance", as_a_cell(shown)):
            raise ValueError(
                "its key and its utterance do not match. Sort whole rows. If you edited "
                f"`utterance`, restore it to {as_a_cell(shown)!r:.300}. {_ON_LABELS}"
            )
        now = "" if target.draw else stretch(shown, target.start, target.end)
        if target.is_an_intent:
            now = shown.intent or ""
        if not (self._shows_intent if target.is_an_intent else self._shows)("now", now):
            raise ValueError(f"`now` was edited. Restore it to {now!r:.300}. {_ON_LABELS}")
        for column, exported in zip(("split", "number"), place, strict=True):
            if self._cells.get(column) and not self._shows(column, str(exported)):
                raise ValueError(
                    f"`{column}` was edited, but a review moves no utterance. Restore it to "
                    f"{exported}, and move the utterance in the corpus's files."
                )
        # In a sheet with no judge, a column named `why` is the reviewer's own.
        has_a_judge = len(self._cells.get(CHECKSUM, "")) > 1 + len(_SUMMED) * _DIGITS
        for column in (*_NUMBERS, "judge") if has_a_judge else _NUMBERS:
            if not re.fullmatch(r"[-+\d\s.,eE%]*", self._cells.get(column, "")):
                raise ValueError(f"`{column}` only orders the rows, and holds no text. {_REMARKS}")
        for column in (_SUMMED_WITH_A_JUDGE if has_a_judge else _SUMMED)[2:]:
            if self._cells.get(column) and not self._matches_checksum(column):
                raise ValueError(f"`{column}` was edited, but only informs you. {_REMARKS}")

    def require_proposal_as_exported(self, target: Target) -> None:
        if (target.draw and self._cells["proposed"]) or not self._matches_checksum("proposed"):
            raise ValueError(
                "`proposed` was edited, but is not accepted. Accept it, or else undo the edit and "
                "write your labels under `correction`."
            )

    def edited_intent(self, shown: Utterance) -> str:
        """Return what was typed over the utterance's intent, if anything."""
        if self._shows_intent("intent", shown.intent or ""):
            return ""
        if not self._cells["intent"]:
            raise ValueError(
                f"`intent` was emptied, but an intent cannot be removed. Restore {shown.intent!r}, "
                "or write another."
            )
        return self._cells["intent"]

    def _shows(self, column: str, exported: str) -> bool:
        if column not in self._cells:
            return True
        forms = (printable(exported), self._as_saved(printable(exported)))
        return letters_in(self._cells[column]) in map(letters_in, forms)

    def _shows_intent(self, column: str, intent: str) -> bool:
        typed = normal_intent(_plain(self._cells.get(column, "")))
        return self._shows(column, intent) or typed == normal_intent(_plain(intent))

    def _as_saved(self, text: str) -> str:
        """A spreadsheet saves a question mark for each character that its encoding lacks."""
        return text.encode(self._encoding, "replace").decode(self._encoding)

    def _matches_checksum(self, column: str) -> bool:
        cell, checksum = self._cells[column], self._cells.get(CHECKSUM)
        may_have_lost_characters = "?" in cell and self._as_saved("\ufffd") == "?"
        start = 1 + _SUMMED_WITH_A_JUDGE.index(column) * _DIGITS
        return not checksum or may_have_lost_characters or checksum.startswith(_sum(cell), start)


def _plain(cell: str) -> str:
    """An apostrophe may be dropped, a line end respelled, and a whole number gain a decimal."""
    text = normal_label(cell.replace("_x000D_", "").strip()[:LONGEST_CELL]).lstrip("' ")
    return re.sub(r"^(\d+)[.,]0$", r"\1", text)


def letters_in(cell: str) -> str:
    """Spacing is no edit. A text that is too long for a cell is compared by its start."""
    return unspaced(_plain(cell))[: LONGEST_CELL // 4]


def _sum(cell: str) -> str:
    return value_sha256(_plain(cell))[:_DIGITS]
