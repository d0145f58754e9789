"""Rows in the shapes that the types of OpenAI's, Anthropic's and Google's libraries define."""

import json

import pytest

from slotgauge._io.answers.logs import exchange_in
from slotgauge._io.answers.reading import read_answers

TEXT = "fly from Lyon to Porto for 2"
ASKED = [{"role": "system", "content": "Find slots."}, {"role": "user", "content": TEXT}]


def chat(text, calls, is_cut=False):
    listed = [
        {"id": "c", "type": "function", "function": {"name": name, "arguments": json.dumps(given)}}
        for name, given in calls
    ]
    message = {"role": "assistant", "content": text, "refusal": None, "tool_calls": listed or None}
    choice = {"index": 0, "message": message, "finish_reason": "length" if is_cut else "stop"}
    return {"object": "chat.completion", "choices": [choice]}


def responses(text, calls, is_cut=False):
    output = [{"type": "reasoning", "summary": [{"type": "summary_text", "text": "to: x"}]}]
    parts = [{"type": "output_text", "text": part} for part in (text[:3], text[3:])]
    output += [{"type": "message", "role": "assistant", "content": parts}]
    output += [{"type": "function_call", "name": n, "arguments": json.dumps(a)} for n, a in calls]
    status = "incomplete" if is_cut else "completed"
    return {"object": "response", "status": status, "error": None, "output": output}


def claude(text, calls, is_cut=False):
    content = [{"type": "thinking", "thinking": "to: x"}, {"type": "text", "text": text}]
    content += [{"type": "tool_use", "id": "t", "name": n, "input": a} for n, a in calls]
    ending = "max_tokens" if is_cut else "end_turn"
    return {"type": "message", "role": "assistant", "content": content, "stop_reason": ending}


def gemini(text, calls, is_cut=False, keys=("functionCall", "finishReason")):
    parts = [{"text": "to: x", "thought": True}, {"text": text}]
    parts += [{keys[0]: {"name": name, "args": given}} for name, given in calls]
    ending = "MAX_TOKENS" if is_cut else "STOP"
    return {"candidates": [{"content": {"role": "model", "parts": parts}, keys[1]: ending}]}


def in_batch(body, status=200):
    return {"custom_id": "u1", "response": {"status_code": status, "body": body}, "error": None}


CONTENTS = [{"role": "user", "parts": [{"text": TEXT}]}]
ROWS = {
    "OpenAI's batch": lambda *a: in_batch(chat(*a)),
    "OpenAI's batch of Responses": lambda *a: in_batch(responses(*a)),
    "OpenAI's log": lambda *a: {"request": {"messages": ASKED}, "response": chat(*a)},
    "a log of Responses": lambda *a: {"request": {"input": TEXT}, "response": responses(*a)},
    "a table": lambda *a: {"messages": json.dumps(ASKED), "response": json.dumps(chat(*a))},
    "Anthropic's batch": lambda *a: {
        "custom_id": "u1",
        "result": {"type": "succeeded", "message": claude(*a)},
    },
    "Anthropic's log": lambda *a: {"params": {"messages": ASKED}, "response": claude(*a)},
    "Gemini's batch": lambda *a: {"key": "u1", "response": gemini(*a)},
    "Gemini's library": lambda text, calls, is_cut=False: {
        "metadata": {"key": "u1"},
        "response": gemini(text, calls, is_cut, ("function_call", "finish_reason")),
    },
    "Vertex's batch": lambda *a: {
        "status": "",
        "request": {"contents": CONTENTS},
        "response": gemini(*a),
    },
}


def read(*rows):
    exchanges = list(map(exchange_in, rows))
    assert all(one.id == "u1" or one.prompt == TEXT for one in exchanges)
    answers = read_answers([(one.answer, TEXT) for one in exchanges])
    return [one.failure or (one.intent, [claim[:2] for claim in one.claims]) for one in answers]


