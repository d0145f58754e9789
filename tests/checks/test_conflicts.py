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
