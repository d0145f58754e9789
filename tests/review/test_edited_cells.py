"""An edit to any cell of a sheet is used or refused, and saving a sheet again is no edit."""

import csv
import shutil
import subprocess
import unicodedata
from dataclasses import replace

import openpyxl
import pandas as pd
import pytest

from sheets import corrected, decisions_in, write
from slotgauge import Corpus, Results, SlotgaugeError
from slotgauge._model.corpus import Origin
from slotgauge._review.questions import Draw, Question, Target
from slotgauge._review.sheets import workbook
from support import ROOT, said

CORPUS = Corpus(
    tuple(
        replace(utterance, origin=Origin("data/é.yml", number, number), line=number + 1)
        for number, utterance in enumerate(
            [
                said("to [Tromsø](city) ?", "book"),
                said("'007 at 1/2 東京", "404"),
                said("=A1 true", "取消"),
                said("[Lima](place)", "ask#book"),
            ]
        )
    )
)
QUESTIONS = [
    Question(
        Target(0, 1, 2), "[Tromsø](city)", "[Tromsø](place)", "wrong slot", 0.5, ["a", "é"], 1
    ),
    Question(Target(1, 2, 4), "1/2 東京", "1/2 [東京](city)", "missing", 0.125, ["=東", "b"], 2),
    Question(Target(2), "取消", "404", "wrong intent", 1.0, [], 3),
    Question(Target(3), "ask#book", "book", "wrong intent", 0.001, [], 4),
]


@pytest.fixture(params=["csv", "xlsx"])
def path(request, tmp_path):
    write(CORPUS, QUESTIONS, tmp_path / f"s.{request.param}")
    return tmp_path / f"s.{request.param}"


def rows_of(path):
    if path.suffix == ".xlsx":
        return [list(row) for row in openpyxl.load_workbook(path).worksheets[0].values]
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def save(rows, path, encoding="utf-8"):
    if path.suffix == ".csv":
        with path.open("w", encoding=encoding, errors="replace", newline="") as file:
            csv.writer(file).writerows(rows)
        return
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    for cell in (cell for row in book.active for cell in row if cell.data_type == "f"):
        cell.data_type = "s"
    book.save(path)


def typed(path, row, **cells):
    rows = rows_of(path)
    for column, text in cells.items():
        rows[row - 1][rows[0].index(column.replace("_", " "))] = text
    save(rows, path)


def changes(path):
    found = corrected(CORPUS, path)[1]
    return list(zip(found.after, found.new_intent, strict=True))


@pytest.mark.parametrize(
    ("row", "cells", "expected"),
    [
        (2, {"intent": "404"}, ("to [Tromsø](city) ?", "404")),
        (2, {"intent": "ask", "decision": "accept"}, ("to [Tromsø](place) ?", "ask")),
        (2, {"intent": "ask", "new_intent": "ask"}, ("to [Tromsø](city) ?", "ask")),
        (2, {"proposed": "Tromsø", "decision": "accept"}, ("to Tromsø ?", "book")),
        (4, {"intent": "book"}, ("=A1 true", "book")),
        (4, {"intent": "book", "decision": "correct"}, ("=A1 true", "book")),
    ],
)
def test_an_edit_that_is_used(path, row, cells, expected):
    typed(path, row, **cells)
    assert changes(path) == [expected]


@pytest.mark.parametrize("decision", ["", "reject"])
@pytest.mark.parametrize(
    "column", sorted(workbook.WIDTHS.keys() - {"decision", "group", *workbook.OF_A_JUDGE})
)
def test_a_remark_typed_over_any_cell_is_refused(path, column, decision):
    typed(path, 2, decision=decision, **{column: "ask Ann"})
    with pytest.raises(SlotgaugeError, match=", row 2: "):
        changes(path)


@pytest.mark.parametrize(
    ("row", "cells", "cause", "remedy"),
    [
        (2, {"intent": ""}, "emptied.* Restore 'book'", {"intent": "book"}),
        (2, {"intent": "ask", "new_intent": "404"}, "two intents", {"new_intent": ""}),
        (4, {"intent": "book", "decision": "accept"}, "two intents", {"decision": ""}),
        (2, {"now": "Tromsø"}, "Restore it to '.Tromsø..city.'", {"now": "[Tromsø](city)"}),
        (4, {"now": "book"}, "Restore it to '取消'", {"now": "取消"}),
        (2, {"proposed": "Tromsø"}, "not accepted", {"decision": "accept"}),
        (2, {"split": "train"}, "Restore it to test", {"split": "test"}),
        (2, {"reason": "no"}, "empty the cell", {"reason": ""}),
        (
            2,
            {"utterance": "to Tromsø ?"},
            "restore it to 'to .Tromsø..city. .'",
            {"utterance": "to [Tromsø](city) ?"},
        ),
    ],
)
def test_the_remedy_works(path, row, cells, cause, remedy):
    typed(path, row, **cells)
    with pytest.raises(SlotgaugeError, match=f"row {row}: .*{cause}"):
        changes(path)
    typed(path, row, **remedy)
    changes(path)