@pytest.mark.parametrize("name", ROWS)
def test_text_and_calls(name):
    row, answer = ROWS[name], '{"city": "Lyon"}'
    assert read(row(answer, []), row(answer, [], True)) == [
        (None, [("city", "Lyon")]),
        "it was cut off",
    ]
    arguments = {"from": {"city": "Lyon"}, "to": {"city": "Porto"}, "seats": 2.0, "via": ["a", "b"]}
    slots = [
        ("from.city", "Lyon"),
        ("to.city", "Porto"),
        ("seats", "2"),
        ("via", "a"),
        ("via", "b"),
    ]
    assert read(
        row("Let me look.", [("fly", arguments)]),
        row("", [("fly", {"day": None}), ("text", {"text": "Lyon", "type": "sms"})]),
        row("I need:\n- origin: Lyon\n- date: which", []),
    ) == [("fly", slots), ("fly#text", [("text", "Lyon"), ("type", "sms")]), (None, [])]


@pytest.mark.parametrize(
    ("tool", "arguments", "intent"),
    [
        ("record", {"entities": [{"text": "Lyon", "type": "city"}]}, None),
        ("record", {"entities": {"city": ["Lyon"]}}, None),
        ("Place", {"text": "Lyon", "label": "city"}, None),
        ("extract_trip", {"city": "Lyon"}, None),
        ("parse", {"intent": "fly", "slots": {"city": "Lyon"}}, "fly"),
        ("fly", {"city": "Lyon"}, "fly"),
    ],
)
def test_a_tool_that_only_wraps_the_answer_is_no_intent(tool, arguments, intent):
    assert read(in_batch(chat(None, [(tool, arguments)]))) == [(intent, [("city", "Lyon")])]


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        (
            {"custom_id": "u1", "response": None, "error": {"code": "batch_expired"}},
            "batch_expired",
        ),
        (in_batch({"error": {"message": "Slow down", "type": "rate_limit"}}, 429), "rate_limit"),
        (in_batch({"choices": [{"message": {"content": None, "refusal": "No."}}]}), "refused"),
        (in_batch(responses("{}", []) | {"status": "failed"}), "failed"),
        (
            in_batch(
                {"choices": [{"message": {"function_call": {"name": "a", "arguments": '{"b'}}}]}
            ),
            "cut off",
        ),
        ({"custom_id": "u1", "result": {"type": "expired"}}, "expired"),
        ({"custom_id": "u1", "result": {"type": "canceled"}}, "canceled"),
        (
            {
                "custom_id": "u1",
                "result": {
                    "type": "errored",
                    "error": {"type": "error", "error": {"type": "overloaded_error"}},
                },
            },
            "overloaded",
        ),
        (
            {"custom_id": "u1", "result": {"message": claude("", []) | {"stop_reason": "refusal"}}},
            "refused",
        ),
        ({"key": "u1", "error": {"code": 3, "message": "Bad request"}}, "failed"),
        ({"key": "u1", "response": {"promptFeedback": {"blockReason": "SAFETY"}}}, "refused"),
        ({"key": "u1", "response": {"candidates": [{"finishReason": "RECITATION"}]}}, "recitation"),
        (
            {"status": "Bad Request", "request": {"contents": CONTENTS}, "response": {}},
            "Bad Request",
        ),
    ],
)
def test_a_request_that_gave_no_answer(row, reason):
    assert reason in read(row)[0]


def test_a_conversation_answers_with_its_call_and_not_with_what_follows():
    result = {"role": "user", "content": [{"type": "tool_result", "content": "ok"}]}
    turns = [*ASKED, claude("", [("fly", {"to": "Porto"})]), result, claude("Booked.", [])]
    shared = [
        {"from": "human", "value": TEXT},
        {"from": "function_call", "value": '{"name": "fly", "arguments": {"to": "Porto"}}'},
    ]
    assert read({"messages": turns}, {"conversations": shared}) == [("fly", [("to", "Porto")])] * 2


@pytest.mark.parametrize(
    "row",
    [
        {"text": TEXT, "entities": [], "error": None},
        {
            "id": 1,
            "text": TEXT,
            "output": [{"type": "text", "text": "Lyon"}, {"type": "to", "text": "Porto"}],
        },
        {"text": TEXT, "response": '{"city": "Lyon"}'},
        {"custom_id": "u1", "method": "POST", "body": {"messages": ASKED}},
    ],
)
def test_other_rows_are_no_exchanges(row):
    assert exchange_in(row) is None
