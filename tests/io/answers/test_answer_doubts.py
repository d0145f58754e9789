"""Answers whose shape could be read in two ways."""

import pytest

from slotgauge._io.answers.reading import read_answers


def read(given, text):
    [answer] = read_answers([(given, text)])
    return answer.intent, [(claim.slot, claim.quote) for claim in answer.claims]


@pytest.mark.parametrize(
    ("text", "others", "cities"),
    [
        ("we visit Paris Lyon by train", ["train"], ["Paris", "Lyon"]),
        ("we visit Paris Lyon", ["we visit"], ["Paris", "Lyon"]),
        ("we visit Paris Lyon", ["we", "visit"], ["Paris Lyon"]),
    ],
)
def test_only_a_texts_words_one_by_one_are_joined(text, others, cities):
    pairs = [*((words, "O") for words in others), ("Paris", "city"), ("Lyon", "city")]
    objects = [{"text": words, "type": slot} for words, slot in pairs]
    assert read(objects, text) == (None, [("city", city) for city in cities])


@pytest.mark.parametrize(
    ("given", "intent"),
    [
        ([{"fly": {"city": "Oslo"}}], "fly"),
        ('[{"fly": {"city": ["Oslo"]}}, {"pay": {}}]', "fly#pay"),
        ([{"Oslo": {"type": "city"}}], None),
        ([{"city": {"value": "Oslo"}}], None),
        ({"slots": [{"trip": {"city": "Oslo"}}]}, None),
    ],
)
def test_a_listed_objects_one_key_may_be_a_tool(given, intent):
    assert read(given, "fly to Oslo") == (intent, [("city", "Oslo")])


@pytest.mark.parametrize(
    "given", [{"city": "Oslo"}, {"Oslo": "city"}, [["city", "Oslo"]], [["Oslo", "city"]]]
)
def test_a_text_may_have_the_slots_name(given):
    assert read(given, "which city is Oslo") == (None, [("city", "Oslo")])


def test_an_absent_value_does_not_turn_a_map_round():
    _, claims = read({"city": ["Oslo", "Rome"]}, "which city is Oslo")
    assert claims == [("city", "Oslo"), ("city", "Rome")]
