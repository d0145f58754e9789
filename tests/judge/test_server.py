"""The stage that asks a server, against one that is good, fussy, down or senseless."""

import json
import logging
import time
from pathlib import Path

import pytest

from mock_judge import asked_about, by_length, completion, serving
from slotgauge import Results, SlotgaugeError
from slotgauge._cli import permission
from slotgauge._config.validation import complete
from slotgauge._judge import server as client
from slotgauge._results import stored_corpus
from slotgauge._workflow.driving.reaudit import same_committee
from slotgauge._workflow.stages import judge

KEY = "sk-made-up-for-this-test"


@pytest.fixture
def server(results, caplog, monkeypatch):
    caplog.set_level(logging.INFO, "slotgauge")
    monkeypatch.setenv(client.KEY, KEY)
    stored_corpus.save(Results(results).corpus("bot"), Path("corpus.json"))
    with serving() as running:
        yield running


def consult(server, questions=3, model="m", timeout=30):
    its = {"address": server.url, "model": model, "questions": questions, "timeout": timeout}
    tables = [Path(f"results/corpora/bot/{kind}suspects.parquet") for kind in ("", "intent_")]
    request = {"judge": its, "guidelines": None, "attempt": "first"}
    judge.run(Path("corpus.json"), tables, request, Path("work/judged.json"))
    return json.loads(Path("work/judged.json").read_text())


def test_it_says_what_it_will_send_and_asks_a_model_nothing_twice(server, caplog):
    said_first = []
    server.reply = lambda body: said_first.append(caplog.text) or by_length(body)
    answers = consult(server)["answers"]
    assert "sending 3 questions (about 1," in said_first[0]
    lengths = sorted(len(asked_about(body)["text"]) / 100 for body in server.bodies)
    assert sorted(answer["wrong"] for answer in answers.values()) == lengths
    assert (len(consult(server, 5)["answers"]), len(server.bodies)) == (5, 5)
    consult(server, 2, model="other")
    assert len(server.bodies) == 7


@pytest.mark.parametrize("refused", ["response_format", "max_tokens"])
def test_a_parameter_that_a_server_refuses_is_dropped_once(server, refused):
    server.reply = lambda body: (400, {"error": refused}) if refused in body else by_length(body)
    assert consult(server, 6)["unanswered"] == 0
    assert sum(refused in body for body in server.bodies) <= 2
    assert len(server.bodies[-1]) > 2  # the others still go


@pytest.mark.parametrize(
    ("reply", "most_requests", "told"),
    [
        ((401, {"error": {"message": f"Bad key {KEY[:12]}"}}), 1, "Check the key in SLOTGAUGE_"),
        ((404, {"error": {"message": f"No m for {KEY}"}}), 1, "'No m for [key]'"),
        ((503, "Loading"), 4, "503: 'Loading'"),
        ((None, None), 4, "cannot be reached"),
        ((200, "<html>"), 13, "not a chat completion"),
        ((200, completion("It is fine.")), 13, "not one JSON object"),
        ((200, completion({"wrong": KEY})), 13, "from 0 to 1"),
        ((200, completion({"wrong": 1}, "length")), 13, "cut off"),
    ],
)
def test_a_server_that_fails_is_told_of_and_asked_again(
    server, caplog, monkeypatch, reply, most_requests, told
):
    monkeypatch.setattr("openai._base_client.INITIAL_RETRY_DELAY", 0)
    server.reply = lambda body: reply
    assert consult(server, 20)["unanswered"] == 20
    assert len(server.bodies) <= most_requests
    assert "answered 0 of 20" in caplog.text
    assert told in caplog.text
    assert KEY[:12] not in caplog.text
    server.reply = by_length
    assert consult(server, 2)["unanswered"] == 0


def test_a_slow_server_is_given_up_on(server, caplog, monkeypatch):
    monkeypatch.setattr(client, "_RETRIES", 0)
    server.reply = lambda body: time.sleep(0.3) or (None, None)
    assert consult(server, timeout=0.05)["unanswered"] == 3
    assert "raise --judge-timeout" in caplog.text


def test_nothing_goes_to_a_redirect_or_to_a_proxy(server, caplog, monkeypatch):
    with serving() as other:
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        monkeypatch.setenv("http_proxy", other.url.removesuffix("/v1"))
        server.reply = lambda body: (307, f"{other.url}/chat/completions")
        consult(server)
    assert (len(server.bodies), other.bodies) == (1, [])
    assert "redirects" in caplog.text


def test_what_is_meant_for_openai_goes_to_nobody_else(server, monkeypatch):
    monkeypatch.delenv(client.KEY)
    for name in ("API_KEY", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"OPENAI_{name}", KEY)
    assert client._key_for("https://api.openai.com/v1") == KEY
    consult(server)
    assert server.headers
    assert not any(KEY in str(headers) for headers in server.headers)


def test_a_key_that_a_server_echoes_is_not_stored(server):
    server.reply = lambda body: (200, completion({"wrong": 1, "why": f"Bearer {KEY}"}))
    assert {answer["why"] for answer in consult(server)["answers"].values()} == {"Bearer [key]"}


BOT = {"corpora": {"bot": {"path": "bot"}}}
JUDGE = {"judge": "http://127.0.0.1:9/v1", "judge_model": "m"}


@pytest.mark.usefixtures("results")
@pytest.mark.parametrize(
    ("keys", "problem"),
    [
        (JUDGE | {"judge": f"http://me:{KEY}@127.0.0.1/v1"}, "Put a key in SLOTGAUGE_JUDGE_KEY"),
        (JUDGE | {"judge": f"http://127.0.0.1/v1?key={KEY}"}, "Put a key in SLOTGAUGE_JUDGE_KEY"),
        (JUDGE | {"judge": KEY}, "a server's address"),
        (JUDGE | {"judge": "http://127.0.0.1:99999/v1"}, "a server's address"),
        ({"judge": JUDGE["judge"]}, "--judge-model"),
        ({"judge_model": "m"}, "no effect"),
        ({"corpora": {"bot": {"path": "bot", "guidelines": "news.xlsx"}}}, "plain text"),
    ],
)
def test_a_judge_is_checked_before_any_work(keys, problem):
    with pytest.raises(SlotgaugeError, match=problem) as refusal:
        complete(BOT | keys)
    assert KEY not in str(refusal.value)


def test_an_address_that_only_an_audit_names_is_not_sent_to(results):
    with pytest.raises(SlotgaugeError, match=r"asks to send utterances.*127\.0\.0\.1:9"):
        permission.require_to_run(results / "audit.yaml", BOT | JUDGE)
    audit = Results(results)
    audit.manifest["settings"] |= JUDGE
    assert not same_committee(audit, "bot").keys() & JUDGE
