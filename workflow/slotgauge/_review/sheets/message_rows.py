"""The rows of a sheet of messages to label.

A row holds all that is needed to add its message, so it outlives the audit's traffic. Its key has
a checksum of each of the cells `utterance`, `proposed` and `intent`, by which an edit is seen.
"""

import re
from collections.abc import Collection
from dataclasses import replace

from slotgauge._files import value_sha256
from slotgauge._model.corpus import Utterance
from slotgauge._model.spans import OUTSIDE, Span
from slotgauge._model.written_text import read_typed
from slotgauge._review.messages import Message, as_an_utterance
from slotgauge._review.questions import ACCEPT, CORRECT, LEAVE_OUT, MESSAGE_CHOICES, OUT_OF_SCOPE
from slotgauge._review.sheets.edited_cells import letters_in
from slotgauge._review.sheets.reading import CellsByColumn
from slotgauge._review.sheets.row_keys import MESSAGE_KEY, as_a_cell

COLUMNS = (
    *("rank", "utterance", "proposed", "intent", "decision", "correction", "new intent"),
    *("times sent", "topic", "live intent", "line", "key"),
)
_SUMMED = ("utterance", "proposed", "intent")
_SKIP = "skip"


def cells_of(message: Message) -> dict[str, object]:
    proposal = message.proposal
    proposed = as_a_cell(proposal) if proposal.spans else ""
    summed = dict(zip(_SUMMED, (proposal.text, proposed, proposal.intent or ""), strict=True))
    return {
        "rank": message.rank,
        **{column: cell or None for column, cell in summed.items()},
        "times sent": message.times_sent,
        "topic": message.topic or None,
        "live intent": message.live_intent,
        "line": message.line,
        "key": ":".join(["m1", *map(_checksum, summed.values())]),
    }


def labelled(
    cells: CellsByColumn, slots: Collection[str], out_of_scope: str | None
) -> tuple[str, Utterance] | None:
    """Return the row's choice and its message with its labels, or None if it decides nothing.

    Raise a `ValueError` that says what is wrong with the row.
    """
    edited = _edited_columns(cells)
    if "utterance" in edited:
        raise ValueError(
            "its key and its utterance do not match. Sort whole rows, and save CSV as UTF-8. Write "
            "spans under `correction`, and mend words once they are in your files."
        )
    is_corrected = bool(cells["correction"] or cells["new intent"] or edited)
    if not (choice := _choice(cells["decision"], is_corrected)):
        return None
    message = as_an_utterance(cells["utterance"]).in_normal_form()
    if choice == LEAVE_OUT:
        return choice, message
    intent = cells["new intent"] or cells.get("intent") or None
    if out_of_scope is None and (intent or choice == OUT_OF_SCOPE):
        raise ValueError(f"the corpus has no intents. To add no message, write {LEAVE_OUT}.")
    if choice == OUT_OF_SCOPE:
        return choice, replace(message, intent=out_of_scope)
    if out_of_scope and not intent:
        raise ValueError("it has no intent. Write one under `new intent`.")
    if "intent" in edited and cells["intent"] not in ("", intent):
        raise ValueError(f"it gives two intents, {cells['intent']!r} and {intent!r}. Keep one.")
    spans = _spans(cells["correction"] or cells["proposed"], message, slots)
    return choice, replace(message, spans=spans, intent=intent)


def _edited_columns(cells: CellsByColumn) -> list[str]:
    key = MESSAGE_KEY.fullmatch(cells["key"])
    assert key
    pairs = zip(_SUMMED, key.groups(), strict=True)
    return [name for name, sum_ in pairs if name in cells and _checksum(cells[name]) != sum_]


def _choice(written: str, is_corrected: bool) -> str:
    """A correction alone is a decision too."""
    choice = re.sub("[-_]", " ", written)
    if choice not in ("", _SKIP, *MESSAGE_CHOICES):
        offered = ", ".join(MESSAGE_CHOICES)
        raise ValueError(f"the decision {written!r} is unknown. Choose from: {offered}.")
    if choice == CORRECT and not is_corrected:
        raise ValueError("`correct` needs a `correction` or a `new intent`.")
    if choice in ("", ACCEPT) and is_corrected:
        return CORRECT
    if choice != CORRECT and is_corrected:
        raise ValueError(f"it says {choice}, but was also edited. Keep one of the two.")
    return "" if choice == _SKIP else choice


def _spans(text: str, message: Utterance, slots: Collection[str]) -> tuple[Span, ...]:
    if text in ("", OUTSIDE):
        return ()
    if (spans := read_typed(text, message, slots=slots)) is None:
        raise ValueError(
            f"{text[:80]!r} is neither O nor the whole message with brackets, as in "
            "to [New York](city). Cut no word, and write an intent under `new intent`."
        )
    return spans


def _checksum(cell: str) -> str:
    return value_sha256(letters_in(cell))[:8]
