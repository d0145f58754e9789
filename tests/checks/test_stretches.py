"""Stretches with no label are found in a dense corpus, and not where they are to be expected."""

from dataclasses import replace

from slotgauge._checks.stretches import unlabelled_stretches
from slotgauge._model.corpus import Corpus
from support import said

DENSE = [said("to [Oslo](city)")] * 4 + [said("hello")]
SPARSE = [said("to [Oslo](city)"), said("hello"), said("hello")]


def found_in(utterances):
    numbered = tuple(replace(u, line=line) for line, u in enumerate(utterances, start=1))
    return [
        (one.lacks, one.utterances, one.line, one.last_line)
        for one in unlabelled_stretches(Corpus(numbered))
    ]


def test_each_long_stretch_is_found_with_its_lines_the_longest_first():
    bare = [said("nothing here")]
    utterances = DENSE * 20 + bare * 29 + DENSE * 20 + bare * 299
    assert found_in(utterances) == [("span", 300, 229, 528), ("span", 30, 100, 129)]


def test_a_short_gap_and_a_corpus_with_no_labels_have_none():
    assert found_in(DENSE * 20 + [said("nothing")] * 15 + DENSE * 20) == []
    assert found_in([said("nothing")] * 500) == []


def test_in_a_sparse_corpus_it_takes_phrases_that_are_labelled_elsewhere():
    assert found_in(SPARSE * 200 + [said("hello")] * 100) == []
    assert found_in(SPARSE * 200 + [said("hello"), said("to Oslo")] * 50) == [
        ("span", 102, 599, 700)
    ]


def test_an_intent_that_takes_no_slot_is_no_stretch():
    flights = [said("to [Oslo](city)", intent="fly")] * 200
    assert found_in(flights + [said("hello", intent="greet")] * 100) == []
    assert found_in(flights + [said("to Rome", intent="fly")] * 100) == [("span", 100, 201, 300)]
    assert found_in(flights + [said("hello")] * 100) == [("intent", 100, 201, 300)]
