"""From planted errors, through the sheet, to the clean corpus."""

import random
from dataclasses import replace

import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from slotgauge import Corpus, Results, SlotgaugeError, read_corpus
from slotgauge._io.writing.checked import write
from slotgauge._model.brackets import read_brackets, write_brackets
from slotgauge._model.spans import spans_of, tags_of
from slotgauge._review import corrections, sheet
from slotgauge._review.decisions import Decision
from slotgauge._review.history import Memory
from slotgauge._review.questions import Question, about_suspects, grouped, weakness
from slotgauge._review.row_keys import Target
from support import DEMO, Project, called, said, slotgauge, table

CLEAN = [u for u in read_corpus(DEMO / "flights.train.conll").utterances if len(u.words) > 3][:120]
PLANTED = {
    "wrong slot": lambda first: [first._replace(slot="day")],
    "wrong boundary": lambda first: [first._replace(start=first.start - 1)],
    "missing span": lambda first: [],
    "spurious span": lambda first: [first._replace(start=0, end=1), first],
}


def corrected(corpus, path, **options):
    return corrections.corrected(corpus, sheet.decisions_in(corpus, path), **options)


def export(corpus, suspects, path):
    sheet.export(corpus, grouped(corpus, about_suspects(corpus, suspects, pd.DataFrame())), path)


def edit(path, change):
    """Open a sheet, let `change` alter its rows, and save the values alone in a new workbook."""
    header, *rows = openpyxl.load_workbook(path).worksheets[0].values
    records = [dict(zip(header, row, strict=True)) for row in rows]
    change(records)
    random.Random(0).shuffle(records)
    book = openpyxl.Workbook()
    for row in [["My review"], header[::-1], *([*r.values()][::-1] for r in records)]:
        book.active.append(row)
    for cell in (cell for row in book.active for cell in row if cell.data_type == "f"):
        cell.data_type = "s"
    book.save(path)


def test_planted_errors_are_found_reviewed_and_corrected(audited, tmp_path):
    project, noisy, kinds = Project(tmp_path / "p", like=audited), list(CLEAN), {}
    plantable = [
        n for n, u in enumerate(CLEAN) if u.spans[0].start > 1 and u.spans[0].slot != "day"
    ]
    for number, kind in zip(plantable[::7], [*PLANTED] * 2, strict=False):
        first, *rest = CLEAN[number].spans
        noisy[number], kinds[number] = (
            replace(CLEAN[number], spans=(*PLANTED[kind](first), *rest)),
            kind,
        )
    write(noisy, source := project.folder / "noisy.conll")
    project.config["corpora"]["flights"]["test"] = "noisy.conll"
    project.run()
    top = Results(project.folder / "results").suspects().head(8)
    assert dict(zip(top.utterance, top.reason, strict=True)) == kinds

    def decide(rows):
        for row in rows:
            number = int(row["key"].split(":")[3])
            row["decision"] = "reject" if row["rank"] > 8 else "Accept"
            if row["rank"] <= 2:
                row["decision"], row["correction"] = "correct", str(CLEAN[number])

    exporting, before = (
        ("review", "export", "results", "--out", "s.xlsx", "--top", 20),
        source.read_bytes(),
    )
    slotgauge(*exporting, cwd=project.folder)
    edit(project.folder / "s.xlsx", decide)
    assert "already there" in slotgauge(*exporting, cwd=project.folder, fails=True).stderr
    done = slotgauge("review", "apply", "results", "s.xlsx", "--out", "new", cwd=project.folder)

    new = project.folder / "new"
    assert list(read_corpus(new / "test.conll").utterances) == CLEAN
    assert source.read_bytes() == before
    assert table(new / "changes.tsv").utterance.tolist() == sorted(kinds)
    assert table(new / "before_after.tsv").set_index("measure").change["F1 of crf"] > 0
    assert "Corrected 8 utterances" in done.stdout
    assert not list((new / "audit/logs").glob("*/*/seed*/test*")), "no tagger was trained"

    again = ("review", "apply", "results", "s.xlsx", "--out", "new")
    assert "already there" in slotgauge(*again, cwd=project.folder, fails=True).stderr
    (new / "before_after.tsv").unlink()  # as if it had been interrupted
    written = (new / "test.conll").read_text()
    (new / "test.conll").write_text(f"# my note\n{written}")
    assert "test.conll has changed" in slotgauge(*again, cwd=project.folder, fails=True).stderr
    (new / "test.conll").write_text(written)
    assert "Corrected 8 utterances" in slotgauge(*again, cwd=project.folder).stdout


CORPUS = Corpus((said("=SUM(A1) [007](code) x\x07"), said("to [New](x) York")))
SUSPECTS = pd.DataFrame(
    {"utterance": [0, 0, 1], "start": [0, 1, 1], "end": [1, 2, 3], "split": "test", "score": 0.5}
    | {"proposed_tags": [["B-code"], ["O"], ["B-x", "I-x"]], "reason": "", "similar": [[]] * 3}
)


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
    ("correction", "expected"),
    [
        ("code", "to [New York](code)"),
        ("O", "to New York"),
        ("New [York](new slot)", "to New [York](new slot)"),
        ("[to New](x) York", "[to New](x) York"),
        ("to\u00a0[New\nYork] (code) ", "to [New York](code)"),
    ],
)
def test_a_correction(path, correction, expected):
    edit(path, lambda rows: rows[2].update(correction=correction))
    assert str(corrected(CORPUS, path, allow_new=True)[0].utterances[1]) == expected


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
    ("cells", "intent"),
    [
        ({"correction": "not sure"}, "not sure"),
        ({"correction": "O"}, "O"),
        ({"new intent": "Greet"}, "Greet"),
        ({"decision": "accept", "proposed": "gret"}, "gret"),
    ],
)
def test_a_new_intent_must_be_allowed(tmp_path, cells, intent):
    corpus = Corpus(tuple(replace(said(text), intent=text) for text in ("leave", "greet")))
    sheet.export(corpus, [Question(Target(0), "leave", "greet")], path := tmp_path / "s.xlsx")
    edit(path, lambda rows: rows[0].update(cells))
    with pytest.raises(SlotgaugeError, match=f"the intent '{intent}' is new"):
        corrected(corpus, path)
    assert corrected(corpus, path, allow_new=True)[1].new_intent.tolist() == [intent]


