"""No answer, however odd, stops the others from being read."""

import json

from hypothesis import given, settings
from hypothesis import strategies as st

from slotgauge._io.answers.logs import exchange_in
from slotgauge._io.answers.reading import read_answers

TEXT = "fly to Oslo"
KEYS = (
    "text type label labels entity entities value word words start end score index intent name "
    "arguments role content parts choices message messages candidates output object tool_calls "
    "function response result error key custom_id request span slots city Oslo"
)
WORDS = "Oslo city B-city O response assistant user message text tool_use LABEL_1 ##lo fly"
SIGNS = [*"[]{}()<>/|:,\"'\n -", "```", "<a>", "</a>", "|---|", "intent:", *WORDS.split()]
STRINGS = st.sampled_from(WORDS.split()) | st.lists(st.sampled_from(SIGNS)).map("".join)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 12) | st.floats(0, 1) | STRINGS,
    lambda inner: (
        st.lists(inner, max_size=4)
        | st.dictionaries(st.sampled_from(KEYS.split()), inner, max_size=4)
    ),
    max_leaves=12,
)


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.lists(VALUES, max_size=3), st.sampled_from([TEXT, None]))
def test_any_value_is_an_answer_or_a_failure(values, text):
    exchanges = [exchange_in(value) for value in values if isinstance(value, dict)]
    answers = [*values, *map(json.dumps, values), *(one.answer for one in exchanges if one)]
    read = read_answers([(answer, text) for answer in answers])
    assert len(read) == len(answers)
    for answer in read:
        assert not (answer.failure and (answer.claims or answer.intent))
        assert all(isinstance(claim.slot, str) for claim in answer.claims)
