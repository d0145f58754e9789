import pytest
from hypothesis import given
from hypothesis import strategies as st
from seqeval import metrics

from slotgauge._model.spans import spans_of
from slotgauge._scoring.scores import span_counts, total

TAG = st.sampled_from(["O", "B-a", "I-a", "B-b", "I-b", "B-x-y", "I-x-y"])
PAIRS = st.lists(st.lists(st.tuples(TAG, TAG), min_size=1, max_size=8), min_size=1, max_size=6)


@given(PAIRS)
def test_scores_equal_seqeval_on_any_tags(pairs):
    reference, predicted = ([[pair[side] for pair in row] for row in pairs] for side in (0, 1))
    scores = total(span_counts(map(spans_of, reference), map(spans_of, predicted)))
    for name in ("precision", "recall", "f1"):
        expected = getattr(metrics, f"{name}_score")(reference, predicted, zero_division=0)
        assert getattr(scores, name) == pytest.approx(100 * expected)
