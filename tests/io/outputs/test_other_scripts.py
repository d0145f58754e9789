"""One system's answers, as different scripts and models write them, get the same figures."""

import json

import pytest

import slotgauge
from slotgauge._io.configured import options_of, read_configured
from support import called

TEXTS = ["Ann flew to San Jose", "it rained", "call Ines tomorrow"]
REFERENCE = [
    {"id": "s0", "text": TEXTS[0], "intent": "fly", "label": [[0, 3, "PER"], [12, 20, "LOC"]]},
    {"id": "s1", "text": TEXTS[1], "intent": "chat", "label": []},
    {"id": "s2", "text": TEXTS[2], "intent": "call", "label": [[5, 9, "PER"]]},
]
RIGHT = [{"PER": "Ann", "LOC": "San Jose"}, {}, {"PER": "Ines"}]
SAID = [{"PER": "Ann", "LOC": "San Jose"}, {}, {"LOC": "tomorrow"}]
ROWS = list(zip(REFERENCE, SAID, strict=True))


def saved(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def counts(result):
    return result.correct, result.predicted, result.reference, result["failed"]


def each(pattern, said, between=", "):
    return between.join(pattern.format(slot=slot, words=words) for slot, words in said.items())


ANSWERS = {
    "candidates": lambda text, said: [
        *({"text": words, "type": slot, "is_entity": True} for slot, words in said.items()),
        {"text": text.split()[0], "type": "LOC", "is_entity": False},
    ],
    "PromptNER": lambda text, said: (
        each("1. {words} | True | as it is a name ({slot})\n", said, "") + "2. it | False | a word"
    ),
    "spaCy": lambda text, said: (
        each("1. {words} | True | {slot} | a name\n", said, "") + "2. it | False | ==NONE== | no"
    ),
    "echoed text": lambda text, said: json.dumps({"text": text, **said}),
    "bare tuples": lambda text, said: each("('{words}', '{slot}')", said),
    "XML": lambda text, said: f"<entities>{each('<{slot}>{words}</{slot}>', said, '')}</entities>",
    "pydantic": lambda text, said: (
        "entities=[" + each("Entity(text='{words}', type='{slot}')", said) + "]"
    ),
    "classes": lambda text, said: "[" + each("{slot}(span='{words}')", said) + "]",
}


@pytest.mark.parametrize("shape", ANSWERS)
def test_shapes_of_an_answer(shape):
    rows = [{"text": u["text"], "output": ANSWERS[shape](u["text"], said)} for u, said in ROWS]
    assert counts(slotgauge.score(REFERENCE, rows)) == (2, 3, 3, 0)


CALLS = {
    "Llama": lambda tool, said: {"output": f"<function={tool}>{json.dumps(said)}</function>"},
    "Qwen": lambda tool, said: {
        "output": f"<tool_call>\n<function={tool}>\n"
        + each("<parameter={slot}>\n{words}\n</parameter>\n", said, "")
        + "</function>\n</tool_call>"
    },
    "by key": lambda tool, said: {"result": [{tool: json.dumps(said)}]},
    "the row": lambda tool, said: {"name": tool, "arguments": said},
}


@pytest.mark.parametrize("shape", CALLS)
def test_shapes_of_a_call(shape):
    rows = [{"id": u["id"], **CALLS[shape](u["intent"], said)} for u, said in ROWS]
    result = slotgauge.score(REFERENCE, rows)
    assert (*counts(result), result.intent_accuracy) == (2, 3, 3, 0, 100)


def test_null_for_the_calls_is_no_call():
    calls = [said and [{"function": {"name": u["intent"], "arguments": said}}] for u, said in ROWS]
    rows = [{"text": t, "tool_calls": its or None} for t, its in zip(TEXTS, calls, strict=True)]
    assert counts(slotgauge.score(REFERENCE, rows)) == (2, 3, 3, 0)


FILES = {
    "a key for each slot": [{"text": u["text"], "PER": None, **said} for u, said in ROWS],
    "parallel lists": [
        {"text": u["text"], "entities": [*said.values()], "types": [*said]} for u, said in ROWS
    ],
    "an entity a row": [
        {"id": u["id"], "entity": words, "type": slot}
        for u, said in ROWS
        for slot, words in said.items()
    ],
    "beside the reference": [
        {"id": u["id"], "gold": right, "gpt": said}
        for (u, said), right in zip(ROWS, RIGHT, strict=True)
    ],
    "request and response": [
        [
            {"model": "m", "messages": [{"role": "user", "content": u["text"]}]},
            {"choices": [{"message": {"role": "assistant", "content": json.dumps(said)}}]},
        ]
        for u, said in reversed(ROWS)
    ],
}


@pytest.mark.parametrize("layout", FILES)
def test_layouts_of_a_file(layout, tmp_path):
    output = saved(tmp_path / "output.jsonl", FILES[layout])
    assert counts(slotgauge.score(REFERENCE, output)) == (2, 3, 3, 0)


@pytest.mark.parametrize(
    "last", [{"output": "RateLimitError: 429 too many requests"}, {"output": "", "error": "late"}]
)
def test_an_error_is_a_failure(last):
    rows = [{"id": u["id"], "output": json.dumps(said)} for u, said in ROWS[:2]]
    assert counts(slotgauge.score(REFERENCE, [*rows, {"id": "s2", **last}])) == (2, 2, 3, 1)


def test_a_batchs_requests_are_refused():
    bodies = [{"messages": [{"role": "user", "content": text}]} for text in TEXTS]
    rows = [{"custom_id": f"s{n}", "body": body} for n, body in enumerate(bodies)]
    with pytest.raises(slotgauge.SlotgaugeError, match="requests, which have no answers"):
        slotgauge.score(REFERENCE, rows)


def test_two_systems_beside_the_reference_need_a_key():
    rows = [{**row, "other": {"PER": "it"}} for row in FILES["beside the reference"]]
    with pytest.raises(slotgauge.SlotgaugeError, match="--prediction-key"):
        slotgauge.score(REFERENCE, rows)
    assert counts(slotgauge.score(REFERENCE, rows, prediction_key="gpt")) == (2, 3, 3, 0)


@pytest.mark.parametrize("by", ["values", "spans"])
def test_a_value_may_have_another_apostrophe(by):
    reference = [{"text": "ask O'Neil now", "label": [[4, 10, "PER"]]}]
    rows = [{"text": "ask O'Neil now", "output": {"PER": "O\u2019Neil"}}]
    assert slotgauge.score(reference, rows, by=by).f1 == 100


def test_an_audits_corpus_needs_no_key_of_a_prediction(tmp_path):
    corpus = saved(tmp_path / "corpus.jsonl", REFERENCE)
    output = saved(tmp_path / "output.jsonl", [{"body": text, "pred": []} for text in TEXTS])
    entry = {"path": str(corpus), "keys": "text=body", "predictions": {"mine": str(output)}}
    assert [u.text for u in read_configured(entry).utterances] == TEXTS
    assert options_of(entry).for_predictions(None, None, None).keys == "text=body"


def test_convert_does_not_call_a_path_that_it_read_left_out(tmp_path):
    rows = [{"text": u["text"], "a": [{"b": said, "c": "x"}]} for u, said in ROWS]
    corpus = saved(tmp_path / "corpus.jsonl", rows)
    result = called("convert", corpus, tmp_path / "new.jsonl", "--keys", "labels=a[0].b")
    assert "the field 'a.c'." in result


def test_tags_alone_may_be_for_the_words_between_spaces():
    reference = [{"text": "well, ask Ann now", "label": [[10, 13, "PER"]]}]
    assert slotgauge.score(reference, [["O", "O", "B-PER", "O"]]).f1 == 100


@pytest.mark.parametrize(
    "answer",
    [{"text": "say it in French", "language": ["French"]}, {"language": [{"text": "French"}]}],
)
def test_a_slot_may_be_named_like_a_remark(answer):
    reference = [{"text": "say it in French", "label": [[10, 16, "language"]]}]
    assert slotgauge.score(reference, [json.dumps(answer)]).f1 == 100


@pytest.mark.parametrize("offsets", [(0, 0), (3, 4)])
def test_a_span_that_holds_no_word_is_false(offsets):
    reference = [{"text": "fly to Oslo", "label": [[7, 11, "city"]]}]
    output = [{"text": "fly to Oslo", "label": [[7, 11, "city"], [*offsets, "city"]]}]
    scores = slotgauge.score(reference, output)
    assert (scores.correct, scores.predicted) == (1, 2)
