"""Sheets over several rounds, and what the commands say of the decisions that remain."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import pandas as pd
import pytest
from typer.testing import CliRunner

from sheets import CORPUS, SUSPECTS, corrected, review_of, write
from slotgauge import Corpus, Results, SlotgaugeError, Span, Utterance, read_corpus
from slotgauge._cli.main import app
from slotgauge._review.questions import Question, Target, about_suspects
from slotgauge._review.review import Review
from slotgauge._review.sample import sampled
from slotgauge._review.second_round import reordered
from support import ROOT, called, said

QUESTIONS = about_suspects(CORPUS, SUSPECTS, pd.DataFrame())
BOT = ("results", "--corpus", "bot")


def fill(path, **columns):
    pd.read_csv(path, dtype=str).assign(**columns).to_csv(path, index=False)


@pytest.fixture
def sheet(tmp_path):
    write(CORPUS, QUESTIONS, tmp_path / "s.csv")
    return tmp_path / "s.csv"


def test_an_exported_sheet_is_followed_as_it_is_filled_in(sheet):
    (review := review_of(CORPUS)).note_export(sheet)
    fill(sheet, decision=["unsure", "Reject", "accept"])
    [note] = review.take_in_sheets()
    assert "row 2: the decision 'unsure' is unknown" in note
    assert review.answers(QUESTIONS)[0] is None
    for decisions in (["accept", "", "reject"], ["", "accept", "accept"]):
        fill(sheet, decision=decisions)
        assert review.take_in_sheets() == []
        assert [one.choice if one else "" for one in review.answers(QUESTIONS)] == decisions


def test_empty_rows_of_a_colleagues_copy_or_a_new_export_take_nothing_back(sheet):
    review, copy = review_of(CORPUS), Path(shutil.copy(sheet, sheet.with_name("copy.csv")))
    fill(sheet, decision="accept")
    review.take_in(sheet)
    review.take_in(copy)
    review.note_export(copy.replace(sheet))
    review.take_in_sheets()
    assert len(review.decisions()) == 3


def test_a_row_holds_after_its_utterances_other_labels_have_changed(tmp_path):
    words, text = ("Oslo", "bank", "'", "s", "in", "Ur"), "Oslobank's in Ur"
    before = Utterance(words, (Span(0, 1, "city"),), "ask", text=text)
    write(
        Corpus((before,)),
        [Question(Target(0, 5, 6), "Ur", "[Ur](city)")],
        path := tmp_path / "s.csv",
    )
    assert pd.read_csv(path).utterance[0] == "[Oslo](city)bank's in Ur"
    fill(path, decision="accept")
    later = Utterance(("Oslobank", *words[2:]), (), "tell", text=text)
    [change] = corrected(Corpus((said("[a](city)"), later)), path)[1].itertuples()
    assert (change.after, change.new_intent) == ("Oslobank's in [Ur](city)", "tell")


def test_a_correction_is_typed_on_the_text_as_written(tmp_path):
    corpus = Corpus((Utterance(tuple("東京へ行く"), (Span(0, 1, "地名"),), text="東京へ行く"),))
    write(corpus, [Question(Target(0, 0, 1), "[東](地名)")], path := tmp_path / "s.csv")
    fill(path, correction="[東京](地名)へ行く")
    assert corrected(corpus, path)[0].utterances[0].spans == (Span(0, 2, "地名"),)


@pytest.mark.parametrize(
    ("cells", "intents"),
    [
        ({"decision": "accept"}, "bbb"),
        ({"correction": "a"}, "aaa"),
        ({"decision": "reject"}, "abb"),
    ],
)
def test_a_row_about_copies_that_differ(tmp_path, cells, intents):
    corpus = Corpus((said("hi", "a", "test"), said("Hi !", "b", "test"), said("hi", "b", "test")))
    copies = [{"split": "test", "utterance": number} for number in (1, 2)]
    row = {"split": "test", "utterance": 0, "reference": "a", "proposed": "b", "score": 1.0}
    suspects = pd.DataFrame([row | {"similar": [], "conflict": 1, "copies": copies}] * 2)
    write(corpus, about_suspects(corpus, pd.DataFrame(), suspects), path := tmp_path / "s.csv")
    fill(path, **cells)
    assert len(pd.read_csv(path)) == 1
    assert [one.intent for one in corrected(corpus, path)[0].utterances] == list(intents)
    later = Corpus((*corpus.utterances[:2], replace(corpus.utterances[2], intent="c")))
    if "reject" not in cells.values():
        with pytest.raises(SlotgaugeError, match="its copies have changed"):
            corrected(later, path)


def test_the_judges_answer_is_shown_and_is_kept_with_the_decision(sheet, tmp_path):
    assert "why" not in pd.read_csv(sheet)
    judged = QUESTIONS[2]._replace(judge=0.875, committee=0.25, why="=a city")
    write(CORPUS, [judged], path := tmp_path / "judged.csv")
    assert pd.read_csv(path).loc[0, ["judge", "why"]].tolist() == [0.88, "'=a city"]
    fill(path, decision="accept")
    [decision] = review_of(CORPUS).take_in(path).decisions
    assert (decision.question.judge, decision.question.committee) == (0.875, 0.25)
    fill(path, why="ask Ann")
    assert "`why` was edited" in review_of(CORPUS).take_in(path).problems[0]


def test_kinds_that_were_real_move_up(tmp_path):
    corpus = Corpus(tuple(said(f"w{n} [v{n}](x)") for n in range(12)))
    questions = [
        Question(Target(n, 0, 1), f"w{n}", f"[w{n}](x)", "ab"[n % 2], 0.5 + n / 99)
        for n in range(12)
    ]
    write(corpus, questions[:8], path := tmp_path / "s.csv")
    fill(path, decision=["accept", "reject"] * 4)
    left = reordered(questions[8:], review_of(corpus).take_in(path).decisions)
    assert [question.target.utterance for question in left] == [10, 8, 11, 9]


@pytest.fixture
def audited(tmp_path, monkeypatch):
    """A finished audit that has no review yet."""
    monkeypatch.chdir(shutil.copytree(ROOT / "tests/released/8c11968", tmp_path / "project"))
    Path("results/.reviews.json").unlink()


def run(*arguments):
    return CliRunner().invoke(app, ["review", *map(str, arguments)], catch_exceptions=False)


def test_two_rounds_with_a_bad_row_and_a_patch_that_is_never_applied(audited):
    def rows(name, *options):
        done = run("export", *BOT, "--top", 3, "--out", name, *options)
        return {key.split(":", 2)[2] for key in pd.read_csv(name).key}, done.stderr

    first, _ = rows("one.csv")
    fill("one.csv", decision=["accept", "acept", "reject"])
    done = run("apply", *BOT, "one.csv", "--patch", "fix.patch")
    assert (done.exit_code, "patch for 1 utterance" in done.stdout) == (3, True)
    assert "one.csv, row 3: the decision 'acept' is unknown. Did you mean" in done.stderr
    Path("one.csv").unlink()

    second, notes = rows("two.csv")
    assert (len(first & second), "not applied yet (1)" in notes) == (1, True)
    fill("two.csv", decision=["accept", "", ""])
    done = run("apply", *BOT, "two.csv", "--in-place")
    assert (done.exit_code, "not applied yet (1)" in done.stderr) == (0, True)
    assert "Corrected 1 utterance" in run("apply", *BOT, "--in-place").stdout
    assert "nothing was written" in run("apply", *BOT, "--in-place").stdout
    assert rows("three.csv", "--again")[0] == first


def test_a_decision_that_cannot_be_applied_is_listed_until_it_is_dropped(audited):
    called("review", "export", *BOT, "--top", 1, "--out", "s.csv")
    fill("s.csv", decision="accept")
    path, line = Path("bot/test.yml"), int(pd.read_csv("s.csv").line[0])
    lines = path.read_text().splitlines(keepends=True)
    path.write_text("".join([*lines[: line - 1], *lines[line:]]))
    for _ in range(2):
        with pytest.raises(
            SlotgaugeError, match=r"(?s)row 2: .*no longer in the corpus.*--drop-stale"
        ):
            run("apply", *BOT, "--in-place")
    assert "taken back" in run("apply", *BOT, "--in-place", "--drop-stale").stderr
    assert Review.of_audit(Results("results"), "bot").decisions() == []


def test_a_copy_has_the_edits_that_were_made_since_the_audit(audited):
    called("review", "export", *BOT, "--top", 1, "--out", "s.csv")
    fill("s.csv", decision="accept")
    with Path("bot/train.yml").open("a") as file:
        file.write("    - a later example\n")
    called("review", "apply", *BOT, "s.csv", "--out", "new", "--no-audit")
    assert read_corpus("new/train.jsonl").utterances[-1].text == "a later example"


def test_decisions_follow_a_corpus_that_is_given_another_name(audited):
    review = Review.of_audit(Results("results"), "bot")
    blank = review.blank(Question(Target(0), ""))
    answer = {"choice": "correct", "spans": blank["utterance"]["spans"], "intent": "other"}
    review.add([blank | answer | {"corpus": "data"}])
    assert len(review.decisions()) == 1
    assert Review.of_audit(Results("results"), "news").decisions() == []


def test_a_sample_that_was_decided_in_the_page_gives_an_estimate(audited):
    review = Review.of_audit(results := Results("results"), "bot")
    for seed, wrong in ((1, 9), (2, 3)):
        for question in sampled(review.corpus, [results.suspects("bot")], 200, seed):
            shown = (blank := review.blank(question))["utterance"]
            choice = "wrong" if question.rank <= wrong else "right"
            review.add(
                [blank | {"choice": choice, "spans": shown["spans"], "intent": shown["intent"]}]
            )
    found = json.loads(called("review", "estimate", *BOT, "--json"))
    assert found["wrong"] == pytest.approx(100 * 3 / found["utterances"])
