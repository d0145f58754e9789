"""What the decisions in a sheet do to spans and intents."""

from dataclasses import replace

import pandas as pd
import pytest
from hypothesis import given, settings
from typer.testing import CliRunner

from sheets import CORPUS, SUSPECTS, corrected, edit, export, write
from slotgauge import Corpus, SlotgaugeError, Span, Utterance
from slotgauge._cli.main import app
from slotgauge._review.disputes import about_disputes
from slotgauge._review.questions import Question, Target, about_suspects
from support import any_spans, called, said


@pytest.fixture
def path(tmp_path):
    export(CORPUS, SUSPECTS, tmp_path / "s.xlsx")
    return tmp_path / "s.xlsx"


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
    write(corpus, [Question(Target(0), "leave", "greet")], path := tmp_path / "s.xlsx")
    edit(path, lambda rows: rows[0].update(cells))
    with pytest.raises(SlotgaugeError, match=f"the intent '{intent}' is new"):
        corrected(corpus, path)
    assert corrected(corpus, path, allow_new=True)[1].new_intent.tolist() == [intent]


def test_conflicting_rows_are_refused(path):
    def disagree(rows):
        rows[0]["correction"], rows[1]["decision"] = "[=SUM(A1) 007](x) x\ufffd", "reject"

    edit(path, disagree)
    with pytest.raises(SlotgaugeError, match=r"(?s)(row \d: it makes .*007.* but row \d.*){2}"):
        corrected(CORPUS, path)


def test_a_correction_claims_the_whole_of_its_span(tmp_path):
    corpus = Corpus((said("to [New](city) York [monday](day)"),))
    suspects = SUSPECTS[:2].assign(start=[1, 2], end=[2, 3], proposed_tags=[["B-day"], ["B-day"]])
    export(corpus, suspects, path := tmp_path / "s.xlsx")

    def disagree(rows):
        rows[0]["decision"], rows[1]["correction"] = "accept", "to [New York](city) [monday](day)"

    edit(path, disagree)
    with pytest.raises(SlotgaugeError, match=r"it makes '\[New\]\(day\)', but row"):
        corrected(corpus, path)


TIMES = "the [[New York](LOC) Times](PER) in [Oslo](LOC) for [us](ORG)"


def decided(utterance, questions, cells, tmp_path):
    corpus, path = Corpus((utterance,)), tmp_path / "s.csv"
    path.unlink(missing_ok=True)
    write(corpus, questions, path)
    pd.read_csv(path, dtype=str).assign(**cells).to_csv(path)
    return corrected(corpus, path)[0].utterances[0]


def suspect(utterance, start, tags):
    rows = SUSPECTS[:1].assign(start=start, end=start + len(tags), proposed_tags=[tags])
    return about_suspects(Corpus((utterance,)), rows, pd.DataFrame())


@pytest.mark.parametrize(
    ("tags", "cells", "expected"),
    [
        (["B-ORG", "I-ORG", "I-ORG"], {"decision": "accept"}, "[[New York](LOC) Times](ORG)"),
        (["O"] * 3, {"decision": "accept"}, "[New York](LOC) Times"),
        (["O"] * 3, {"decision": "reject"}, "[[New York](LOC) Times](PER)"),
        (["O"] * 3, {"correction": "ORG"}, "[[New York](LOC) Times](ORG)"),
        (["O"] * 3, {"correction": "O"}, "[New York](LOC) Times"),
        (["O"] * 3, {"correction": "[New York Times](PER)"}, "[New York Times](PER)"),
        (["O"] * 3, {"correction": "[New [York](ORG) Times](PER)"}, "[New [York](ORG) Times](PER)"),
    ],
)
def test_a_decision_on_a_nested_span(tmp_path, tags, cells, expected):
    [question] = suspect(said(TIMES), 1, tags)
    assert question.now == "[[New York](LOC) Times](PER)"
    after = decided(said(TIMES), [question], cells, tmp_path)
    assert str(after) == f"the {expected} in [Oslo](LOC) for [us](ORG)"


