"""The review sheet: a workbook or a CSV file of questions, and the decisions in it."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from slotgauge._errors import SlotgaugeError, suggest
from slotgauge._io.limits import MAX_SHEET_ROWS
from slotgauge._model.brackets import printable
from slotgauge._model.corpus import Corpus, Utterance
from slotgauge._review import csv_sheet, edited_cells, workbook
from slotgauge._review.decisions import (
    ACCEPT,
    CHOICES,
    CORRECT,
    FOR_THE_GROUP,
    REJECT,
    SAMPLE_CHOICES,
    WRONG,
    Decision,
    refusal,
)
from slotgauge._review.questions import Question
from slotgauge._review.row_keys import RowKeys, Target, as_a_cell, covers_every_label, is_a_key

CellsByColumn = dict[str, str]

_NEEDED = ("utterance", "proposed", "decision", "correction", "key")
_READ = (*_NEEDED, "new intent", "reason", "similar in training")
_GROUP_CHOICES = (ACCEPT + FOR_THE_GROUP, REJECT + FOR_THE_GROUP)
_ON_CORRECTIONS = (
    "A `correction` is a slot's name, O for none, or text with brackets: to [New York](city).",
    "Brackets may nest, as in [[New York](city) Times](paper). Pieces of one span share a number.",
    "To change the utterance's intent, fill in `new intent`.",
    "You may add columns for remarks, and sort whole rows. Leave the other cells as they are.",
)
_HELP = (
    "In `decision`, write accept (take the proposal), reject (the label is right) or correct.",
    "Rows with one `group` are the same change: accept all or reject all decides the others too.",
    "With correct, fill in `correction`. In a row about an intent, it is an intent's name.",
    *_ON_CORRECTIONS,
    "Then run: slotgauge review apply RESULTS SHEET, with --patch FILE, --in-place or --out FOLDER",
)
_HELP_FOR_A_SAMPLE = (
    "Read each whole utterance. In `decision`, write right if all its labels are, or else wrong.",
    "Go from the top and skip no row. You may stop early.",
    "Please give each wrong one a `correction`: the whole utterance, with its brackets mended.",
    *_ON_CORRECTIONS[1:],
    "Then run: slotgauge review estimate RESULTS SHEET",
)


def require_a_sheets_name(path: Path) -> None:
    if path.suffix.lower() not in (".xlsx", ".csv"):
        raise SlotgaugeError(f"{path}: the sheet's name should end in .xlsx or .csv.")


def export(
    corpus: Corpus, questions: Sequence[Question], path: Path, warnings: Sequence[str] = ()
) -> None:
    if len(questions) > MAX_SHEET_ROWS // 2:  # the rest is room for the reviewer's own rows
        raise SlotgaugeError(f"A sheet takes at most {MAX_SHEET_ROWS // 2:,} rows. Ask for fewer.")
    keys = RowKeys(corpus)
    rows = [cells_of(corpus, keys, question) for question in questions]
    rows = [row | {edited_cells.CHECKSUM: edited_cells.checksum_of(row)} for row in rows]
    if path.suffix.lower() == ".csv":
        csv_sheet.write(list(workbook.WIDTHS), rows, path)
    elif any(question.target.draw for question in questions):
        workbook.write(rows, SAMPLE_CHOICES, _HELP_FOR_A_SAMPLE, path)
    else:
        workbook.write(rows, CHOICES + _GROUP_CHOICES, (*warnings, *_HELP), path)


def cells_of(corpus: Corpus, keys: RowKeys, question: Question) -> dict[str, object]:
    utterance = corpus.utterances[question.target.utterance]
    split, number = keys.places[question.target.utterance]
    cells = {
        "rank": question.rank,
        "utterance": as_a_cell(utterance),
        "now": question.now,
        "proposed": question.proposed,
        "reason": question.reason,
        "score": question.score and round(question.score, 3),
        "similar in training": "\n".join(question.evidence),
        "key": keys.key(question.target),
        "intent": utterance.intent,
        "group": question.group,
        "split": split,
        "number": number,
        "file": utterance.origin and utterance.origin.file,
        "line": utterance.line,
    }
    return {k: printable(v) or None if isinstance(v, str) else v for k, v in cells.items()}


def decisions_in(corpus: Corpus, path: Path, encoding: str = "utf-8") -> Iterator[Decision]:
    """Yield the rows that say something. Every row is checked for edits that would be ignored."""
    keys = RowKeys(corpus)
    for number, cells in rows_in(path, encoding):
        try:
            subject = _subject(keys, cells, encoding if _is_text(path) else "utf-8")
            if not (subject and _says_something(cells)):
                continue
            target, shown = subject
            choice = _choice(cells, target)
        except ValueError as error:
            raise refusal(path, number, str(error)) from error
        evidence = cells["similar in training"].splitlines()  # `agree` lists each one's label there
        yield Decision(
            *(str(path), number, cells["key"], target, shown, choice),
            *(cells["proposed"], cells["correction"], cells["new intent"], cells["reason"]),
            is_an_annotators=any(line.endswith(f": {cells['proposed']}") for line in evidence),
        )


def _says_something(cells: CellsByColumn) -> bool:
    return bool(cells["decision"] or cells["correction"] or cells["new intent"])


def _subject(keys: RowKeys, cells: CellsByColumn, encoding: str) -> tuple[Target, Utterance] | None:
    """Return what the row is about, if anything. An edited `intent` becomes its `new intent`."""
    is_a_remark = not (cells["key"] or cells.get("intent") or cells.get("now") or cells["proposed"])
    if is_a_remark and "](" not in cells["utterance"] and not _says_something(cells):
        return None
    try:
        target, shown = keys.subject({"now": ""} | cells)
    except ValueError:
        # Such a key is checked row by row, so the sheet's other rows may still hold.
        is_passed_over = is_a_key(cells["key"]) and not covers_every_label(cells["key"])
        if is_passed_over and not _says_something(cells):
            return None
        raise
    row = edited_cells.Row(cells, encoding)
    row.require_whole()
    row.require_as_exported(target, shown, keys.places[target.utterance])
    if cells["decision"] != ACCEPT:
        row.require_proposal_as_exported(target)
    if intent := row.edited_intent(shown):
        if not covers_every_label(cells["key"]):
            raise ValueError(
                f"`intent` is not the corpus's. Restore it to {shown.intent or ''!r}, and write "
                "another under `new intent`."
            )
        if cells["new intent"] not in ("", intent):
            raise ValueError(
                f"it gives two intents, {intent!r} and {cells['new intent']!r}. Keep one."
            )
        cells["new intent"] = intent
    return target, shown


def rows_in(path: Path, encoding: str = "utf-8") -> Iterator[tuple[int, CellsByColumn]]:
    """Yield every row, with any decision for a whole group spread over it."""
    rows, by_group = list(_rows(path, encoding)), dict[str, tuple[int, CellsByColumn]]()
    for number, cells in rows:
        cells["decision"] = " ".join(cells["decision"].lower().split())
        if cells["decision"] in _GROUP_CHOICES:
            if "group" not in cells:
                raise refusal(path, number, "it decides a group, but no column is named group.")
            cells["decision"] = cells["decision"].removesuffix(FOR_THE_GROUP)
            other, deciding = by_group.setdefault(cells["group"], (number, cells))
            if cells["group"] and deciding["decision"] != cells["decision"]:
                raise refusal(path, number, f"row {other} decides its group the other way.")
    for number, cells in rows:
        is_empty = not (cells["decision"] or cells["correction"])
        if is_empty and cells.get("group") and cells["group"] in by_group:
            other, deciding = by_group[cells["group"]]
            # Each export numbers its groups afresh, so rows pasted together may share a number.
            if _change_in(cells) != _change_in(deciding):
                problem = f"row {other} decides its group, but is another change. Decide each row."
                raise refusal(path, number, problem)
            cells["decision"] = deciding["decision"]
        yield number, cells


def _change_in(cells: CellsByColumn) -> tuple[str, str]:
    return cells.get("now", "").casefold(), cells["proposed"].casefold()


def _choice(cells: CellsByColumn, target: Target) -> str:
    """A correction alone says that the label is wrong."""
    choice, correction, new_intent = cells["decision"], cells["correction"], cells["new intent"]
    offered = SAMPLE_CHOICES if target.draw else CHOICES
    if choice not in ("", CORRECT, *offered):
        raise ValueError(f"the decision {choice!r} is unknown. {suggest(choice, offered)}")
    if target.draw:
        if choice == CORRECT and not (correction or new_intent):
            raise ValueError("`correct` needs a correction. If the labels are right, write right.")
        if choice not in ("", CORRECT, WRONG) and (correction or new_intent):
            raise ValueError("it is called right, but has a correction. Keep one of the two.")
        return CORRECT if correction else WRONG if new_intent else choice
    has_correction = bool(correction or (target.is_an_intent and choice == CORRECT and new_intent))
    if choice and has_correction != (choice == CORRECT):
        raise ValueError("a correction goes with the decision `correct`, and only with that.")
    return choice or (CORRECT if correction else "")


def _is_text(path: Path) -> bool:
    return path.suffix.lower() in (".csv", ".tsv", ".txt")


def _rows(path: Path, encoding: str) -> Iterator[tuple[int, CellsByColumn]]:
    """Yield the table's rows, wherever a person has moved its header and its columns."""
    sheets = [csv_sheet.read(path, encoding)] if _is_text(path) else workbook.read_sheets(path)
    headers = [
        (sheet, number)
        for sheet in sheets
        for number, cells in sheet.items()
        if set(_NEEDED) <= {cell.lower() for cell in cells.values()}
    ]
    if not headers:
        problem = f"no sheet has the columns {', '.join(_NEEDED)}. Restore them."
        raise SlotgaugeError(f"{path}: {problem}")
    if len(headers) > 1:
        raise SlotgaugeError(f"{path}: it holds the table twice. Keep one, with every decision.")
    [(sheet, header)] = headers
    # R and databases respell a name that has a space.
    names = [re.sub(r"(?<=[a-z])[\s._]+(?=[a-z])", " ", c.lower()) for c in sheet[header].values()]
    if twice := [name for name in workbook.WIDTHS if names.count(name) > 1]:
        raise refusal(path, header, f"two columns are named {twice[0]!r}. Rename one.")
    column_of = dict(zip(names, sheet[header], strict=True))
    _require_no_rows_elsewhere(path, sheet, sheets)
    wanted = [*_READ, *column_of.keys() & workbook.WIDTHS.keys()]
    for number, cells in sheet.items():
        row = {name: cells.get(column_of.get(name, 0), "") for name in wanted}
        if number > header or is_a_key(row["key"]):  # a sort may have taken the header along
            yield number, row


def _require_no_rows_elsewhere(
    path: Path, table: workbook.Sheet, sheets: Sequence[workbook.Sheet]
) -> None:
    for sheet in (sheet for sheet in sheets if sheet is not table):
        for number, cells in sheet.items():
            if any(map(is_a_key, cells.values())):
                problem = "it is on another tab than the table. Move it back, or delete it."
                raise refusal(path, number, problem)
