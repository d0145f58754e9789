"""The results of `score` and `compare`, and the list of errors."""

import csv
import json
import pickle

import pandas as pd
import pytest

from slotgauge import SlotgaugeError, compare, score
from support import called, said

RIGHT = (
    '{"text": "=1+1 to Oslo", "intent": "go", "label": [[8, 12, "city"]]}\n'
    '{"text": "<b>Rome</b> now", "intent": "go", "label": [[3, 7, "city"]]}\n'
    '{"text": "hello Ann", "intent": "greet", "label": [[6, 9, "<i>"]]}\n'
)
FOUND = (
    '{"text": "=1+1 to Oslo", "pred_intent": "go", "slots": {"town": "Oslo"}}\n'
    '{"text": "<b>Rome</b> now", "pred_intent": "greet", "slots": {"city": "@Paris"}}\n'
    '{"text": "hello Ann", "pred_intent": "greet", "slots": {"<i>": "Ann"}}\n'
)
REFERENCE = [said("to [Oslo](city)"), said("hello"), said("from [Rome](city)")]


@pytest.fixture
def files(file):
    return file(RIGHT, "right.jsonl"), file(FOUND, "found.jsonl")


def test_every_error_is_listed_with_its_place(files, tmp_path):
    called("score", *files, "--errors", out := tmp_path / "errors.jsonl")
    rows = list(map(json.loads, out.read_text().splitlines()))
    columns = ("line", "kind", "reference_type", "predicted_type", "predicted_text", "cause")
    assert [tuple(row[column] for column in columns) for row in rows] == [
        (1, "wrong_slot", "city", "town", "Oslo", "invented type"),
        (2, "wrong_intent", "go", "greet", None, None),
        (2, "missed", "city", None, None, None),
        (2, "spurious", None, "city", "@Paris", "not in the text"),
    ]
    assert (rows[0]["sentence"], rows[0]["file"]) == ("=1+1 to Oslo", str(files[0]))
    assert score(*files).error_list["kind"].tolist() == [row["kind"] for row in rows]


@pytest.mark.parametrize(("name", "delimiter"), [("e.csv", ","), ("e.TSV", "\t")])
def test_text_stays_text_in_a_spreadsheet(files, tmp_path, name, delimiter):
    called("score", *files, f"again={files[1]}", "--errors", tmp_path / name)
    lines = (tmp_path / name).read_text("utf-8-sig").splitlines()
    rows = list(csv.DictReader(lines, delimiter=delimiter))
    assert (rows[0]["sentence"], rows[3]["predicted_text"]) == ("'=1+1 to Oslo", "'@Paris")
    assert [row["system"] for row in rows[4:]] == ["again"] * 4


def test_the_list_replaces_no_file(files, tmp_path):
    with pytest.raises(SlotgaugeError, match="already there"):
        score(*files, errors=files[1])
    assert files[1].read_text() == FOUND
    with pytest.raises(SlotgaugeError, match=r"\.csv, \.tsv or \.jsonl"):
        score(*files, errors=tmp_path / "errors.xlsx")


def test_the_results_are_the_commands_json_and_show_text_as_text(files):
    one, several = (
        score(*files, unit="utterance"),
        compare(files[0], {"<a>": files[1], "b": files[0]}),
    )
    assert one.to_dict() == json.loads(called("score", *files, "--unit", "utterance", "--json"))
    named = f"<a>={files[1]}", f"b={files[0]}"
    assert several.to_dict() == json.loads(called("score", files[0], *named, "--json"))
    assert one.by_slot.loc["city", "reference"] == 2
    assert several.details["<a>"].errors == one.errors
    assert len(several.details["b"].error_list) == 0
    assert "&lt;i&gt;" in one._repr_html_()
    assert "&lt;a&gt;" in several._repr_html_()
    assert pickle.dumps(one)  # so that a worker process can return it


@pytest.mark.parametrize(
    "answers",
    [
        ['{"city": "Oslo"}', "{}", '```json\n{"city": "Paris"}\n```'],
        pd.Series(['{"city": "Oslo"}', "{}", '{"city": "Paris"}']),
        [{"city": "Oslo"}, {}, {"city": "Paris"}],
        [[{"type": "city", "text": "Oslo"}], [], [{"type": "city", "text": "Paris"}]],
    ],
)
def test_a_models_answers_alone(answers):
    assert score(REFERENCE, answers).f1 == 50


def test_a_failed_answer_is_counted_and_listed():
    scores = score(REFERENCE, ['{"city": "Oslo"}', "{}", '{"city": "Ro'])
    assert (scores.failed, scores.recall) == (1, 50)
    listed = scores.error_list[["kind", "cause"]].to_numpy().tolist()
    assert listed == [["failed", "failed"], ["missed", "failed"]]


def test_intents_alone_get_no_score_for_spans(files, file):
    rows = "text,prediction\n=1+1 to Oslo,go\n<b>Rome</b> now,greet\nhello Ann,greet\n"
    alone = file(rows, "intents.csv")
    scores = score(files[0], alone)
    assert (scores.f1, scores.frame_accuracy, round(scores.intent_accuracy)) == (None, None, 67)
    assert "slot" not in called("score", files[0], alone, "--unit", "utterance")
    found = compare(files[0], {"alone": alone, "joint": files[1]})
    assert [row["f1"] is None for row in found["systems"]] == [False, True]
    assert (len(found.comparisons), len(found.intent_comparisons)) == (0, 1)
    assert "Intents" in called("score", files[0], alone, files[1])


def test_a_misspelt_option_is_an_error():
    with pytest.raises(TypeError, match="Did you mean 'ignore'"):
        score(REFERENCE, REFERENCE, ignored="city")


def test_keys_that_only_the_prediction_has(file):
    rows = [{"text": u.text, "spans": []} for u in REFERENCE]
    rows[0]["spans"] = [{"von": 3, "bis": 7, "label": "city"}]
    reference = [
        {"text": u.text, "label": [[*u.offsets[1], "city"]] if u.spans else []} for u in REFERENCE
    ]
    saved = file("\n".join(map(json.dumps, reference)), "a.jsonl"), file(json.dumps(rows), "b.json")
    for sides in ((reference, rows), saved, (REFERENCE, pd.DataFrame(rows))):
        assert score(*sides, keys="start=von,end=bis").recall == 50
