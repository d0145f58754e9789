"""A prediction in layers of tags is joined only where nothing else could be meant."""

import json

import pytest

from slotgauge import SlotgaugeError
from support import called

REFERENCE = "Bank B-org O\nof I-org O\nOslo I-org B-city\n\nto O O\nUr B-city O\n"


def counts(file, predicted, *options):
    files = file(REFERENCE, "reference.tsv"), file(predicted, "out.tsv")
    found = json.loads(called("score", *files, "--columns", "1,2+3", "--json", *options))
    return found["correct"], found["predicted"], found["reference"]


def test_the_references_layers_hold_for_a_file_that_has_the_same(file):
    assert counts(file, REFERENCE) == (3, 3, 3)
    assert counts(file, REFERENCE.replace("Ur B-city", "Ur B-org")) == (2, 3, 3)
    assert counts(file, "Bank B-org\nof I-org\nOslo I-org\n\nto O\nUr B-city\n") == (2, 2, 3)


def test_a_file_for_conlleval_is_not_taken_for_layers(file):
    predicted = "Bank B-org O\nof I-org O\nOslo I-org B-city\n\nto O B-org\nUr B-city O\n"
    with pytest.raises(SlotgaugeError, match=r"1,3\. If they are layers, give .* 1,2\+3"):
        counts(file, predicted)
    assert counts(file, predicted, "--prediction-columns", "1,3") == (1, 2, 3)
    assert counts(file, predicted, "--prediction-columns", "1,2+3") == (3, 4, 3)
