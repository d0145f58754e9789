"""A file's tool calls, as intents with slots or as forms that hold an answer."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from slotgauge._io.answers import names
from slotgauge._io.answers.mentions import Findings
from slotgauge._io.answers.objects import Mention, Shape, is_a_pair, offsets_in
from slotgauge._io.answers.roles import kind_of, roles_by_kind

_TOOL_THAT_EXTRACTS = re.compile(
    r"extract|entit|annotat|classif|slot|structured|(?<![a-z])(?:ner|nlu|json)(?![a-z])", re.I
)


def has_tools_as_keys(file: Sequence[Findings]) -> bool:
    """Whether most answers list objects like `{"fly": {"city": "Oslo"}}`, which are no spans."""

    def is_a_span(fields: Mapping[str, Any]) -> bool:
        kinds = (names.names_a_slot, names.names_a_quote, names.names_a_value)
        has_a_part = "entity" in fields or any(kind(key) for key in fields for kind in kinds)
        places = (place for its in fields.values() if isinstance(its, list) for place in its)
        return (
            has_a_part
            or any(map(is_a_pair, places))
            or offsets_in(fields, file[0].keys) is not None
        )

    calls = [call for one in file for call in one.possible_calls if call.arguments]
    answers = [bool(one.possible_calls) for one in file if one.mentions or one.possible_calls]
    spans = sum(is_a_span(call.arguments) for call in calls)
    return 2 * sum(answers) > len(answers) and 2 * spans < len(calls)


def read_calls(file: Sequence[Findings]) -> bool:
    """A call is an intent, unless the file's one tool is only a form for the answer."""
    calls = [call for findings in file for call in findings.calls]
    tools = {call.tool for call in calls}
    is_a_form = len(tools) == 1 and (
        bool(_TOOL_THAT_EXTRACTS.search(calls[0].tool)) or _wrap_answers(file)
    )
    are_intents = not is_a_form and 4 * len(calls) >= len(file)
    for findings in file:
        if are_intents and not (findings.calls or findings.intents):
            findings.mentions, findings.marked = [], []  # a reply to the user, such as a list
        with findings.may_fail():
            for call in list(findings.calls):
                findings.intents += [] if is_a_form else [call.tool]
                findings.add_arguments(call.arguments, is_an_intent=not is_a_form)
    return bool(calls)


def _wrap_answers(file: Sequence[Findings]) -> bool:
    """Whether the arguments have an intent of their own, or spans that name their slots."""
    trial = [Findings(findings.text, findings.keys) for findings in file]
    for findings, its_trial in zip(file, trial, strict=True):
        for call in findings.calls:
            with its_trial.may_fail():
                its_trial.add_arguments(call.arguments, is_an_intent=False)
    samples = [(mention, one.text) for one in trial for mention in one.mentions]
    roles = roles_by_kind(samples)

    def is_wrapped(mention: Mention) -> bool:
        its = roles[kind_of(mention)]
        if mention.shape is Shape.ENTRY or its is None:
            return any(map(_TOOL_THAT_EXTRACTS.search, mention.path))
        return bool(its.doubt or (its.slot and (its.quote or mention.offsets)))

    has_intents = any(one.intents for one in trial)
    return has_intents or 2 * sum(is_wrapped(mention) for mention, _ in samples) > len(samples)
