"""Candidate spans, against enumeration."""

from itertools import combinations

import numpy as np
import pytest

from slotgauge import Span, Utterance
from slotgauge._members.taggers.candidates import Candidates, classes_in
from support import said


def candidates_of(*utterances):
    return Candidates(utterances, classes_in(utterances))


@pytest.mark.parametrize(("widest", "length"), [(1, 4), (3, 2), (3, 7), (40, 45)])
def test_the_greatest_width_is_that_of_training(widest, length):
    candidates = candidates_of(Utterance(("w",) * widest, (Span(0, widest, "x"),)))
    expected = [[a, b] for a, b in combinations(range(length + 1), 2) if b - a <= widest]
    assert candidates.within([length]).tolist() == expected
    after_two_words = candidates.within([1, 1, length]).tolist()
    assert after_two_words == [[0, 1], [1, 2], *(np.array(expected) + 2).tolist()]


def test_a_draw_has_every_span_and_weighs_the_others_as_all_of_them_would():
    utterance = said("a b [c [d](city) e f g h](place) i j k l m n")
    candidates, rng = candidates_of(utterance, said("o [p](city)")), np.random.default_rng(0)
    totals, sizes = np.zeros((17, 17)), []
    spans = [[1, 2], [4, 10], [5, 6]]
    for _ in range(1000):
        drawn, weights = candidates.drawn([1, 0], rng)
        extents, classes = drawn[:, :2], drawn[:, 2]
        assert extents[classes > 0].tolist() == spans
        assert classes[classes > 0].tolist() == [1, 2, 1]
        totals[*extents[classes == 0].T] += weights[classes == 0]
        sizes.append(len(extents))
    others = [e for e in candidates.within([2, 14]).tolist() if e not in spans]
    np.testing.assert_allclose(totals[*np.transpose(others)] / 1000, 1, atol=0.25)
    assert max(sizes) < len(others)


@pytest.mark.parametrize(
    ("train", "expected"),
    [
        ("[a](city) [b c d](place)", "[a b c](place) d [e](city)"),
        ("[[a](city) b c](place)", "[a [b](city) c](place) d [e](city)"),
        ("[[a](place) b c](city)", "[a b c](place) d [e](city)"),
    ],
)
def test_spans_nest_only_as_in_training_and_never_cross(train, expected):
    likely = {  # the probabilities of none, city and place
        (2, 4): [0.3, 0.7, 0.0],
        (1, 2): [0.2, 0.8, 0.0],
        (0, 3): [0.1, 0.0, 0.9],
        (4, 5): [0.5, 0.3, 0.2],
        (3, 4): [0.9, 0.1, 0.0],
    }
    chosen = candidates_of(said(train)).chosen(np.array([*likely]), np.array([*likely.values()]))
    assert chosen == said(expected).spans


def test_two_slots_on_the_same_words_are_one_class():
    utterance = said("[[Ajax](city)](team) won")
    assert classes_in([utterance]) == [(), ("team", "city")]
    chosen = candidates_of(utterance).chosen(np.array([[0, 1]]), np.array([[0.1, 0.9]]))
    assert chosen == utterance.spans
