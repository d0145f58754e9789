"""Finding a system's intents in its file, and never taking the reference's for them."""

import json

import pytest

from slotgauge import SlotgaugeError
from support import called, said, slotgauge

REFERENCE = [said("to [Oslo](city)", "go"), said("hi there", "greet"), said("go now", "go#hurry")]

SAID = ["go", "go", "hurry+go"]


def json_lines(**fields):
    rows = zip(REFERENCE, SAID, strict=True)
    return "".join(
        json.dumps({"text": u.text} | {k: make(u, one) for k, make in fields.items()}) + "\n"
        for u, one in rows
    )


def csv(header, *makers):
    rows = zip(REFERENCE, SAID, strict=True)
    lines = [",".join([u.text, *(make(u, one) for make in makers)]) for u, one in rows]
    return "\n".join([header, *lines[::-1]])


def gold(utterance, _):
    return utterance.intent


def guess(_, intent):
    return intent


def tags(utterance, _):
    return " ".join(utterance.tags)


def entities(utterance, _):
    return [{"entity": "city", "start": 3, "end": 7}] if utterance.spans else []


def columns(comments):
    return "\n".join(
        comments.format(u.intent, one) + "".join(map("{} {}\n".format, u.words, u.tags))
        for u, one in zip(REFERENCE, SAID, strict=True)
    )


@pytest.fixture(params=["with slots", "intents alone"])
def reference(request, file):
    if request.param == "intents alone":
        return file(csv("text,intent", gold), "reference.csv")
    return file(columns("# intent = {0}\n"), "reference.conll")


@pytest.mark.parametrize(
    "output",
    [
        columns("# intent = {1}\n"),
        columns("# intent = {0}\n# predicted_intent = {1}\n"),
        json_lines(intent=lambda _, i: {"name": i, "confidence": 0.9}, entities=entities),
        json_lines(intent=gold, intent_prediction=lambda _, i: {"name": i}),
        json_lines(intent=gold, pred_intent=guess, pred_tags=tags),
        json_lines(intent=gold, prediction=lambda _, i: i.split("+")),
        json_lines(intent=gold, prediction=lambda u, i: {"intent": i, "entities": entities(u, i)}),
        json_lines(label=guess),
        json_lines(intent=guess, pred_intent_top3=lambda *_: ["go", "greet"]),
        json_lines(intent=gold, intent_pred=lambda _, i: {"label": i, "score": 0.9}),
        json_lines(intent=gold, intent_pred=lambda _, i: [i, 0.9]),
        csv("text,intent", guess),
        csv("text,prediction", guess),
        csv("text,gold_intent,intent", gold, guess),
        csv("text,intent,predicted,tags", gold, guess, tags),
    ],
)
def test_score_reads_a_systems_intents_and_never_the_references(reference, file, output):
    card = json.loads(called("score", reference, file(output, "out"), "--json"))
    assert card["intent_accuracy"] == pytest.approx(200 / 3)
    assert [(c["intent"], c["predicted"]) for c in card["intent_confusion"]] == [("greet", "go")]


def test_a_field_that_may_be_the_predicted_intent_is_named_and_the_advice_is_right(reference, file):
    output = file(csv("text,intent,gpt", gold, guess), "out.csv")
    done = slotgauge("score", reference, output, "--json", fails=reference.suffix == ".csv")
    assert "give --prediction-intent gpt" in done.stderr
    assert '"intent_accuracy": 1' not in done.stdout
    assert "accuracy: 66.67" in called("score", reference, output, "--prediction-intent", "gpt")


def test_one_file_with_both_is_scored_only_on_what_it_predicts(file):
    both = file(csv("text,intent,predicted_intent", gold, guess), "both.csv")
    assert "Intent accuracy: 66.67" in called("score", both)
    spans_alone = file(csv("text,intent,tags,pred_tags", gold, tags, tags), "spans.csv")
    assert json.loads(called("score", spans_alone, "--json"))["intent_accuracy"] is None


@pytest.mark.parametrize(
    "output",
    [
        csv("text,gold_intent", gold),
        csv("text,intent,model", gold, lambda *_: "LABEL_1"),
        csv("text,expected,actual", gold, lambda _, intent: f"to {intent}"),
        json_lines(intent=guess, pred_domain=gold),
        json_lines(intent=gold, pred_intent=lambda _, i: [{"name": i}, {"name": "other"}]),
    ],
)
def test_intents_that_may_be_the_references_or_cannot_be_read_get_no_score(file, output):
    with pytest.raises(SlotgaugeError, match=r"intents not scored|should be an intent"):
        called("score", file(csv("text,intent", gold), "reference.csv"), file(output, "out"))


@pytest.mark.parametrize(
    ("output", "name"),
    [
        (columns("# intent = {0}\n").replace("hi O", "hi B-city"), "out.conll"),
        (json_lines(intent=gold, entities=lambda *_: [[0, 2, "city"]]), "out.jsonl"),
        (csv("text,intent,tags", gold, lambda *_: "B-city O"), "out.csv"),
    ],
)
def test_a_taggers_copy_of_the_intents_is_scored_only_when_named(file, output, name):
    files = file(columns("# intent = {0}\n"), "reference.conll"), file(output, name)
    assert json.loads(called("score", *files, "--json"))["intent_accuracy"] is None
    named = called("score", *files, "--json", "--prediction-intent", "intent")
    assert json.loads(named)["intent_accuracy"] == 100


def test_right_intents_with_a_confidence_are_a_prediction(file):
    output = json_lines(
        intent=lambda u, _: {"name": u.intent, "confidence": 0.9},
        entities=lambda *_: [{"entity": "city", "start": 0, "end": 2}],
    )
    files = file(columns("# intent = {0}\n"), "reference.conll"), file(output, "out.jsonl")
    assert json.loads(called("score", *files, "--json"))["intent_accuracy"] == 100


def test_numbered_intents_and_a_data_frames_index(file):
    reference = file(",text,intent\n0,turn it on,0\n1,turn it off,1\n", "reference.csv")
    rows = [
        {"text": t, "intent": n, "prediction": 0}
        for n, t in enumerate(["turn it on", "turn it off"])
    ]
    assert "Intent accuracy: 50.00" in called("score", reference, file(json.dumps(rows), "out"))
