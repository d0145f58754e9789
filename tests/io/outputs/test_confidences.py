"""Reading a system's confidences and rejections, as scripts and platforms write them."""

import json

import pytest

from slotgauge import SlotgaugeError, read_corpus, score
from support import called

REFERENCE = "text,intent\nbook a room,book\nfly me home,fly\nfly or book,fly\ntell a joke,oos\n"
TEXTS = [line.partition(",")[0] for line in REFERENCE.splitlines()[1:]]
SAID = [("book", 0.9), ("fly", 0.57), ("book", 0.75), ("fly", 0.25)]
# Accuracy at the thresholds 0, 0.1 and so on to 0.9: the joke is rejected, and then "fly me home".
CURVE = [50, 50, 50, 75, 75, 75, 50, 50, 50, 50]


def table(header, cells, delimiter=","):
    rows = (delimiter.join([t, *map(str, cells(*one))]) for t, one in zip(TEXTS, SAID, strict=True))
    return "\r\n".join([header, *rows]) + "\r\n"


def lines(record):
    return "".join(json.dumps(record(t, *one)) + "\n" for t, one in zip(TEXTS, SAID, strict=True))


def ranked(intent, confidence, name="name", key="confidence"):
    return [{name: intent, key: confidence}, {name: "bye", key: 0.05}]


def shares(intent, confidence):
    return {"book": 0.05, "fly": 0.05} | {intent: confidence}


def rasa(text, intent, confidence, threshold=0):
    ranking = [{"id": 7} | one for one in ranked(intent, confidence)]
    ranking[:0] = [{"name": "nlu_fallback", "confidence": threshold}] * (confidence < threshold)
    return {"text": text, "intent": ranking[0], "entities": [], "intent_ranking": ranking}


def lex(text, intent, confidence, threshold=0):
    found = [{"intent": {"name": intent, "slots": {}}, "nluConfidence": {"score": confidence}}]
    found.insert(confidence >= threshold, {"intent": {"name": "FallbackIntent", "slots": {}}})
    return {"sessionId": f"s{len(text)}", "interpretations": found}


def clu(text, intent, confidence, threshold=0):
    intents = [*ranked(intent, confidence, "category", "confidenceScore")]
    intents.append({"category": "None", "confidenceScore": 0})
    prediction = {"topIntent": intent if confidence >= threshold else "None", "intents": intents}
    return {"result": {"query": text, "prediction": prediction | {"entities": []}}}


def dialogflow(text, intent, confidence, threshold=0):
    found = {"name": "projects/p/agent/intents/1", "displayName": intent}
    if confidence < threshold:
        found, confidence = {"displayName": "Pardon", "isFallback": True}, 1
    result = {"queryText": text, "intent": found, "intentDetectionConfidence": confidence}
    return {"responseId": f"r-{text}", "queryResult": result}


def dialogflow_cx(text, intent, confidence, threshold=0):
    match = {"intent": {"display_name": intent}, "match_type": "INTENT", "confidence": confidence}
    match = match if confidence >= threshold else {"match_type": "NO_MATCH", "confidence": 0.3}
    return {"query_result": {"text": text, "match": match}}


def watson(text, intent, confidence, threshold=0):
    intents = ranked(intent, confidence, "intent") if confidence >= threshold else []
    return {"text": text, "response": {"output": {"intents": intents, "generic": []}}}


def wit(text, intent, confidence, threshold=0):
    intents = ranked(intent, confidence) if confidence >= threshold else []
    return {"text": text, "intents": intents, "entities": {}, "traits": {}}


def luis_3(text, intent, confidence):
    intents = {intent: {"score": confidence}}
    return {"query": text, "prediction": {"topIntent": intent, "intents": intents, "entities": {}}}


