from dataclasses import replace

import numpy as np
import pytest

from slotgauge import Corpus, Span, Utterance
from slotgauge._checks.conflicts import spans_carried
from slotgauge._model.outputs import Probabilities, SystemOutput
from slotgauge._suspects.held_out import HeldOut
from slotgauge._suspects.intents.ranking import find_intent_suspects
from slotgauge._suspects.spans.ranking import find_suspects
from support import said


def conflicts(*utterances, ignored=()):
    return find_suspects(Corpus(utterances), [], ignored=ignored)


def test_copies_in_training_conflict_though_no_member_has_tagged_them():
    typed = replace(said("I ' m in Oslo now", split="train"), text="I'm in Oslo now")
    marked = replace(said("i ' m in [oslo](city) , now", split="train"), text="i'm in oslo, now")
    [row] = conflicts(said("hello", split="test"), typed, marked).to_dict("records")
    assert (row["split"], row["utterance"], row["text"], row["score"]) == ("train", 0, "Oslo", 1)
    assert row["proposed_spans"] == [{"start": 4, "end": 5, "slot": "city"}]
    assert row["copies"] == [{"split": "train", "utterance": 1}]
    assert row["similar"] == ["i'm in [oslo](city), now"]
    assert row["precedents"] == [{"split": "train", "utterance": 1, "start": 4, "end": 5}]


def test_the_commonest_labelling_is_proposed_to_every_other_copy():
    texts = ["[a](x) [b](z) c", "[a](y) [b](z) c", "a [b](z) [c](x)", "[a](y) [b](z) c"]
    found = conflicts(*map(said, texts))
    assert found[["utterance", "conflict"]].to_numpy().tolist() == [[0, 1], [2, 1]]
    assert set(found.proposed) == {"B-y B-z O"}


def test_copies_may_differ_in_an_inner_span_alone():
    [row] = conflicts(said("[[a](x) b](y)"), said("[a b](y)")).itertuples()
    assert (row.utterance, row.start, row.end, row.reference, row.proposed) == (1, 0, 1, "O", "B-x")


def test_an_ignored_slot_makes_no_conflict():
    copies = said("to [oslo](city)"), said("to oslo")
    assert len(conflicts(*copies)) == 1
    assert conflicts(*copies, ignored=["city"]).empty


@pytest.mark.parametrize(
    ("text", "copies", "has_dialogues", "is_certain"),
    [
        ("[two]({})", 1, False, True),
        ("[two]({})", 1, True, False),
        ("[two]({})", 3, False, False),
        ("we need a table for [two]({}) tonight", 3, True, True),
    ],
)
def test_a_short_reply_may_rightly_differ(text, copies, has_dialogues, is_certain):
    utterances = [said(text.format(slot)) for slot in ("people", "tickets") * copies]
    if has_dialogues:
        utterances = [replace(u, group=str(number)) for number, u in enumerate(utterances)]
    assert conflicts(*utterances).empty != is_certain


def test_spans_are_carried_to_a_copy_only_if_they_cut_no_word():
    copy = Utterance(("New-York", "!", "now"))
    assert spans_carried(said("[new york](a) [now](b)"), copy) == (Span(0, 1, "a"), Span(2, 3, "b"))
    assert spans_carried(said("new [york](a) now"), copy) is None


def test_a_conflict_of_intents_comes_before_all_that_the_classifiers_doubt():
    utterances = [said(f"w{n}", "ab"[n % 2]) for n in range(40)]
    utterances += [said("yes thanks", "a"), said("Yes , thanks", "b"), said("yes thanks")]
    of_a = np.array([0.99, 0.01] * 20 + [0.6] * 3)
    of_a[4] = 0.001
    table = Probabilities(["a", "b"], np.column_stack([of_a, 1 - of_a]))
    part = HeldOut(
        range(43), [SystemOutput(intent_probabilities=table)], np.zeros(0, bool), range(43)
    )
    found = find_intent_suspects(Corpus(tuple(utterances)), [part])
    assert found.utterance.tolist()[:2] == [41, 4]
    assert (found.proposed[0], found.copies[0]) == ("a", [{"split": "test", "utterance": 40}])
    assert sorted(found.utterance) == list(range(42))
    assert found.query("utterance == 40").score.item() == 0
