"""The public `Grammar`, and what `grammar parse` prints."""

import json

import pytest

from slotgauge import Grammar, Parse, SlotgaugeError, read_corpus
from support import CALENDAR, DEMO, called

TEXT = "  Invite  Ed to the meeting with Alex!"


@pytest.fixture(scope="module")
def grammar():
    return Grammar.learn(CALENDAR / "examples.xml", schema=CALENDAR / "schema.xml")


def test_a_parse_has_characters_of_the_text_as_it_was_given(grammar, tmp_path):
    parse = grammar.parse(TEXT)
    person, meeting = parse.slots
    assert (parse.command, person.value, meeting.slots[0].value) == ("AddAttendee", "Ed", "Alex")
    assert all(TEXT[s.start : s.end] == s.value for s in (person, meeting, *meeting.slots))
    grammar.save(tmp_path / "g.yaml")
    assert Grammar.load(tmp_path / "g.yaml").parse(TEXT) == parse


@pytest.mark.parametrize("text", ["asdf qwer", "", " \n", "?!"])
def test_nonsense_and_blanks_have_no_command(grammar, text):
    assert grammar.parse(text) == Parse(text, None, 0.0)


def test_a_command_can_be_insisted_on(grammar):
    assert grammar.parse("asdf qwer", min_confidence=0).command in grammar.commands


def test_confidence_tells_a_corpus_from_another():
    flights = Grammar.learn(read_corpus(DEMO / "flights.train.conll").utterances)
    own, foreign = (
        sorted(flights.parse(u.text).confidence for u in read_corpus(path).utterances)
        for path in (DEMO / "flights.test.conll", DEMO / "music.test.conll")
    )
    assert own[len(own) // 20] > foreign[-len(foreign) // 20]


def test_a_batch_stays_aligned(grammar, tmp_path):
    grammar.save(path := tmp_path / "g.yaml")
    lines = called("grammar", "parse", path, "asdf qwer", "", TEXT, "--json").splitlines()
    trees = list(map(json.loads, lines))
    assert [tree["name"] for tree in trees] == [None, None, "AddAttendee"]
    person = trees[2]["children"][0]
    assert TEXT[person["start_char"] : person["end_char"]] == "Ed"
    assert called("grammar", "parse", path, "", "x<y") == '\n<no-command text="x&lt;y"/>\n'


def test_examples_with_no_intents_are_refused():
    with pytest.raises(SlotgaugeError, match="has no intents"):
        Grammar.learn([(["to", "Oslo"], ["O", "B-city"])])