def test_conflicting_rows_are_refused(path):
    def disagree(rows):
        rows[0]["correction"], rows[1]["decision"] = "[=SUM(A1) 007](x) x\ufffd", "reject"

    edit(path, disagree)
    with pytest.raises(SlotgaugeError, match=r"row \d: it makes '007' .* but row \d"):
        corrected(CORPUS, path)


def test_a_correction_claims_the_whole_of_its_span(tmp_path):
    corpus = Corpus((said("to [New](city) York [monday](day)"),))
    suspects = SUSPECTS[:2].assign(start=[1, 2], end=[2, 3], proposed_tags=[["B-day"], ["B-day"]])
    export(corpus, suspects, path := tmp_path / "s.xlsx")

    def disagree(rows):
        rows[0]["decision"], rows[1]["correction"] = "accept", "to [New York](city) [monday](day)"

    edit(path, disagree)
    with pytest.raises(SlotgaugeError, match="it makes 'New' "):
        corrected(corpus, path)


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


def test_a_sheet_of_version_1_applies_to_its_own_corpus_alone(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["utterance", "proposed", "decision", "correction", "key"])
    book.active.append(
        ["to [New](x) York", "[New York](x)", "accept", None, "v1:5aff82b7c99b:test:1:1-3"]
    )
    book.save(path := tmp_path / "s.xlsx")
    assert corrected(CORPUS, path)[1].after.tolist() == ["to [New York](x)"]
    with pytest.raises(SlotgaugeError, match="row 2: it is for another version of the corpus"):
        corrected(Corpus((said("other"), CORPUS.utterances[1])), path)


WORD = st.sampled_from(["a", "[", "]", "(", "[a]", "b c"])


@given(st.lists(st.tuples(WORD, st.sampled_from(["O", "B-x", "I-x", "B-y (z)"])), min_size=1))
def test_brackets_are_read_back(pairs):
    words, tags = zip(*pairs, strict=True)
    assert read_brackets(write_brackets(words, tags), words) == tags_of(spans_of(tags), len(tags))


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


def test_a_remark_is_not_remembered_as_a_decision(tmp_path):
    questions = about_suspects(CORPUS, SUSPECTS, pd.DataFrame())
    sheet.export(CORPUS, questions, path := tmp_path / "s.csv")
    (memory := Memory(tmp_path, "c")).note_export(CORPUS, questions, path)
    pd.read_csv(path).assign(decision=["unsure", "Reject", "?"]).to_csv(path)
    [note] = memory.read_sheets()
    assert "row 2: 'unsure' is no decision, so such rows (2) stay open" in note
    assert [q.target for q in memory.undecided(CORPUS, questions)] == [
        q.target for q in questions[::2]
    ]


def test_a_second_export_leaves_out_what_was_decided_even_after_a_new_audit(project, monkeypatch):
    monkeypatch.chdir(project.folder)

    def exported(name, *options):
        called("review", "export", "results", "--out", name, "--top", 30, *options)
        rows = pd.read_csv(name, dtype=str)
        return rows, set(rows.key.str.split(":", n=2).str[2])

    first, asked = exported("first.csv")
    first.assign(decision=["accept"] * 3 + ["reject"] * 27).to_csv("first.csv")
    assert not asked & exported("second.csv")[1]
    called("review", "apply", "results", "first.csv", "--in-place")
    (project.folder / "first.csv").unlink()
    project.run()
    assert not asked & exported("third.csv")[1]
    assert asked & exported("fourth.csv", "--again")[1]


def test_kinds_that_were_real_move_up(tmp_path):
    corpus = Corpus(tuple(said(f"w{n} [v{n}](x)") for n in range(12)))
    questions = [
        Question(
            Target(n, n % 2, n % 2 + 1), "", f"p{n}", ["missing", "spurious"][n % 2], 0.5 + n / 99
        )
        for n in range(12)
    ]
    memory = Memory(tmp_path, "c")
    decided = [
        Decision("", 0, q.target, ["accept", "reject"][n % 2], q.proposed, "", reason=q.reason)
        for n, q in enumerate(questions[:8])
    ]
    memory.note_decisions(corpus, decided)
    memory.save()
    left = Memory(tmp_path, "c").undecided(corpus, questions)
    assert [question.target.utterance for question in left] == [10, 8, 11, 9]


def test_a_weak_committee_is_said_to_be_weak():
    [warning] = weakness(pd.DataFrame({"f1": [20, 32.7]}), pd.DataFrame({"accuracy": [90]}))
    assert "too weak to judge spans well: its best F1 is 32.7" in warning