SHAPES = {
    "column": table("text,prediction,confidence", lambda i, c: [i, c]),
    "named after": table("text,pred,pred_score,score", lambda i, c: [i, c, 0.1]),
    "beside others": table("text,intent,asr_confidence,Confidence", lambda i, c: [i, 0.1, c]),
    "decimal commas": table("text;intent;score", lambda i, c: [i, str(c).replace(".", ",")], ";"),
    "percent signs": table("text,intent,confidence", lambda i, c: [i, f"{c:.0%}"]),
    "percentages": table("text,intent,confidence", lambda i, c: [i, round(100 * c)]),
    "by intent": table("text,pred,prob_book,prob_fly", lambda i, c: [i, *shares(i, c).values()]),
    "bare columns": table("text,pred,book,fly", lambda i, c: [i, *shares(i, c).values()]),
    "columns alone": table("text,book,fly", lambda i, c: [*shares(i, c).values()]),
    "snips": lines(lambda t, i, c: {"input": t, "intent": {"intentName": i, "probability": c}}),
    "no text": "prediction,confidence\n" + "".join(f"{i},{c}\n" for i, c in SAID),
    "key": lines(lambda t, i, c: {"text": t, "intent": i, "intent_confidence": c}),
    "object": lines(lambda t, i, c: {"text": t, "intent": {"name": i, "confidence": c}}),
    "pair": lines(lambda t, i, c: {"text": t, "pred_intent": [i, c]}),
    "map beside": lines(lambda t, i, c: {"text": t, "pred": i, "probabilities": shares(i, c)}),
    "map alone": lines(lambda t, i, c: {"text": t, "prediction": shares(i, c)}),
    "list": lines(lambda t, i, c: {"text": t, "pred": i, "probs": [c] + [(1 - c) / 9] * 9}),
    "pipeline": lines(lambda t, i, c: {"text": t, "output": ranked(i, c, "label", "score")}),
    "answer": lines(
        lambda t, i, c: {"text": t, "response": json.dumps({"intent": i, "confidence": c})}
    ),
    "luis 2": lines(lambda t, i, c: {"query": t, "topScoringIntent": {"intent": i, "score": c}}),
    "lex 1": lines(
        lambda t, i, c: {"intentName": i, "nluIntentConfidence": {"score": c}, "dialogState": "x"}
    ),
    **{
        platform.__name__: lines(platform)
        for platform in (rasa, lex, clu, dialogflow, dialogflow_cx, watson, wit, luis_3)
    },
}


@pytest.fixture
def scored(file):
    return lambda output, reference=REFERENCE, **options: score(
        file(reference, "reference"), file(output, "out"), **options
    )


def curve(found):
    return [row["accuracy"] for row in found["thresholds"][:10]]


@pytest.mark.parametrize("shape", SHAPES)
def test_every_shape_gives_the_same_curve(scored, shape):
    found = scored(SHAPES[shape], threshold=0.57)
    assert (curve(found), found.intent_accuracy, found.notes) == (CURVE, 75, [])


@pytest.mark.parametrize(
    "shape", ["column", "object", "answer", "rasa", "clu", "dialogflow", "watson"]
)
def test_confidences_are_read_where_the_reference_has_slots_too(scored, shape):
    reference = "text,intent,tags\nbook a room,book,O O B-what\n" + "".join(
        f"{line},O O O\n" for line in REFERENCE.splitlines()[2:]
    )
    assert curve(scored(SHAPES[shape], reference)) == CURVE


@pytest.mark.parametrize("platform", [rasa, lex, clu])
def test_a_fallback_is_undone_where_the_log_has_what_it_overruled(scored, platform):
    log = lines(lambda *said: platform(*said, threshold=0.6))
    found = scored(log)
    assert (found.rejected, found.in_scope_accuracy) == (2, pytest.approx(100 / 3))
    assert (curve(found), found.notes) == (CURVE, [])
    assert scored(log, threshold=0.3).intent_accuracy == 75


@pytest.mark.parametrize("platform", [dialogflow, dialogflow_cx, watson, wit])
def test_a_fallback_stands_where_the_log_has_nothing_else(scored, platform):
    found = scored(lines(lambda *said: platform(*said, threshold=0.6)), threshold=0)
    assert (found.rejected, found.out_of_scope_recall, found.notes) == (2, 100, [])


def test_a_trained_class_that_comes_first_is_no_fallback(scored):
    def record(text, intent, confidence):
        return rasa(text, *(("out_of_scope", 0.6) if "joke" in text else (intent, confidence)))

    assert scored(lines(record), threshold=0).out_of_scope_recall == 100


def call(text, intent):
    calls = intent and [{"function": {"name": intent, "arguments": "{}"}}]
    return {"text": text, "response": {"role": "assistant", "content": "Ha.", "tool_calls": calls}}


