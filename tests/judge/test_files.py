"""`review ask` and `review answers`."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from mock_judge import completion
from slotgauge import Results, SlotgaugeError
from slotgauge._config.validation import complete, read_config
from slotgauge._judge import files, stored
from slotgauge._judge.subjects import Subjects
from slotgauge._results import layout
from slotgauge._workflow.lifecycle.ownership import Ownership
from support import called

pytestmark = pytest.mark.usefixtures("results")
BOT = ("--corpus", "bot")
GIVEN = Path("results/corpora/bot", layout.GIVEN_ANSWERS)


def asked(*options):
    called("review", "ask", "results", "--out", "questions.jsonl", *BOT, *options)
    return list(map(json.loads, Path("questions.jsonl").read_text().splitlines()))


def written(lines):
    Path("answers.jsonl").write_text("".join(json.dumps(line) + "\n" for line in lines))
    return Path("answers.jsonl")


def answer(*lines):
    return called("review", "answers", "results", written(lines), *BOT)


def at(number, wrong, **more):
    return {"split": "test", "utterance": number, "wrong": wrong, **more}


def judged():
    return Results("results").suspects("bot").groupby("utterance").judge.first().dropna().to_dict()


def test_answers_move_their_suspects_once_and_no_others():
    before = Results("results").suspects("bot")
    answer(at(20, 0.02), at(7, 0.98))
    after = Results("results").suspects("bot")
    assert judged() == {20: 0.02, 7: 0.98}
    assert after.utterance.tolist().index(7) < after.utterance.tolist().index(20)
    others = "utterance != 7 and utterance != 20"
    rows = [t.query(others)[["utterance", "score"]].to_numpy().tolist() for t in (before, after)]
    assert rows[0] == rows[1]
    assert Results("results/corpora/bot").intent_suspects().judge.count() == 2
    assert "the same as before: 2" in answer(at(20, 0.02), at(7, 0.98))
    assert Results("results").suspects("bot").equals(after)
    answer(at(9, 0.5), at(7, 0.6))
    assert judged() == {20: 0.02, 7: 0.6, 9: 0.5}
    Ownership(Path("results"), complete(read_config(Path("config.yaml")))[0]).check()


def test_a_result_that_the_user_changed_is_not_written_over():
    answer(at(7, 0.9))
    Path("results/report.html").write_text("mine")
    with pytest.raises(SlotgaugeError, match=r"report\.html has changed"):
        answer(at(9, 0.9))
    assert judged() == {7: 0.9}


def test_questions_come_back_from_a_colleague_a_script_or_a_model():
    Path("rules.txt").write_text("Mind the gap.")
    one, two, three, four, five = asked("--top", 5, "--guidelines", "rules.txt")
    assert [line["utterance"] for line in (one, two, three)] == [20, 9, 7]
    assert "Mind the gap." in one["prompt"]
    assert three["id"] in three["prompt"]
    printed = answer(
        one | {"wrong": True},
        two | {"response": 'I think {"wrong": 0.2}'},
        {"id": three["id"], "wrong": 0.3},
        four,
        five | {"wrong": None},
    )
    assert judged() == {20: 1, 9: 0.2, 7: 0.3}
    assert "unanswered: 2" in printed


def test_a_batch_comes_back_from_its_service():
    one, two, three = asked("--top", 3, "--batch", "m")
    assert (list(one), one["body"]["model"]) == (["custom_id", "method", "url", "body"], "m")
    response = {"status_code": 200, "body": completion({"wrong": 0.1})}
    message = {"role": "assistant", "content": [{"type": "text", "text": '{"wrong": 0.2}'}]}
    printed = answer(
        {"id": "batch_req_1", "custom_id": one["custom_id"], "response": response, "error": None},
        {"custom_id": two["custom_id"], "result": {"type": "succeeded", "message": message}},
        {"custom_id": three["custom_id"], "response": None, "error": {"code": "batch_expired"}},
    )
    assert judged() == {20: 0.1, 9: 0.2}
    assert "with a problem: 1" in printed


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        (at(7, 7), "from 0 to 1"),
        (at(21, 1), "no utterance 21"),
        (at(-1, 1), "`split` and `utterance`"),
        ({"utterance": 7, "wrong": 1}, "`split` and `utterance`"),
        (at(7, 1, text="something else"), "`text` is not that of"),
        (at(7, 1, id="u0123456789abcdef-1"), "has changed"),
        ({"split": "test", "utterance": 7, "p": 1}, "no `wrong`"),
        (at(9, 0.1), "an earlier line"),
    ],
)
def test_a_bad_line_is_named_and_blocks_no_other(line, problem):
    subjects = Subjects(Results("results").corpus("bot"))
    file = files.AnswerFile(written([at(9, 1), line]), "utf-8", subjects, {}, {})
    assert list(file.answers.values()) == [{"wrong": 1, "place": "test utterance 9"}]
    [message] = file.problems
    assert message.startswith("answers.jsonl:2: not used")
    assert problem in message


@pytest.mark.parametrize(
    ("text", "broken"),
    [
        ("```json\nONE\nTWO\n```\n", []),
        ("[\nONE,\nTWO\n]", []),
        ('Here they are:\nONE\n\nTWO\n{"split": "test", "utter', [1, 5]),
        ('ONE\n{"wrong": 1, "why": "a "b" c"}\nTWO', [2]),
    ],
)
def test_answers_are_read_as_a_chat_model_writes_them(text, broken):
    path, subjects = Path("answers.jsonl"), Subjects(Results("results").corpus("bot"))
    path.write_text(text.replace("ONE", json.dumps(at(7, 1))).replace("TWO", json.dumps(at(9, 0))))
    file = files.AnswerFile(path, "utf-8", subjects, {}, {})
    assert [answer["wrong"] for answer in file.answers.values()] == [1, 0]
    assert [int(problem.split(":")[1]) for problem in file.problems] == broken


@pytest.mark.parametrize(
    ("data", "problem"), [(b" \n", "is empty"), ("Mind the gap.".encode("utf-16-le"), "as UTF-8")]
)
def test_guidelines_that_a_judge_could_not_read_are_refused(data, problem):
    Path("rules.txt").write_bytes(data)
    with pytest.raises(SlotgaugeError, match=problem):
        asked("--guidelines", "rules.txt")


def test_a_file_with_nothing_to_use_changes_nothing():
    with pytest.raises(SlotgaugeError, match="no answer that can be used"):
        answer(at(7, 7))
    assert not GIVEN.exists()


def test_an_answer_follows_its_utterance_and_never_passes_to_another():
    ids = {line["utterance"]: line["id"] for line in asked("--top", 3)}
    answer(at(7, 0.7), at(9, 0.9), at(2, 0.2))
    corpus = Results("results").corpus("bot")
    test = corpus.split("test")[1:]
    test[8] = replace(test[8], spans=())
    edited = Subjects(replace(corpus, utterances=(*corpus.split("train"), *test)))
    standing = {place: one.wrong for place, one in stored.standing(GIVEN, edited).items()}
    assert standing == {("test", 6): 0.7, ("test", 1): 0.2}

    lines = [at(7, 0.1), at(2, 0.2), at(20, 1, id=ids[20])]
    earlier = stored.load(GIVEN.with_name(layout.ASKED), "ids"), stored.load(GIVEN, "answers")
    file = files.AnswerFile(written(lines), "utf-8", edited, *earlier)
    assert [one["place"] for one in file.answers.values()] == ["test utterance 19"]
    assert "since it was asked about" in file.problems[0]
    assert "taken before" in file.problems[1]
