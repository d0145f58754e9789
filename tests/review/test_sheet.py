"""The review sheet, as people edit it and spreadsheets save it."""

from dataclasses import replace

import openpyxl
import pandas as pd
import pytest

from sheets import CORPUS, SUSPECTS, corrected, edit, export
from slotgauge import Corpus, SlotgaugeError, Span
from slotgauge._review.questions import weakness
from support import said


@pytest.fixture
def path(tmp_path):
    export(CORPUS, SUSPECTS, tmp_path / "s.xlsx")
    return tmp_path / "s.xlsx"


def test_words_stay_text(path):
    rows = openpyxl.load_workbook(path).worksheets[0]
    cells = [
        (rows[name].value, rows[name].data_type, rows[name].number_format) for name in ("C2", "D3")
    ]
    assert cells == [("=SUM(A1)", "s", "@"), ("007", "s", "@")]
    edit(path, lambda rows: [row.update(decision="accept") for row in rows])
    assert str(corrected(CORPUS, path)[0].utterances[0]) == "[=SUM(A1)](code) 007 x\x07"


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        ({"decision": "acept"}, "Did you mean 'accept'"),
        ({"decision": "correct"}, "a correction goes with"),
        ({"decision": "reject", "correction": "x"}, "a correction goes with"),
        ({"correction": "cod"}, "Did you mean 'code'"),
        ({"correction": "[New York](Cod)"}, "Did you mean 'code'"),
        ({"correction": "[New York](dya)"}, "'dya' is new.*--allow-new-labels"),
        ({"decision": "accept", "proposed": "[New York](dya)"}, "'dya' is new"),
        ({"new intent": "ask Ann"}, "'ask Ann' is new. The corpus has none"),
        ({"decision": "right"}, "'right' is unknown"),
        ({"correction": "[New Jersey](x)"}, "nor the same words"),
        ({"decision": "accept", "key": None}, "key is missing"),
        ({"decision": "accept", "utterance": "another"}, "Sort whole rows"),
    ],
)
def test_a_bad_row_is_refused(path, cells, cause):
    edit(path, lambda rows: rows[2].update(cells))
    with pytest.raises(SlotgaugeError, match=f"s.xlsx, row 4: .*{cause}"):
        corrected(CORPUS, path)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda book: book.active.cell(1, 12, "Decision"), "row 1: two columns are named"),
        (lambda book: setattr(book.active["K1048576"], "number_format", "@"), "limit of 200,000"),
        (lambda book: book.copy_worksheet(book.active), "holds the table twice"),
    ],
)
def test_a_workbook_of_another_shape_is_refused(path, change, cause):
    change(book := openpyxl.load_workbook(path))
    book.save(path)
    with pytest.raises(SlotgaugeError, match=cause):
        corrected(CORPUS, path)


@pytest.mark.parametrize(
    "saved",
    [
        lambda rows: pd.DataFrame(rows).to_csv(index=False).encode(),
        lambda rows: pd.DataFrame(rows).to_csv(index=False, sep=";").encode("utf-8-sig"),
        lambda rows: pd.DataFrame(rows).to_csv(index=False, lineterminator="\r\n").encode(),
    ],
)
def test_a_csv_sheet_keeps_words_as_text_however_it_is_saved(tmp_path, saved):
    export(CORPUS, SUSPECTS, path := tmp_path / "s.csv")
    rows = pd.read_csv(path, dtype=str).assign(decision="accept")
    assert (rows.now[0], rows.proposed[1]) == ("'=SUM(A1)", "'007")
    path.write_bytes(saved(rows))
    assert str(corrected(CORPUS, path)[0].utterances[0]) == "[=SUM(A1)](code) 007 x\x07"


def test_one_decision_settles_a_group_but_for_rows_with_their_own(tmp_path):
    corpus = Corpus(tuple(map(said, ["at noon", "at [ten](time)", "by Noon", "past noon"])))
    proposals = [["B-time"], ["O"], ["B-time"], ["B-time"]]
    suspects = SUSPECTS.iloc[[1] * 4].assign(utterance=range(4), proposed_tags=proposals)
    export(corpus, suspects, path := tmp_path / "s.csv")
    rows = pd.read_csv(path, dtype=str)
    assert rows["rank"].tolist() == ["1", "3", "4", "2"]
    rows.assign(decision=[None, "Accept all", "reject", None]).to_csv(path)
    assert corrected(corpus, path)[1].after.tolist() == ["at [noon](time)", "by [Noon](time)"]
    rows.assign(decision=["accept all", "reject all", None, None]).to_csv(path)
    with pytest.raises(SlotgaugeError, match="row 3: row 2 decides its group the other way"):
        corrected(corpus, path)
    rows.assign(decision=["accept all", None, None, None], group=1).to_csv(path)
    with pytest.raises(SlotgaugeError, match="row 5: row 2 decides its group, but is another"):
        corrected(corpus, path)


def test_a_weak_committee_is_said_to_be_weak():
    [warning] = weakness(pd.DataFrame({"f1": [20, 32.7]}), pd.DataFrame({"accuracy": [90]}))
    assert "too weak to judge spans well: its best F1 is 32.7" in warning


@pytest.mark.parametrize(
    "change", [{"intent": "new"}, {"spans": (Span(0, 3, "x"), Span(1, 2, "code"))}]
)
def test_a_row_holds_when_another_utterances_labels_have_changed(path, change):
    edit(path, lambda rows: rows[2].update(decision="accept"))
    first, second = CORPUS.utterances
    later = Corpus((said("new"), second, replace(first, **change)))
    assert corrected(later, path)[1].after.tolist() == ["to [New York](x)"]