def test_intents_that_a_sort_left_behind_are_not_taken_for_edits(path):
    header, *rows = rows_of(path)
    cut = header.index("intent")
    save([header, *(a[:cut] + b[cut:] for a, b in zip(rows[::-1], rows, strict=True))], path)
    with pytest.raises(SlotgaugeError, match=r"row 2: .*Sort whole rows"):
        changes(path)


def test_a_row_that_a_reviewer_adds_is_refused_but_a_note_is_not(path):
    rows = rows_of(path)
    save([*rows, [], ["", "Checked by Ann"]], path)
    assert changes(path) == []
    save([*rows, ["", "to [Oslo](city)"]], path)
    with pytest.raises(SlotgaugeError, match="row 6: its key is missing"):
        changes(path)


def test_a_row_above_the_header_and_a_respelled_header_count(path):
    typed(path, 2, new_intent="ask")
    header, first, *others = rows_of(path)
    save([first, [name.replace(" ", ".") for name in header], *others], path)
    assert changes(path) == [("to [Tromsø](city) ?", "ask")]


def test_a_row_on_another_tab_is_refused(tmp_path):
    write(CORPUS, QUESTIONS, path := tmp_path / "s.xlsx")
    book = openpyxl.load_workbook(path)
    book.create_sheet("done").append(rows_of(path)[1])
    book.save(path)
    with pytest.raises(SlotgaugeError, match="row 1: it is on another tab"):
        changes(path)


def test_an_edited_intent_makes_a_sampled_utterance_wrong(tmp_path):
    write(CORPUS, [Question(Target(0, 0, 3, Draw(1, 1)), "")], path := tmp_path / "s.csv")
    typed(path, 2, intent="ask")
    [decision] = decisions_in(CORPUS, path)
    assert (decision.choice, decision.intent) == ("wrong", "ask")


def each_cell(change):
    def saved(path):
        rows = rows_of(path)
        save([[change(cell) if isinstance(cell, str) else cell for cell in r] for r in rows], path)

    return saved


def by_pandas(path):
    if path.suffix == ".csv":
        pd.read_csv(path).astype({"line": float, "number": float}).to_csv(
            path, sep=";", decimal=","
        )
    else:
        pd.read_excel(path).to_excel(path)


@pytest.mark.parametrize(
    "saved",
    [
        by_pandas,
        each_cell(lambda cell: cell.removeprefix("'")),
        each_cell(lambda cell: cell.replace("\n", "\r\n")),
        each_cell(lambda cell: unicodedata.normalize("NFD", cell)),
        each_cell(lambda cell: cell and f" {cell}\u00a0"),
        lambda path: save([row[:6] + row[9:10] for row in rows_of(path)], path),
    ],
)
def test_saving_again_is_no_edit(path, saved):
    typed(path, 2, decision="accept")
    saved(path)
    assert changes(path) == [("to [Tromsø](place) ?", "book")]


def test_characters_that_an_encoding_lacks_are_no_edit(tmp_path):
    write(CORPUS, QUESTIONS, path := tmp_path / "s.csv")
    typed(path, 2, decision="accept")
    save(rows_of(path), path, "cp1252")
    assert [one.row.number for one in decisions_in(CORPUS, path, "cp1252")] == [2]


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
def test_saving_in_libreoffice_is_no_edit(tmp_path):
    for name in ("a.csv", "b.xlsx"):
        write(CORPUS, QUESTIONS, tmp_path / name)
    for kind in ("xlsx", "csv:Text - txt - csv (StarCalc):44,34,76"):
        command = ["soffice", f"-env:UserInstallation={tmp_path.as_uri()}/profile", "--headless"]
        command += ["--convert-to", kind, "--outdir", "saved"]
        subprocess.run([*command, "--infilter=CSV:44,34,76", "a.csv"], cwd=tmp_path, check=True)
        subprocess.run([*command, "b.xlsx"], cwd=tmp_path, check=True)
    assert [changes(path) for path in (tmp_path / "saved").iterdir()] == [[]] * 4


def test_an_edited_intent_in_an_earlier_releases_sheet_is_refused(tmp_path):

    released = ROOT / "tests/released/8c11968"
    path, corpus = tmp_path / "s.csv", Results(released / "results").corpus("bot")
    shutil.copy(released / "bot.csv", path)
    typed(path, 2, intent="other")
    with pytest.raises(SlotgaugeError, match=r"row 2: .*another under `new intent`"):
        list(decisions_in(corpus, path))
