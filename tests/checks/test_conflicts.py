"""Texts that are labelled in more than one way."""

import json

import pytest

from slotgauge._checks.conflicts import conflicts
from support import called, said


def test_check_lists_a_text_under_two_intents(file):
    path = file("text,intent\nhi you,a+b\nHi you,b+a\nbye now,a\nbye now,b\nhi you,\n", "c.csv")
    [ways] = json.loads(called("check", path, "--json"))["conflicts"]
    assert [(way["line"], way["intent"]) for way in ways] == [(4, "a"), (5, "b")]
    assert "under more than one intent: 1" in called("check", path)


@pytest.mark.parametrize(
    ("other", "is_a_conflict"),
    [("[[a](y)](x) b", False), ("[a](x) b", True), ("[[[a](y)](x) b](x)", True)],
)
def test_every_span_counts_whatever_their_order(other, is_a_conflict):
    assert bool(conflicts([said("[[a](x)](y) b"), said(other)])) == is_a_conflict


@pytest.mark.parametrize(
    ("one", "other", "is_one_text"),
    [
        ("Good evening !", "good evening", True),
        ("good-bye", "good bye", True),
        ("what ’ s up ?", "whats up", True),
        ("¿ Qué tal ?", "que\u0301 tal", True),
        ("你 好 ！", "你好", True),
        ("ＯＫ", "ok", True),
        ("नमस्ते ।", "नमस्ते", True),
        ("room , 5", "room 5", True),
        ("sí", "si", False),
        ("ok : )", "ok : (", False),
        ("?", "!", False),
        ("c #", "c", False),
        ("set -5", "set 5", False),
        ("set 1 . 5", "set 15", False),
    ],
)
def test_which_texts_under_two_intents_conflict(one, other, is_one_text):
    assert bool(conflicts([said(one, "a"), said(other, "b")])) == is_one_text
    assert not conflicts([said(one, "a"), said(other, "a")])


@pytest.mark.parametrize(
    ("one", "other", "is_a_conflict"),
    [
        ("Hi , [New - York](city) !", "hi [new york](city)", False),
        ("to [St . Paul](city)", "to [StPaul](city) .", False),
        ("to [Oslo](city) !", "to oslo", True),
        ("to [Oslo](city) !", "to [oslo](name)", True),
        ("to , [New York](city)", "to New [York](city)", True),
        ("to [Oslo !](city)", "to [Oslo](city) !", True),
    ],
)
def test_spans_are_compared_by_their_letters(one, other, is_a_conflict):
    assert bool(conflicts([said(one), said(other)])) == is_a_conflict
