"""The review sheet: a workbook or a CSV file of questions, and the decisions in it."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from slotgauge._errors import SlotgaugeError, suggest
from slotgauge._io.limits import MAX_SHEET_ROWS
from slotgauge._model.brackets import printable
from slotgauge._model.corpus import Corpus
from slotgauge._review import csv_sheet, workbook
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
from slotgauge._review.row_keys import RowKeys, Target, as_a_cell

CellsByColumn = dict[str, str]

_NEEDED = ("utterance", "proposed", "decision", "correction", "key")
_READ = (*_NEEDED, "new intent", "reason", "now", "similar in training")
_GROUP_CHOICES = (ACCEPT + FOR_THE_GROUP, REJECT + FOR_THE_GROUP)
_ON_CORRECTIONS = (
    "A `correction` is a slot's name, O for none, or text with brackets: to [New York](city).",
    "Brackets may nest, as in [[New York](city) Times](paper). Pieces of one span share a number.",
    "To change the utterance's intent, fill in `new intent`.",
    "You may add columns and sort rows. Leave `key` alone.",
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
    keys = RowKeys(corpus)
    for number, cells in filled_rows(path, encoding):
        try:
            target, shown = keys.subject(cells)
            choice = _choice(cells, target)
        except ValueError as error:
            raise refusal(path, number, str(error)) from error
        evidence = cells["similar in training"].splitlines()  # `agree` lists each one's label there
        yield Decision(
            *(str(path), number, cells["key"], target, shown, choice),
            *(cells["proposed"], cells["correction"], cells["new intent"], cells["reason"]),
            is_an_annotators=any(line.endswith(f": {cells['proposed']}") for line in evidence),
        )


def filled_rows(path: Path, encoding: str = "utf-8") -> Iterator[tuple[int, CellsByColumn]]:
    """Yield the rows that say something, with any decision for a whole group spread over it."""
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
            if any(cells[k].casefold() != deciding[k].casefold() for k in ("now", "proposed")):
                problem = f"row {other} decides its group, but is another change. Decide each row."
                raise refusal(path, number, problem)
            cells["decision"] = deciding["decision"]
        if cells["decision"] or cells["correction"] or cells["new intent"]:
            yield number, cells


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


def _rows(path: Path, encoding: str) -> Iterator[tuple[int, CellsByColumn]]:
    """Yield the rows below the header, wherever a person has moved it and its columns."""
    is_text = path.suffix.lower() in (".csv", ".tsv", ".txt")
    sheets = [csv_sheet.read(path, encoding)] if is_text else workbook.read_sheets(path)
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
    names = [cell.lower() for cell in sheet[header].values()]
    if twice := [name for name in (*_NEEDED, "new intent") if names.count(name) > 1]:
        raise refusal(path, header, f"two columns are named {twice[0]!r}. Rename one.")
    column_of = dict(zip(names, sheet[header], strict=True))
    wanted = [*_READ, *column_of.keys() & {"group"}]
    for number, cells in sheet.items():
        if number > header:
            yield number, {name: cells.get(column_of.get(name, 0), "") for name in wanted}
