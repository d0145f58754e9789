"""A further field that looks like an intent is used, or is a repair, or is refused."""

import pytest

from slotgauge import SlotgaugeError, read_corpus
from support import repairs_by_line, shown


@pytest.mark.parametrize(
    "names",
    [
        "intent_1,intent_2",
        "intent,intent2",
        "Intent 1,Intent 2",
        "primary_intent,secondary_intent",
        "intent,secondIntent",
        "intent,other_intents",
    ],
)
def test_a_second_intent_is_joined_to_the_first(records, names):
    corpus = read_corpus(
        records(f"text,{names}", ("hi book", "hi", "book"), ("hi you", "hi", None))
    )
    assert (shown(corpus), corpus.repairs) == (["hi book => book#hi", "hi you => hi"], ())


@pytest.mark.parametrize(
    "names", ["intent_1,intent_2", "intent,gold_intent", "intent,annotator_b", "intent,label"]
)
def test_two_opinions_on_the_intent_are_refused(records, names):
    path = records(f"text,{names}", ("a b", "x", "x"), ("c d", "y", "x"))
    with pytest.raises(SlotgaugeError, match="all hold intents"):
        read_corpus(path)
    corpus = read_corpus(path, keys=f"intent={names.split(',')[1]}")
    assert shown(corpus) == ["a b => x", "c d => x"]
    assert [repair.kind for repair in corpus.repairs] == ["labels that were not used"]


@pytest.mark.parametrize(
    ("name", "cells", "is_a_repair"),
    [
        ("sub_intent", "pq", True),
        ("previous_intent", "yx", True),
        ("also", "yx", True),
        ("intent_id", "12", False),
        ("gold_intent", "xy", False),
        ("domain", "pq", False),
    ],
)
def test_another_field_beside_the_intent(records, name, cells, is_a_repair):
    corpus = read_corpus(
        records(f"text,intent,{name}", ("a b", "x", cells[0]), ("c d", "y", cells[1]))
    )
    assert (shown(corpus), len(corpus.repairs)) == (["a b => x", "c d => y"], is_a_repair)


@pytest.mark.parametrize(
    "content",
    [
        "# intent = hi\n# intent = book\nto O\nOslo B-city\n",
        "# intent_1: hi\n# intent_2: book\nto O\nOslo B-city\n",
        "#Intent=book#hi\nto O\nOslo B-city\n",
        "word,tag,intent,intent2\nto,O,hi,book\nOslo,B-city,,\n",
        "word,tag,intent\nto,O,\nOslo,B-city,book#hi\n",
    ],
)
def test_several_intents_in_a_file_with_a_word_a_line(file, content):
    assert shown(read_corpus(file(content))) == ["to [Oslo](city) => book#hi"]


def test_a_column_of_intents_with_no_name_is_a_repair(file):
    corpus = read_corpus(file("to fly O\nOslo fly B-city\n\nbye leave O\n"))
    assert repairs_by_line(corpus) == [(1, "labels that were not used")]
