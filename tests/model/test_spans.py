"""Spans of every shape, against plain sets of word numbers."""

import copy
import json

from hypothesis import given
from hypothesis import strategies as st

from slotgauge import Span, Utterance
from slotgauge._model.spans import flat_view, inner_spans, outermost, spans_of
from support import any_spans

WORDS = tuple("abcdefgh")


def test_a_span_unpacks_to_three_and_is_equal_by_its_words_and_slot():
    start, end, slot = span = Span(0, 3, "city", value="New York")
    assert (start, end, slot) == span == Span(0, 3, "city")
    assert len({span, Span(0, 3, "city"), Span(0, 3, "city", gaps=[(1, 2)])}) == 2


def test_a_span_keeps_its_gaps_and_value_through_copies():
    span = Span(0, 3, "city", [(1, 2)], "Oslo")
    stored = Span(*json.loads(json.dumps(span.as_row())))
    for same in (stored, copy.deepcopy(span), span._replace(slot="city"), span.shifted(0)):
        assert repr(same) == "Span(start=0, end=3, slot='city', gaps=((1, 2),), value='Oslo')"


@given(st.lists(st.tuples(st.integers(0, 9), st.integers(1, 3)), min_size=1))
def test_pieces_cover_the_words_that_they_were_made_from(runs):
    span = Span.of_pieces([(start, start + length) for start, length in runs], "x")
    words = {start + step for start, length in runs for step in range(length)}
    assert list(span.positions) == sorted(words)


@given(any_spans(len(WORDS)))
def test_an_utterance_keeps_every_span_whatever_their_order(spans):
    utterance = Utterance(WORDS, tuple(spans * 2))
    assert sorted(map(repr, utterance.spans)) == sorted(map(repr, spans))
    assert utterance == Utterance(WORDS, tuple(reversed(spans)))


@given(any_spans(len(WORDS)))
def test_a_span_is_left_out_of_the_flat_view_only_for_one_at_least_as_long(spans):
    utterance = Utterance(WORDS, tuple(spans))
    kept = [set(span.positions) for span in outermost(utterance.spans)]
    assert sum(map(len, kept)) == len(set().union(*kept))
    for words in (set(span.positions) for span in spans):
        assert any(words & other and len(other) >= len(words) for other in kept)
    assert spans_of(utterance.tags) == flat_view(utterance.spans)


def test_crossing_spans_and_two_on_the_same_words_are_not_inner():
    spans = (Span(0, 3, "a"), Span(0, 3, "b"), Span(1, 2, "c"), Span(2, 5, "d"))
    assert inner_spans(spans) == [Span(1, 2, "c")]
    assert Utterance(WORDS[:5], spans).tags == ["B-a", "I-a", "I-a", "O", "O"]
    assert str(Utterance(WORDS[:5], spans)) == "[[a [b](c) [c](d#1)](b)](a) [d e](d#1)"
