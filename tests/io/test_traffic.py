"""Each way of saving traffic gives the same messages, or an error whose remedy works."""

import json

import pandas as pd
import pytest

from slotgauge._errors import SlotgaugeError
from slotgauge._io.traffic.reading import read_traffic
from slotgauge._model.scope import OUT_OF_SCOPE

A, B = "Hi, where is my order?", 'the "large" one; 大きい'
QUOTED = '"Hi, where is my order?"', '"the ""large"" one; 大きい"'


def lines(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


def turn(role, content):
    return {"role": role, "content": content}


def parsed(text, name, confidence):
    intent = {"name": name, "confidence": confidence}
    return {"text": text, "intent": intent, "entities": [], "intent_ranking": [intent]}


def rasa_events():
    for text, name, confidence in ((A, "track", 0.9), ("/greet", "greet", 1), (B, "size", 0.25)):
        yield {"event": "action", "name": "action_listen", "confidence": 1.0}
        yield {"event": "user", "text": text, "parse_data": parsed(text, name, confidence)}
        yield {"event": "bot", "text": "One moment.", "data": {"buttons": None}}


def dialogflow(text, name, confidence):
    result = {"queryText": text, "fulfillmentText": "One moment.", "languageCode": "en"}
    answer = {"intent": {"displayName": name}, "intentDetectionConfidence": confidence}
    return {"responseId": "1", "queryResult": result | answer}


FIRST_REQUEST = [turn("system", "Be brief."), turn("user", A)]
WITHOUT_ANSWERS = {
    "lines.txt": f"{A}\n\n  \n{B}\n/greet\nGET_STARTED\n",
    "payload-first.txt": f'{{"button": 1}}\n{A}\n{B}\n',
    "windows.txt": f"\ufeff{A}\r\n{B}\r\n",
    "one-column.csv": "Message\n{}\n{}\n".format(*QUOTED),
    "no-header.csv": "{}\n{}\n".format(*QUOTED),
    "unquoted.csv": f"text\n{A}\n{B}\n",
    "semicolons.csv": "Export of May;\n;\nid;User message\n1;{}\n;\n2;{}\n".format(*QUOTED),
    "tabs.tsv": f"text\ttime\n{A}\t1\n{B}\t2\n",
    "speakers.csv": "speaker,text\nUser,{}\nBot,One moment.\nUser,{}\n".format(*QUOTED),
    "named-users.csv": "sender,text\nu17,{}\nbot,One moment.\nu4,{}\n".format(*QUOTED),
    "strings.json": json.dumps([A, B]),
    "records.log": lines({"query": A}, {"query": None}, {"query": B}),
    "equal-fields.jsonl": lines({"text": A, "query": A}, {"text": B, "query": B}),
    "wrapped.json": json.dumps({"total": 2, "data": [{"message": {"text": t}} for t in (A, B)]}),
    "chat.jsonl": lines(
        {"messages": [*FIRST_REQUEST, turn("assistant", "One moment.")]},
        {"messages": [turn("user", [{"type": "text", "text": B}, {"type": "image"}])]},
    ),
    "requests.jsonl": lines(
        {"request": {"messages": FIRST_REQUEST}},
        {"request": {"messages": [*FIRST_REQUEST, turn("assistant", "Which?"), turn("user", B)]}},
    ),
    "sharegpt.json": json.dumps(
        [
            {"conversations": [{"from": "human", "value": t}, {"from": "gpt", "value": "Yes."}]}
            for t in (A, B)
        ]
    ),
}
WITH_ANSWERS = {
    "table.csv": "text,intent,confidence\n{},track,90%\n{},size,25%\n".format(*QUOTED),
    "commas.csv": "text;predicted_intent;score\n{};track;0,9\n{};size;0,25\n".format(*QUOTED),
    "events.jsonl": lines(*rasa_events()),
    "tracker.json": json.dumps(
        {"latest_message": parsed(B, "size", 0.25), "events": [*rasa_events()]}
    ),
    "store.csv": pd.DataFrame(
        {"type_name": event["event"], "data": json.dumps(event)} for event in rasa_events()
    ).to_csv(),
    "parsed.jsonl": lines(parsed(A, "track", 0.9), parsed(B, "size", 0.25)),
    "no-ranking.jsonl": lines(
        {"text": A, "intent": {"name": "track", "confidence": 0.9}},
        {"text": B, "intent": {"name": "size", "confidence": 0.25}},
    ),
    "dialogflow.jsonl": lines(dialogflow(A, "track", 0.9), dialogflow(B, "size", 0.25)),
}


@pytest.fixture
def read(tmp_path):
    def read(name, contents, *options):
        (tmp_path / name).write_bytes(
            contents if isinstance(contents, bytes) else contents.encode()
        )
        return read_traffic(tmp_path / name, *options)

    return read


@pytest.mark.parametrize("name", WITHOUT_ANSWERS)
def test_only_the_users_messages_are_read(read, name):
    found = read(name, WITHOUT_ANSWERS[name]).messages
    assert [message[1:] for message in found] == [(A, None, None), (B, None, None)]


@pytest.mark.parametrize("name", WITH_ANSWERS)
def test_the_live_models_answers_are_read(read, name):
    found = read(name, WITH_ANSWERS[name]).messages
    assert [message[1:] for message in found] == [(A, "track", 0.9), (B, "size", 0.25)]


def test_parquet(read):
    table = pd.DataFrame({"utterance": [A, B], "intent": ["track", None]}).to_parquet()
    assert read("t.parquet", table).messages == [(1, A, "track", None), (2, B, OUT_OF_SCOPE, None)]


def test_what_is_left_out_is_counted_and_lines_keep_their_numbers(read):
    texts = ["", "\u200b", '/inform{"size": 2}', "word " * 2000, "\ud83d and/or", "HELP"]
    found = read("t.jsonl", lines(turn("assistant", "Hello."), *(turn("user", t) for t in texts)))
    assert [message[:2] for message in found.messages] == [(6, "\ufffd and/or"), (7, "HELP")]
    assert found.left_out == {"other_turns": 1, "empty": 2, "payloads": 1, "too_long": 1}


def test_a_message_that_looks_like_a_header_is_a_message(read):
    texts = ["hello", "question, please", "text", '"quoted" and not', "bye"]
    for name in ("t.txt", "t.csv"):
        assert [m.text for m in read(name, "\n".join(texts)).messages] == texts


def test_a_quotation_mark_in_tabs_swallows_no_row(read):
    found = read("t.tsv", 'id\ttext\n1\t"open\n2\tmiddle\n3\t5 inch"\n').messages
    assert [message.text for message in found] == ['"open', "middle", '5 inch"']


@pytest.mark.parametrize(
    ("name", "contents", "problem", "keys"),
    [
        ("t.csv", "query,text\nsecret,Yes.\n", "t.csv:2: both 'query' and 'text'", "text=query"),
        ("t.jsonl", lines({"a": {"b": "secret"}}), "t.jsonl:1: no field is plainly", "text=a.b"),
        ("t.tsv", "id\tsaid\n1\tsecret\n", "t.tsv:1: this is a table of 2 columns", "text=said"),
        (
            "t.csv",
            "role,text\nA,secret\nB,Yes.\n",
            "which 'role' is the user",
            "speaker=role,user=A",
        ),
        (
            "t.csv",
            "text,intent,prediction\nsecret,a,b\n",
            "could be the intent",
            "intent=prediction",
        ),
        ("t.csv", "text,intent,score,p\nsecret,a,secret,1\n", "t.csv:2: the conf", "confidence=p"),
    ],
)
def test_a_doubt_is_refused_without_quoting_a_message(read, name, contents, problem, keys):
    with pytest.raises(SlotgaugeError, match=problem) as refusal:
        read(name, contents)
    assert "--traffic-keys" in str(refusal.value)
    assert "secret" not in str(refusal.value)
    assert [message.text for message in read(name, contents, keys).messages] == ["secret"]


@pytest.mark.parametrize(
    ("name", "contents", "problem"),
    [
        ("t.txt", "\n", "no message of a user"),
        ("t.jsonl", lines(turn("assistant", "Hello.")), "no message of a user"),
        ("t.csv", "id,intent\n1,track\n", "a table of 2 columns"),
        ("t.txt", "/start\n", "button's payload"),
        ("t.csv", "id,text\n1,yes, please\n", "t.csv:2: this row has 3 cells"),
        ("t.jsonl", '{"text": "a"}\n{"text": \n', "not valid JSON"),
        ("t.xlsx", b"PK\x03\x04", "Save it as CSV"),
        ("t.txt", "café".encode("cp1252"), "--traffic-encoding cp1252"),
    ],
)
def test_bad_files(read, name, contents, problem):
    with pytest.raises(SlotgaugeError, match=problem):
        read(name, contents)
