"""Which utterances the report sets side by side, and whether it calls their labels the same."""

from types import SimpleNamespace

import pandas as pd
import pytest

from slotgauge._model.corpus import Corpus
from slotgauge._report.page.audit import _leaks
from slotgauge._report.page.lists import leaked_pairs
from support import said


@pytest.mark.parametrize(
    ("copy", "labels"),
    [
        ("From [new york](from) to [Lima](to)", "the same"),
        ("from [Oslo](from) to [Rome](to)", "the same"),
        ("from New [York](from) to [Lima](to)", "different"),
        ("from [New York](to) to [Lima](from)", "different"),
        ("from [New York](to) to [Lima](from) now", "different"),
    ],
)
def test_boundaries_and_the_order_of_slots_are_labels_too(copy, labels):
    audit = SimpleNamespace(
        utterances=[said("from [New York](from) to [Lima](to)"), said(copy)],
        places=[("train", 0), ("test", 0)],
        leaks={(1, 0): ["near"]},
    )
    assert [pair.filters["labels"] for pair in leaked_pairs(audit)] == [labels]


def test_of_two_copies_on_one_line_each_has_the_other_as_its_source():
    twice = said("to [Oslo](city)")
    source = {"other_file": "", "other_line": twice.line, "other_text": str(twice)}
    rows = pd.DataFrame({"split": "test", "utterance": [0, 1], "kind": "exact", **source})
    pairs = _leaks(Corpus((twice, twice)), rows.assign(other_split="train"))
    assert set(pairs) == {(0, 1), (1, 0)}
