"""What a judge's answers do to a review, before and after the reviewer's decisions."""

import json
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import average_precision_score

from slotgauge import Results
from slotgauge._model.corpus import Corpus
from slotgauge._review import asking
from slotgauge._review.judged_questions import JudgedQuestions
from slotgauge._review.questions import about_suspects
from slotgauge._review.sample import sampled
from slotgauge._suspects.judged import Answer, with_answers
from slotgauge._suspects.trust import trust_in
from support import called, said

RANDOM = np.random.default_rng(0)
COMMITTEE = np.sort(RANDOM.beta(1, 2, 200))[::-1]
IS_WRONG = RANDOM.random(200) < COMMITTEE
NOISE = RANDOM.random(200)
GOOD = 0.45 * IS_WRONG + 0.55 * NOISE


def gain(answers, decided):
    """The reviewer decides the first utterances of the order that the judge gave."""
    first = np.argsort(-trust_in(COMMITTEE, answers).scores(COMMITTEE, answers))[:decided]
    outcomes = np.where(np.isin(range(200), first), IS_WRONG, np.nan)
    scores = trust_in(COMMITTEE, answers, outcomes).scores(COMMITTEE, answers)
    return average_precision_score(IS_WRONG, scores) - average_precision_score(IS_WRONG, COMMITTEE)


def test_a_good_judge_helps_and_a_bad_one_is_found_out():
    assert min(gain(GOOD, 0), gain(GOOD, 30)) > 0.2
    assert gain(1 - GOOD, 0) < -0.05
    assert min(gain(NOISE, 30), gain(1 - GOOD, 30)) > -0.03


@pytest.mark.parametrize("wrong", [0, 1])
def test_a_judge_that_always_says_the_same_moves_next_to_nothing(wrong):
    answers = np.full(200, wrong)
    assert trust_in(COMMITTEE, answers).scores(COMMITTEE, answers) == pytest.approx(COMMITTEE, 0.1)


def test_a_conflict_stays_first_and_a_suspect_with_no_answer_keeps_its_score():
    scores = trust_in([0.9, 0.1], [1, 0]).scores([1, 1 - 1e-15, 0.3], [0, 1, np.nan])
    assert (scores[0], scores[2]) == (1, 0.3)
    assert scores[1] < 1


def give(*answers):
    Path("answers.jsonl").write_text("\n".join(json.dumps({"split": "test"} | a) for a in answers))
    called("review", "answers", "results", "answers.jsonl", "--corpus", "bot")


def test_a_correction_becomes_a_proposal(results):
    corrected = "is there a [branch](account) near [Oslo for](city) my [credit card](account)"
    give(
        {"utterance": 20, "wrong": 0.9, "corrected": corrected, "why": "Two are missed."},
        {"utterance": 6, "wrong": 0.9, "corrected": "branch"},
        {"utterance": 9, "wrong": 0.1, "corrected": "balance"},
    )
    audit = Results(results)
    asked = {
        (one.target.utterance - 24, one.now, one.proposed, one.other_proposal, one.judge, one.why)
        for one in asking.likeliest(audit, "bot", 100, None)
    }
    assert {
        (20, "branch", "[branch](account)", "", 0.9, "Two are missed."),
        (20, "Oslo for", "[Oslo for](city)", "[Oslo](city) for", 0.9, "Two are missed."),
        (20, "branch", "balance", "", None, ""),
        (6, "balance", "branch", "", 0.9, ""),
        (9, "[credit card](city)", "[credit card](account)", "", 0.1, ""),
    } <= asked


def test_the_sample_is_the_same_with_and_without_answers(results):
    def drawn():
        audit = Results(results)
        tables = [audit.suspects("bot"), audit.intent_suspects("bot")]
        return sampled(audit.corpus("bot"), tables, 20, 1)

    before = drawn()
    give(*({"utterance": number, "wrong": number % 2} for number in range(21)))
    assert drawn() == before


def judged_intents(numbers):
    """The judge calls the odd ones wrong, and corrects them."""
    corpus = Corpus(tuple(said(f"text {n}", "a") for n in numbers))
    rows = [("test", place, "a", "b", 0.3, []) for place in range(len(numbers))]
    columns = ["split", "utterance", "reference", "proposed", "score", "similar"]
    table = pd.DataFrame(rows, columns=columns)
    answers = {("test", at): Answer(n % 2, intent="c") for at, n in enumerate(numbers)}
    questions = about_suspects(corpus, table[:0], table)
    return JudgedQuestions(corpus, questions, with_answers([table], answers))


def decision(number, changes_labels, judge=None):
    asked = SimpleNamespace(judge=judge, committee=0.3, draw=None)
    shown = said(f"text {number}", "a")
    return SimpleNamespace(shown=shown, changes_labels=changes_labels, question=asked, copies=())


def test_a_judge_that_decisions_refute_proposes_nothing():
    judged = judged_intents(range(100))
    assert judged.ranked(judged.trust([]))[0].proposed == "c"
    refuted = judged.trust([decision(n, n % 2 == 0) for n in range(20)])
    assert {question.proposed for question in judged.ranked(refuted)} == {"b"}


def test_corrections_that_left_the_corpus_do_not_count_against_the_judge():
    """Of twenty that the judge doubts, fifteen were corrected, applied and audited again."""
    judged = judged_intents([*range(0, 30, 2), *range(30, 100)])
    recorded = [decision(n, n < 30, judge=1) for n in range(39, 0, -2)]
    still_there = recorded[:5]
    assert judged.trust(recorded).weight > 1.5 * judged.trust(still_there).weight
    before_any_judge = [decision(n, n < 30) for n in range(39, 0, -2)]
    assert judged.trust(before_any_judge) == judged.trust([])
