"""Texts that are labelled in more than one way."""

import json

from support import called


def test_check_lists_a_text_under_two_intents(file):
    path = file("text,intent\nhi you,a+b\nHi you,b+a\nbye now,a\nbye now,b\nhi you,\n", "c.csv")
    [ways] = json.loads(called("check", path, "--json"))["conflicts"]
    assert [(way["line"], way["intent"]) for way in ways] == [(4, "a"), (5, "b")]
    assert "under more than one intent: 1" in called("check", path)
