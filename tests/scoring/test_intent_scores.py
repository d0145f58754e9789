"""Scores of intents, against scikit-learn."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics

from slotgauge._model.intents import normal_intent
from slotgauge._model.outputs import SystemOutput
from slotgauge._scoring.comparison import Comparison
from slotgauge._scoring.intent_scores import scores_by_intent
from slotgauge._scoring.scores import ACCURACY
from slotgauge._stats.units import units_of
from support import said


@given(st.lists(st.tuples(st.sampled_from("abc"), st.sampled_from("abcd")), min_size=1))
def test_scores_are_scikit_learns(pairs):
    right, found = zip(*pairs, strict=True)
    reference, output = [said("hi", intent) for intent in right], SystemOutput(intents=found)
    [row] = Comparison(reference, {"s": [output]}, ACCURACY, units_of(reference)).scores()
    assert row["accuracy"] == pytest.approx(100 * metrics.accuracy_score(right, found))
    *by_intent, _ = metrics.precision_recall_fscore_support(right, found, zero_division=0)
    assert row["macro_f1"] == pytest.approx(100 * by_intent[2].mean())
    ours = [(s.precision, s.recall, s.f1) for s in scores_by_intent(reference, output).values()]
    assert np.allclose(ours, 100 * np.transpose(by_intent))


@pytest.mark.parametrize(
    ("intent", "normal"),
    [("b+a", "a#b"), ("b#a#b", "a#b"), ("c++", "c++"), ("c#_help", "c#_help"), ("", None)],
)
def test_several_intents_are_a_set(intent, normal):
    assert normal_intent(intent) == normal
