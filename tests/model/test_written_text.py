"""An utterance with its own spacing, and labels typed on it."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from slotgauge import Span, Utterance
from slotgauge._io.decoding.text import tokenise
from slotgauge._model.written_text import plain, read_typed, with_brackets
from support import any_spans


def written(text, *spans):
    return Utterance(tuple(tokenise(text)), spans, text=text)


@pytest.mark.parametrize(
    ("utterance", "shown"),
    [
        (written("I'm in Oslo's port.", Span(4, 5, "city")), "I'm in [Oslo](city)'s port."),
        (written("東京へ行く", Span(0, 2, "地名")), "[東京](地名)へ行く"),
        (written("به تهران،", Span(1, 2, "city")), "به [تهران](city)،"),
        (written("see [a]", Span(2, 3, "x")), "see [ [a](x)]"),
    ],
)
def test_it_keeps_its_own_spacing(utterance, shown):
    assert with_brackets(utterance) == shown
    assert plain(utterance) == utterance.text
    assert read_typed(shown, utterance) == read_typed(str(utterance), utterance) == utterance.spans


def test_some_of_its_words():
    utterance = written("I'm in Oslo's port", Span(4, 5, "city"), Span(4, 8, "place"))
    assert (plain(utterance, 4, 7), with_brackets(utterance, 4, 7)) == ("Oslo's", "[Oslo](city)'s")
    assert read_typed("[ Oslo's ] (x)", utterance, 4, 7) == (Span(4, 7, "x"),)


@pytest.mark.parametrize(
    "typed", ["[Os](x)lo now", "[Oslo now", "[](x)Oslo now", "Oslo", "Lima now"]
)
def test_other_words_and_cut_words_are_not_read(typed):
    assert read_typed(typed, written("Oslo now")) is None


@settings(derandomize=True)
@given(
    st.lists(st.sampled_from(["a", "[", "]", "(", ")", "東"]), min_size=6, max_size=6),
    st.lists(st.sampled_from(["", " "]), min_size=6, max_size=6),
    any_spans(6, ["x", "y (z)"]),
)
def test_what_is_shown_is_read_back(words, gaps, spans):
    text = "".join(word + gap for word, gap in zip(words, gaps, strict=True))
    utterance = Utterance(tuple(words), tuple(spans), text=text)
    assert set(read_typed(with_brackets(utterance), utterance, slots=["x", "y (z)"])) == set(spans)
