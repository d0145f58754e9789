"""Writing questions to a sheet."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from slotgauge._errors import SlotgaugeError
from slotgauge._io.limits import MAX_SHEET_ROWS
from slotgauge._model.brackets import printable
from slotgauge._review.blanks import Blanks
from slotgauge._review.messages import Message
from slotgauge._review.questions import CHOICES, MESSAGE_CHOICES, SAMPLE_CHOICES, Question
from slotgauge._review.sheets import csv_sheet, edited_cells, message_rows, workbook
from slotgauge._review.sheets.reading import GROUP_CHOICES
from slotgauge._review.sheets.row_keys import RowKeys, as_a_cell

_ON_CORRECTIONS = (
    "A `correction` is a slot's name, O for none, or text with brackets: to [New York](city).",
    "Brackets may nest, as in [[New York](city) Times](paper). Pieces of one span share a number.",
    "To change the utterance's intent, fill in `new intent`.",
    "You may add columns for remarks, and sort whole rows. Leave the other cells as they are.",
)
_ON_APPLYING = (
    "Then run: slotgauge review apply RESULTS SHEET, with --patch FILE, --in-place or --out FOLDER"
)
_HELP = (
    "In `decision`, write accept (take the proposal), reject (the label is right) or correct.",
    "Rows with one `group` are the same change: accept all or reject all decides the others too.",
    "Where copies differ, accept and correct give all copies those labels; reject changes none.",
    "With correct, fill in `correction`. In a row about an intent, it is an intent's name.",
    *_ON_CORRECTIONS,
    _ON_APPLYING,
)
_HELP_FOR_A_SAMPLE = (
    "Read each whole utterance. In `decision`, write right if all its labels are, or else wrong.",
    "Go from the top and skip no row. You may stop early.",
    "Please give each wrong one a `correction`: the whole utterance, with its brackets mended.",
    *_ON_CORRECTIONS[1:],
    "Then run: slotgauge review estimate RESULTS SHEET",
)
_HELP_FOR_MESSAGES = (
    "Each row is a user's message. `intent` and `proposed` have the labels that are proposed.",
    "In `decision`, write accept, out of scope or leave out. An empty row is asked again.",
    "To correct the intent, fill in `new intent`. A new intent needs --allow-new-labels.",
    "To correct the spans, copy the message to `correction` with brackets: to [New York](city).",
    "A `correction` of O means no spans.",
    _ON_CORRECTIONS[-1],
    _ON_APPLYING,
)


def require_a_sheets_name(path: Path) -> None:
    if path.suffix.lower() not in (".xlsx", ".csv"):
        raise SlotgaugeError(f"{path}: the sheet's name should end in .xlsx or .csv.")


def export(
    blanks: Blanks, questions: Sequence[Question], path: Path, warnings: Sequence[str] = ()
) -> None:
    _require_room(len(questions))
    keys, has_a_judge = RowKeys(blanks), any(one.judge is not None for one in questions)
    columns = [name for name in workbook.WIDTHS if has_a_judge or name not in workbook.OF_A_JUDGE]
    rows = [cells_of(blanks, keys, question) for question in questions]
    rows = [{name: cell for name, cell in row.items() if name in columns} for row in rows]
    rows = [row | {edited_cells.CHECKSUM: edited_cells.checksum_of(row)} for row in rows]
    if path.suffix.lower() == ".csv":
        csv_sheet.write(columns, rows, path)
    elif any(question.target.draw for question in questions):
        workbook.write(columns, rows, SAMPLE_CHOICES, _HELP_FOR_A_SAMPLE, path)
    else:
        workbook.write(columns, rows, CHOICES + GROUP_CHOICES, (*warnings, *_HELP), path)


def export_messages(messages: Sequence[Message], path: Path) -> None:
    _require_room(len(messages))
    columns, rows = message_rows.COLUMNS, [_printable(message_rows.cells_of(m)) for m in messages]
    if path.suffix.lower() == ".csv":
        csv_sheet.write(columns, rows, path)
    else:
        workbook.write(columns, rows, MESSAGE_CHOICES, _HELP_FOR_MESSAGES, path, "Messages")


def cells_of(blanks: Blanks, keys: RowKeys, question: Question) -> dict[str, object]:
    utterance = blanks.corpus.utterances[question.target.utterance]
    split, number = blanks.places[question.target.utterance]
    cells = {
        "rank": question.rank,
        "utterance": as_a_cell(utterance),
        "now": question.now,
        "proposed": question.proposed,
        "reason": question.reason,
        "score": question.score and round(question.score, 3),
        "judge": question.judge and round(question.judge, 2),
        "why": question.why,
        "other proposal": question.other_proposal,
        "similar in training": "\n".join(question.evidence),
        "key": keys.key(question),
        "intent": utterance.intent,
        "group": question.group,
        "split": split,
        "number": number,
        "file": utterance.origin and utterance.origin.file,
        "line": utterance.line,
    }
    return _printable(cells)


def _require_room(rows: int) -> None:
    if rows > MAX_SHEET_ROWS // 2:  # the rest is room for the reviewer's own rows
        raise SlotgaugeError(f"A sheet takes at most {MAX_SHEET_ROWS // 2:,} rows. Ask for fewer.")


def _printable(cells: Mapping[str, object]) -> dict[str, object]:
    return {k: printable(v) or None if isinstance(v, str) else v for k, v in cells.items()}
