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
    with pytest.raises(SlotgaugeError, match=r"1,3\. If several are layers .* 1,2\+3"):
        counts(file, predicted)
    assert counts(file, predicted, "--prediction-columns", "1,3") == (1, 2, 3)
    assert counts(file, predicted, "--prediction-columns", "1,2+3") == (3, 4, 3)


@pytest.mark.parametrize("columns", ["1,2+3", "1,2+"])
@pytest.mark.parametrize("options", [[], ["--prediction-columns", "1,3"]])
def test_one_layered_file_is_not_scored_against_itself(file, columns, options):
    with pytest.raises(SlotgaugeError, match="--prediction-columns"):
        called("score", file(REFERENCE), "--columns", columns, *options)


def test_one_file_may_hold_the_layers_of_both(file):
    both = file("Bank B-org O B-org O\nOslo I-org B-city I-org B-x\n")
    options = ["--columns", "1,2+3", "--prediction-columns", "1,4+5", "--json"]
    assert json.loads(called("score", both, *options))["f1"] == 50


def test_a_prediction_counts_words_if_its_record_does(file):
    record = {"text": "to New York", "tokens": ["to", "New", "York"]}
    reference = file(json.dumps(record | {"word_spans": [[1, 3, "city"]]}), "reference.jsonl")
    predicted = file(json.dumps(record | {"pred_spans": [[1, 3, "city"]]}), "out.jsonl")
    assert json.loads(called("score", reference, predicted, "--json"))["f1"] == 100
