"""What a second round of review knows of the first."""

import pandas as pd
import pytest

from sheets import CORPUS, SUSPECTS
from slotgauge import Corpus
from slotgauge._review import sheet
from slotgauge._review.decisions import Decision
from slotgauge._review.history import History
from slotgauge._review.questions import Question, about_suspects
from slotgauge._review.row_keys import Target
from support import called, said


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


@pytest.mark.workflow
def test_a_second_export_leaves_out_what_was_decided(project, monkeypatch):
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
    assert not asked & exported("third.csv")[1]
    assert asked & exported("fourth.csv", "--again")[1]


def test_a_decision_holds_when_labels_change_and_utterances_move(tmp_path):
    corpus = Corpus((said("to [Oslo](x)"), said("to [Lima](x)")))
    history, question = History(tmp_path, "c"), Question(Target(0, 1, 2), "", score=0.5)
    decision = Decision("", 2, "key", question.target, corpus.utterances[0], "accept", "Oslo", "")
    history.note_decisions(corpus, [decision])
    history.save()
    later = Corpus((said("to [Lima](x)"), said("[to Oslo](y)")))
    questions = [question._replace(target=Target(n, 0, 2)) for n in (0, 1)]
    [left] = History(tmp_path, "c").undecided(later, questions)
    assert left.target.utterance == 0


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


def test_commands_that_run_at_once_keep_each_others_decisions(tmp_path):
    def decide(history, key, choice):
        target = Target(0, 1, 2)
        decision = Decision("", 2, key, target, CORPUS.utterances[0], choice, key, "")
        history.note_decisions(CORPUS, [decision])
        history.save()

    decide(History(tmp_path, "c"), "first", "accept")
    one, other = History(tmp_path, "c"), History(tmp_path, "c")
    decide(one, "first", "reject")
    decide(other, "second", "accept")
    stored = {row.proposed: row.choice for row in History(tmp_path, "c").decided}
    assert stored == {"first": "reject", "second": "accept"}
