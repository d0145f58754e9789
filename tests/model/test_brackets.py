import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from slotgauge._model.brackets import bracketed
from slotgauge._model.corpus import Utterance
from slotgauge._model.spans import Span, in_order
from slotgauge._model.written_text import read_typed
from support import any_spans

WORD = st.sampled_from(["a", "[", "]", "(", ")", "[a]", "b c", "#1"])
SLOTS = ["x", "x#1", "x#2", "C#", "y (z)", "y (z) w"]


@settings(max_examples=300)
@given(st.lists(WORD, min_size=6, max_size=6), any_spans(6, SLOTS).map(in_order))
def test_any_spans_are_read_back(words, spans):
    found = read_typed(
        bracketed(words, spans), Utterance(tuple(words)), slots={span.slot for span in spans}
    )
    assert set(found) == set(spans)


@pytest.mark.parametrize(
    ("text", "spans"),
    [
        ("a b c", ()),
        ("[[a](y)](x) b c", (Span(0, 1, "x"), Span(0, 1, "y"))),
        ("[ a [b c ](y) ](x)", (Span(0, 3, "x"), Span(1, 3, "y"))),
        ("[a](x#7) b [c](x#7)", (Span(0, 3, "x", [(1, 2)]),)),
        ("[a [b](y#1)](x) [c](y#1)", (Span(0, 2, "x"), Span(1, 3, "y"))),
        ("[a](x#1) b [c](y#1)", (Span(0, 1, "x"), Span(2, 3, "y"))),
        ("[a](top#1) b [c](top#1)", (Span(0, 1, "top#1"), Span(2, 3, "top#1"))),
        ("[a b c", None),
        ("a b](x) c", None),
        ("[a](x)](y) b c", None),
        ("[a](x)b c", (Span(0, 1, "x"),)),
        ("a b", None),
        ("a b c d", None),
    ],
)
def test_what_a_person_types(text, spans):
    assert read_typed(text, Utterance(tuple("abc")), slots=["top#1"]) == spans