def test_a_value_stays_while_its_words_do(tmp_path):
    spans = [span._replace(value=f"v{n}") for n, span in enumerate(said(TIMES).spans)]
    before = replace(said(TIMES), spans=tuple(spans))
    typed = "the [[New York](LOC) Times](ORG) [in Oslo](LOC) for [us](ORG)"
    after = decided(before, suspect(before, 1, ["O"] * 3), {"correction": typed}, tmp_path)
    assert [span.value for span in after.spans] == ["v0", "v1", None, "v3"]


def test_two_spans_on_the_same_words_keep_their_order_and_need_brackets(tmp_path):
    twins = said("[[Oslo](LOC)](PER) [we](ORG)")
    questions = suspect(twins, 0, ["B-ORG"])
    after = decided(twins, questions, {"decision": "accept"}, tmp_path)
    assert str(after) == "[[Oslo](LOC)](ORG) [we](ORG)"
    with pytest.raises(SlotgaugeError, match="does not say which span"):
        decided(twins, questions, {"correction": "ORG"}, tmp_path)


def test_an_inner_span_and_the_one_around_it_are_decided_apart(tmp_path):
    questions = suspect(said(TIMES), 1, ["B-ORG", "I-ORG", "I-ORG"]) + suspect(
        said(TIMES), 5, ["O"]
    )
    cells = {"decision": ["accept", ""], "correction": ["", TIMES.replace("k](LOC", "k](PER")]}
    after = decided(said(TIMES), questions, cells, tmp_path)
    assert str(after) == "the [[New York](PER) Times](ORG) in [Oslo](LOC) for [us](ORG)"


def test_a_piece_is_not_taken_for_a_slot_of_its_name(tmp_path):
    gapped = Utterance(("a", "b", "c"), (Span(0, 3, "x", [(1, 2)]),))
    corpus = Corpus((gapped, said("[d](x#1)")))
    write(corpus, [Question(Target(0, 0, 3), str(gapped))], path := tmp_path / "s.csv")
    pd.read_csv(path).assign(correction="[a](x#1) [b](x) [c](x#1)").to_csv(path)
    with pytest.raises(SlotgaugeError, match="can be read in two ways"):
        corrected(corpus, path)


@settings(max_examples=30)
@given(any_spans(6), any_spans(6))
def test_accepting_every_dispute_gives_the_other_annotators_spans(tmp_path_factory, ours, theirs):
    own, other = (Utterance(tuple("abcdef"), tuple(spans)) for spans in (ours, theirs))
    questions = about_disputes(Corpus((own,)), {"own": [own], "other": [other]})
    assert bool(questions) == (set(ours) != set(theirs))
    folder = tmp_path_factory.mktemp("disputes")
    assert set(decided(own, questions, {"decision": "accept"}, folder).spans) == set(theirs)
    assert set(decided(own, questions, {"decision": "reject"}, folder).spans) == set(ours)


def test_two_spans_on_the_same_words_each_keep_their_own_value(tmp_path):
    spans = Span(0, 1, "city", value="New York"), Span(0, 1, "airport", value="JFK")
    twins = Utterance(("NYC", "a", "b"), (*spans, Span(1, 2, "town"), Span(2, 3, "hub")))
    typed = {"correction": "[[NYC](hub)](town)"}
    after = decided(twins, suspect(twins, 0, ["O"]), typed, tmp_path)
    assert [(s.slot, s.value) for s in after.spans[:2]] == [("town", "New York"), ("hub", "JFK")]


def test_apply_names_each_label_that_a_correction_brings_in(file, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    file("# intent = GO\nto O\nOslo B-city\n", "a.conll")
    file("# intent = GO\nto O\nOslo O\n", "b.conll")
    called("agree", "a.conll", "b.conll", "--out", "s.xlsx")
    edit("s.xlsx", lambda rows: rows[0].update({"correction": "[Oslo](City)", "new intent": "go"}))
    command = ["review", "apply", "a.conll", "s.xlsx", "--in-place", "--allow-new-labels"]
    told = CliRunner().invoke(app, command).output
    assert "new intents, with their numbers of examples: go (1)" in told
    assert "new slots, with their numbers of examples: City (1)" in told
