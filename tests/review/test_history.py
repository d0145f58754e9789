"""What a second round of review knows of the first."""

import shutil

import pandas as pd

from sheets import CORPUS, SUSPECTS
from slotgauge import Corpus
from slotgauge._review import sheet
from slotgauge._review.decisions import Decision
from slotgauge._review.history import History
from slotgauge._review.questions import Question, about_suspects
from slotgauge._review.row_keys import Target
from stages import audit
from support import DEMO, called, said


def test_a_remark_is_not_remembered_as_a_decision(tmp_path):
    questions = about_suspects(CORPUS, SUSPECTS, pd.DataFrame())
    sheet.export(CORPUS, questions, path := tmp_path / "s.csv")
    (history := History(tmp_path, "c")).note_export(CORPUS, questions, path)
    pd.read_csv(path).assign(decision=["unsure", "Reject", "?"]).to_csv(path)
    [note] = history.read_sheets()
    assert "row 2: 'unsure' is no decision, so such rows (2) stay open" in note
    assert [q.target for q in history.undecided(CORPUS, questions)] == [
        q.target for q in questions[::2]
    ]


def test_a_second_export_leaves_out_what_was_decided_even_after_a_new_audit(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    source = shutil.copy(DEMO / "flights.test.conll", tmp_path / "flights.conll")
    (out := tmp_path / "results").mkdir()
    audit(source, ["crf"], out)

    def exported(name, *options):
        called("review", "export", "results", "--out", name, "--top", 30, *options)
        rows = pd.read_csv(name, dtype=str)
        return rows, set(rows.key.str.split(":", n=2).str[2])

    first, asked = exported("first.csv")
    first.assign(decision=["accept"] * 3 + ["reject"] * 27).to_csv("first.csv")
    assert not asked & exported("second.csv")[1]
    called("review", "apply", "results", "first.csv", "--in-place")
    (tmp_path / "first.csv").unlink()
    audit(source, ["crf"], out)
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
    history = History(tmp_path, "c")
    decided = [
        Decision("", 0, f"key{n}", q.target, shown, choice, q.proposed, "", reason=q.reason)
        for n, (q, shown, choice) in enumerate(
            zip(questions, corpus.utterances, ["accept", "reject"] * 4, strict=False)
        )
    ]
    history.note_decisions(corpus, decided)
    history.save()
    left = History(tmp_path, "c").undecided(corpus, questions)
    assert [question.target.utterance for question in left] == [10, 8, 11, 9]