@pytest.mark.parametrize(
    "record",
    [
        call,
        lambda t, i: {"text": t, "prediction": i},
        lambda t, i: {"text": t, "prediction": i or "None"},
        lambda t, i: {"text": t, "intent": {"name": i, "confidence": 0.5}},
        lambda t, i: {"text": t, "response": json.dumps({"intent": i})},
        lambda t, i: {"text": t, "response": i or "None"},
        lambda t, i: {"text": t, "prediction": i or "UNKNOWN"},
        lambda t, i: {"text": t, "prediction": i or "AMAZON.FallbackIntent"},
    ],
)
def test_no_intent_is_a_rejection(scored, record):
    found = scored(lines(lambda t, i, c: record(t, i if c > 0.3 else None)))
    assert (found.intent_accuracy, found.rejected, found.failed, found.notes) == (75, 1, 0, [])


@pytest.mark.parametrize(
    ("record", "failure"),
    [
        (dialogflow, {"error": {"code": 429}}),
        (lex, {"error": "timeout"}),
        (lambda t, i, _: call(t, i), {"text": TEXTS[3], "response": None, "error": "timeout"}),
        (lambda t, i, _: {"text": t, "pred": i}, {"text": TEXTS[3], "pred": None, "error": "500"}),
    ],
)
def test_a_failure_is_no_rejection(scored, record, failure):
    found = scored(lines(lambda t, i, c: record(t, i, c) if c > 0.3 else failure))
    assert (found.intent_accuracy, found.rejected, found.failed) == (50, 0, 1)


def test_a_table_of_results_is_scored_on_its_prediction_and_never_on_its_labels(file):
    rows = zip(REFERENCE.splitlines()[1:], SAID, strict=True)
    text = "sentence,label,predicted,score\n" + "".join(f"{row},{i},{c}\n" for row, (i, c) in rows)
    for keys in (None, "intent=label"):
        assert curve(score(file(text, "both.csv"), keys=keys)) == CURVE


@pytest.mark.parametrize("platform", [dialogflow, dialogflow_cx, clu, lex, wit])
def test_a_platforms_response_beside_the_right_intent_is_the_prediction(file, platform):
    right = dict(line.split(",") for line in REFERENCE.splitlines())
    log = lines(lambda t, *one: {"text": t, "intent": right[t], "response": platform(t, *one)})
    path = file(log, "log.jsonl")
    assert not any(utterance.spans for utterance in read_corpus(path).utterances)
    assert curve(json.loads(called("score", path, "--json"))) == CURVE


def test_pairs_in_memory_are_intents_with_confidences(file):
    assert curve(score(file(REFERENCE, "reference"), SAID)) == CURVE


def test_of_two_fields_neither_is_guessed_and_the_advice_works(scored):
    output = table("text,prediction,score,confidence", lambda i, c: [i, 1 - c, c])
    found = scored(output)
    assert not found["thresholds"]
    assert "--keys confidence=score or --keys confidence=confidence" in found.notes[0]
    assert curve(scored(output, keys="confidence=confidence")) == CURVE
    with pytest.raises(SlotgaugeError, match="needs confidences"):
        scored(output, keys="confidence=confidense", threshold=0.5)


def test_another_systems_column_is_not_taken(scored):
    output = table("text,bert,bert_score,gpt", lambda i, c: [i, c, "fly"])
    assert curve(scored(output, prediction_intent="bert")) == CURVE
    assert not scored(output, prediction_intent="gpt")["thresholds"]


def test_two_platforms_in_one_file_are_not_guessed_between(scored):
    output = lines(lambda t, i, c: {"a": dialogflow(t, "fly", 1), "b": clu(t, i, c)})
    with pytest.raises(SlotgaugeError, match=r"--prediction-intent b\.result\.prediction"):
        scored(output)
    for path in ("b", "b.result.prediction"):
        assert curve(scored(output, prediction_intent=path)) == CURVE


@pytest.mark.parametrize("cell", [lambda c: 10 * c, lambda c: c - 0.5, lambda c: "high"])
def test_logits_ratings_and_words_are_no_confidences(scored, cell):
    found = scored(table("text,prediction,score", lambda i, c: [i, cell(c)]))
    assert (found["thresholds"], found.intent_accuracy) == ([], 50)
    assert "confidences not used" in found.notes[0]
