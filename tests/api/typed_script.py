# mypy: disallow-any-expr
"""A user's script. `mypy` checks it strictly, and refuses any expression whose type is Any."""

from typing import assert_type

import pandas as pd

import slotgauge

TRAIN, TEST = "data/demo/flights.train.conll", "data/demo/flights.test.conll"


def main() -> None:
    scores = slotgauge.score(TEST, TEST, ignore=["day"])
    assert_type(scores.f1, float)
    assert_type(scores.intent_accuracy, float | None)
    assert_type(scores.by_slot, pd.DataFrame)
    assert_type(scores.notes, list[str])
    assert_type(scores.repairs, list[slotgauge.Repair])
    systems = {"a": TEST, "b": TEST}
    assert_type(slotgauge.compare(TEST, systems).details["a"], slotgauge.Scores)
    checked = slotgauge.check(train=TRAIN, test=TEST, fail_on="leaks")
    assert_type(checked.passed, bool)
    assert_type(checked.leaks["exact"], int)
    assert_type(slotgauge.agree(TEST, TRAIN, unit="utterance").kappa, float | None)
    assert_type(slotgauge.diff(TRAIN, TEST).new_slots, list[str])
    assert_type(slotgauge.split(TEST, seed=2).test[0].words, tuple[str, ...])
    assert_type(slotgauge.read_corpus(TEST).utterances[0].spans[0].slot, str)
