"""A user's `Tagger`, behind its adapter."""

import numpy as np
import pytest

from slotgauge import Prediction, SlotgaugeError, Span, Utterance
from slotgauge._members.users_tagger import CheckedTagger
from support import said


class Canned:
    def __init__(self, output):
        self.output = output

    def fit(self, train, dev):
        self.given = train, dev

    def predict(self, utterances):
        utterances.clear()
        return self.output


def predicted(output):
    return CheckedTagger(Canned(output)).predict([Utterance(("to", "Oslo"))])


def test_it_is_given_the_flat_view():
    tagger, nested = Canned(None), [said("[[New York](city) Zoo](place)", "visit")]
    CheckedTagger(tagger).fit(nested, nested)
    flat = [said("[New York Zoo](place)", "visit")]
    assert tagger.given == (flat, flat)


@pytest.mark.parametrize(
    ("output", "table"),
    [
        ([["O", "I-city"]], [[0, 1], [1, 0]]),
        (Prediction(["O", "I-city"], ["I-city", "O"], [[0.2, 0.8], [1, 0]]), [[0.2, 0.8], [1, 0]]),
    ],
)
def test_its_tags_become_spans_with_probabilities(output, table):
    found = predicted(output)
    assert found.spans == [(Span(1, 2, "city"),)]
    assert found.tag_probabilities.labels == ["I-city", "O"]
    assert found.tag_probabilities.table.tolist() == table


@pytest.mark.parametrize(
    ("output", "message"),
    [
        (None, "None, not a Prediction"),
        ([], "0 lists of tags for 1 utterances"),
        ([["O"]], "for the 2 words"),
        ([["O", "city"]], "the tag 'city'"),
        (Prediction(["O"], ["O"], np.ones((1, 1))), "1 tags for 2 words"),
        (Prediction(["O", "B-x"], ["O"], np.ones((2, 1))), "do not list each"),
        (Prediction(["O", "O"], ["O", "B-x"], np.ones((2, 1))), r"shape \(2, 1\)"),
        (Prediction(["O", "O"], ["O", "B-x"], np.ones((2, 2))), "do not sum to 1"),
        (Prediction(["O", "O"], ["O"], np.full((2, 1), np.nan)), "do not sum to 1"),
    ],
)
def test_its_mistake_is_named(output, message):
    with pytest.raises(SlotgaugeError, match=message):
        predicted(output)
