"""Corpora that give values with no offsets, in records and in conversations."""

import ast
import json
from collections import Counter
from dataclasses import replace

import pytest

from slotgauge import Corpus, SlotgaugeError, read_corpus
from slotgauge._io.decoding.values import ABSENT, AT_EVERY_PLACE, AT_FIRST_PLACE, TOO_OFTEN
from slotgauge._io.formats.answered.instructions import without_instructions
from slotgauge._io.writing.rewriting import rewrites
from slotgauge._results import stored_corpus
from support import ROOT, called

CITIES = {"fly to New York": ["New York"], "from Oslo to Rome.": ["Oslo", "Rome"], "hello": []}
EXPECTED = ["fly to [New York](city)", "from [Oslo](city) to [Rome](city) .", "hello"]
INSTRUCTION = "List the entities as JSON."


def lines(records):
    return "".join(json.dumps(record) + "\n" for record in records)


def shown(corpus):
    return [str(utterance) for utterance in corpus.utterances]


def kinds(corpus):
    return [repair.kind for repair in corpus.repairs]


def as_json(values):
    return json.dumps({"city": values})


def chat(*texts, key="messages"):
    roles = ["user", "assistant"] * len(texts)
    turns = [{"role": role, "content": text} for role, text in zip(roles, texts, strict=False)]
    return {key: [{"role": "system", "content": INSTRUCTION}, *turns]}


def share_gpt(*texts):
    speakers = ["human", "gpt"] * len(texts)
    turns = [{"from": who, "value": text} for who, text in zip(speakers, texts, strict=False)]
    return {"conversations": turns}


def question(slot):
    return f"What describes {slot} in the text?"


LAYOUTS = {
    "objects": lambda t, v: {"text": t, "entities": [{"text": x, "type": "city"} for x in v]},
    "pairs": lambda t, v: {"sentence": t, "entities": [[x, "city"] for x in v]},
    "pairs, slot first": lambda t, v: {"text": t, "spans": [["city", x] for x in v]},
    "by slot": lambda t, v: {"utterance": t, "slots": {"city": v}},
    "by value": lambda t, v: {"text": t, "labels": dict.fromkeys(v, "city")},
    "Python in a string": lambda t, v: {"text": t, "label": str(dict.fromkeys(v, "city"))},
    "words": lambda t, v: {
        "tokens": t.replace(".", " .").split(),
        "entities": [{"name": x, "type": "city"} for x in v],
    },
    "GLiNER's synthetic": lambda t, v: {
        "text": t,
        "entities": [{"entity": x, "types": ["city"]} for x in v],
    },
    "GLiNER2": lambda t, v: {"input": t, "output": {"entities": {"city": v}}},
    "NuNER": lambda t, v: {"input": t, "output": str([f"{x} <> city <> a place" for x in v])},
    "Alpaca": lambda t, v: {"instruction": INSTRUCTION, "input": t, "output": as_json(v)},
    "Alpaca with no input": lambda t, v: {
        "instruction": f"{INSTRUCTION} {t}",
        "input": "",
        "output": as_json(v),
    },
    "completions": lambda t, v: {"prompt": f"{t}\n\n###\n\n", "completion": f" {as_json(v)}"},
    "wrong offsets": lambda t, v: {
        "input": t,
        "output": json.dumps([{"text": x, "label": "city", "start": 1, "end": 3} for x in v]),
    },
    "OpenAI": lambda t, v: chat(f'Tag this: "{t}"\nAnswer in JSON.', f"```json\n{as_json(v)}\n```"),
    "worked example": lambda t, v: chat("to Lima", as_json(["Lima"]), t, as_json(v)),
    "markup": lambda t, v: chat(
        t,
        t.replace("New York", "<city>New York</city>")
        .replace("Oslo", "<city>Oslo</city>")
        .replace("Rome", "<city>Rome</city>"),
    ),
    "ShareGPT": lambda t, v: share_gpt(f"{INSTRUCTION}\n{t}", as_json(v)),
    "UniversalNER": lambda t, v: share_gpt(
        f"Text: {t}",
        "I've read this text.",
        question("person"),
        "[]",
        question("city"),
        json.dumps(v),
    ),
    "a log": lambda t, v: {
        "request": chat(t),
        "response": {"choices": [{"message": {"content": as_json(v)}}]},
    },
    "Gemini": lambda t, v: {
        "systemInstruction": {"parts": [{"text": INSTRUCTION}]},
        "contents": [
            {"role": "user", "parts": [{"text": t}]},
            {"role": "model", "parts": [{"text": as_json(v)}]},
        ],
    },
}


def records_in(layout):
    return [LAYOUTS[layout](text, values) for text, values in CITIES.items()]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_gives_the_same_corpus(file, layout):
    corpus = read_corpus(file(lines(records_in(layout))))
    assert shown(corpus) == EXPECTED
    assert "labels that were not used" not in kinds(corpus)


def test_a_table_of_values(file):
    rows = [f'{text},"{dict.fromkeys(values, "city")}"\n' for text, values in CITIES.items()]
    assert shown(read_corpus(file("text,entities\n" + "".join(rows), "a.csv"))) == EXPECTED


def test_keys_take_paths(file):
    records = [{"row": {"said": t}, "runs": [{"out": as_json(v)}]} for t, v in CITIES.items()]
    corpus = read_corpus(file(lines(records)), keys="text=row.said,labels=runs[0].out")
    assert (shown(corpus), kinds(corpus)) == (EXPECTED, [])


ARGUMENTS = {"to": "Oslo", "seats": 2, "date": "2030-01-02"}
CALLS = {
    "OpenAI": lambda prompt: {
        "role": "assistant",
        "tool_calls": [
            {"type": "function", "function": {"name": "fly", "arguments": json.dumps(ARGUMENTS)}}
        ],
    },
    "Anthropic": lambda prompt: {
        "role": "assistant",
        "content": [
            {"type": "text", "text": "I will book it."},
            {"type": "tool_use", "id": "t1", "name": "fly", "input": ARGUMENTS},
        ],
    },
}


@pytest.mark.parametrize("interface", CALLS)
def test_a_call_is_an_intent_with_slots_and_prose_is_neither(file, interface):
    prompt = "2 seats to Oslo tomorrow at 2:30"
    calling = {"messages": [{"role": "user", "content": prompt}, CALLS[interface](prompt)]}
    others = [chat("hello", "Hello! How can I help?"), chat("thanks", "You are welcome.")]
    corpus = read_corpus(file(lines([calling, *others])))
    assert shown(corpus) == ["[2](seats) seats to [Oslo](to) tomorrow at 2 : 30", "hello", "thanks"]
    assert [u.intent for u in corpus.utterances] == ["fly", None, None]
    assert kinds(corpus) == [ABSENT]
    assert ("date", "2030-01-02") in corpus.utterances[0].values


def test_the_turns_of_a_conversation_are_a_group(file):
    records = [chat(f"to {a}", as_json([a]), f"or {b}", as_json([b])) for a, b in ("AB", "CD")]
    groups = [u.group for u in read_corpus(file(lines(records))).utterances]
    assert groups[0] == groups[1] != groups[2] == groups[3]


def test_questions_about_one_text_are_joined(file):
    asked = [("city", '["Oslo"]'), ("person", '["Ann"]')]
    records = [share_gpt("Text: Ann in Oslo", "Read.", question(s), reply) for s, reply in asked]
    assert shown(read_corpus(file(lines(records)))) == ["[Ann](person) in [Oslo](city)"]


@pytest.mark.parametrize(
    ("text", "values", "expected", "repairs"),
    [
        ("York or New York", ["York", "New York"], "[York](x) or [New York](x)", []),
        ("New York Zoo", ["York", "New York Zoo"], "[New [York](x) Zoo](x)", []),
        ("Ulm to Ulm", ["Ulm"], "[Ulm](x) to [Ulm](x)", [AT_EVERY_PLACE]),
        ("Ulm to Ulm", ["Ulm", "Ulm"], "[Ulm](x) to [Ulm](x)", []),
        ("to Ulm", ["Ulm", "Ulm"], "to [Ulm](x)", [TOO_OFTEN]),
        ("us in the US", ["US"], "us in the [US](x)", []),
        ("to OSLO", ["Oslo"], "to [OSLO](x)", []),
        ("the Romans", ["Roman"], "the Romans", [ABSENT]),
        ("Ann ’s Café", ["Ann's Cafe\u0301"], "[Ann ’ s Café](x)", []),
        ("去北京", ["北京"], "去 [北 京](x)", []),
        ("서울에서 와", ["서울"], "[서울](x) 에서 와", ["span that cuts a word"]),
    ],
)
def test_where_a_value_is_placed(file, text, values, expected, repairs):
    record = {"text": text, "entities": [{"text": value, "label": "x"} for value in values]}
    corpus = read_corpus(file(lines([record])))
    assert (shown(corpus), kinds(corpus)) == ([expected], repairs)
    assert len(corpus.utterances[0].values) == len(values)


def test_a_file_that_lists_each_mention_means_one_by_one(file):
    counts = [2, 2, 1]
    records = [{"text": "Ulm to Ulm", "entities": [["Ulm", "x"]] * count} for count in counts]
    corpus = read_corpus(file(lines(records)))
    assert (shown(corpus)[2], kinds(corpus)) == ("[Ulm](x) to Ulm", [AT_FIRST_PLACE])


def test_values_stay_with_their_sentences_and_are_stored(file, tmp_path):
    text = "It " + "really " * 150 + "rained. We left Oslo."
    record = {"text": text, "slots": {"city": ["Oslo", "Rome"]}}
    stored_corpus.save(read_corpus(file(lines([record]))), tmp_path / "corpus.json")
    first, *_, last = stored_corpus.load(tmp_path / "corpus.json").utterances
    assert (first.values, last.values) == ((("city", "Rome"),), (("city", "Oslo"),))


@pytest.mark.parametrize(
    ("frame", "texts"),
    [
        ("{}", ["play the song Help", "play the song Yesterday"]),
        ("{}", ["wake me at 10:15.", "wake me at 10:45."]),
        ("{}", ['he said "no"', 'he said "yes"']),
        ("Find every name in this sentence. {}", ["Ann left.", "Ann came."]),
        ("Text: {}\nEntities:", ["Ann left.", "Bo came."]),
        ("<text>{}</text> Use JSON.", ["Ann left.", "Bo came."]),
        ("请抽取实体：{}", ["去北京", "去上海"]),
        ("Text: Al ran\nAnswer: Al\n\nText: {}\nAnswer:", ["Ann left", "Bo came"]),
        ("Tag this:\n```\n{}\n```", ["Ann left", "Bo came"]),
    ],
)
def test_only_the_instruction_is_taken_away(frame, texts):
    assert without_instructions([frame.format(text) for text in texts]) == texts


def test_a_file_may_take_turns_among_instructions():
    texts = ["Ann left", "Bo came", "Cy sat", "Di ran"]
    frames = ["Find the names: {}", "Who is named here?\n{}"] * 2
    assert without_instructions(list(map(str.format, frames, texts))) == texts


def test_an_unreadable_answer_is_left_out_and_a_file_of_them_is_refused(file):
    good, bad = chat("to Oslo", as_json(["Oslo"])), chat("to Rome", '{"city": ["Ro')
    corpus = read_corpus(file(lines([good, bad, good])))
    assert (len(corpus.utterances), corpus.repairs[0].line) == (2, 2)
    with pytest.raises(SlotgaugeError, match="2 of 3 answers cannot be read"):
        read_corpus(file(lines([good, bad, bad])))


def test_two_fields_of_values_are_refused_and_the_remedy_works(file):
    path = file(lines([{"text": "to Oslo", "entities": [["Oslo", "a"]], "spans": [["Oslo", "b"]]}]))
    with pytest.raises(SlotgaugeError, match=r"both hold labels.*--keys labels=entities"):
        read_corpus(path)
    assert shown(read_corpus(path, keys="labels=entities")) == ["to [Oslo](a)"]


def test_values_of_another_text_are_refused_and_the_remedy_works(file):
    record = {"text": "A title", "body": "to Oslo", "entities": [{"text": "Oslo", "label": "x"}]}
    path = file(lines([record] * 5))
    with pytest.raises(SlotgaugeError, match="5 of 5 values are not in their text"):
        read_corpus(path)
    assert shown(read_corpus(path, keys="text=body"))[0] == "to [Oslo](x)"


@pytest.mark.parametrize("layout", ["pairs", "Alpaca", "OpenAI", "UniversalNER"])
def test_split_copies_the_records_and_convert_writes_their_spans(file, tmp_path, layout):
    records = [LAYOUTS[layout](f"w{n} x{n} y{n} to C{n}", [f"C{n}"]) for n in range(30)]
    path = file(lines(records), "all.jsonl")
    called("split", path, "--out", tmp_path / "splits")
    written = [line for part in (tmp_path / "splits").glob("*.jsonl") for line in part.open()]
    assert sorted(written) == sorted(lines(records).splitlines(keepends=True))
    called("convert", path, tmp_path / "out.conll")
    assert shown(read_corpus(tmp_path / "out.conll")) == shown(read_corpus(path))


@pytest.mark.slow
@pytest.mark.parametrize(("key", "count"), [("label", 1023), ("self_annotate.prediction", 1194)])
def test_wikigold_as_people_and_a_model_labelled_it(key, count):
    path = next((ROOT.parent / "shared/outputs/llm-labelled-wikigold").glob("*.json"), None)
    if path is None:
        pytest.skip("../shared is not there")
    given = [
        ast.literal_eval(row["label"] if key == "label" else row["self_annotate"]["prediction"])
        for row in json.loads(path.read_text())
    ]
    corpus = read_corpus(path, keys=f"labels={key}")
    values = Counter(value for utterance in corpus.utterances for value in utterance.values)
    assert values == Counter((slot, text) for one in given for text, slot in one.items())
    assert values.total() == count


def test_a_bots_reply_beside_an_intent_is_no_answer(file):
    record = {"text": "hi there", "intent": "greet", "response": "Hello: hi there"}
    assert shown(read_corpus(file(lines([record])))) == ["hi there"]


def test_a_canonical_value_is_kept(file):
    entity = {"entity": "card", "text": "credit", "value": "credit card"}
    [utterance] = read_corpus(file(lines([{"text": "by credit", "entities": [entity]}]))).utterances
    assert [span.value for span in utterance.spans] == ["credit card"]


def test_a_row_for_each_value_is_placed_as_any_other(file):
    corpus = read_corpus(file("text,value,label\na to a,a,x\n", "a.csv"))
    assert (shown(corpus), kinds(corpus)) == (["[a](x) to [a](x)"], [AT_EVERY_PLACE])


@pytest.mark.parametrize("layout", ["objects", "Alpaca", "OpenAI"])
def test_corrections_are_not_written_into_values(file, layout):
    path = file(lines(records_in(layout)))
    corpus = read_corpus(path)
    corrected = Corpus(tuple(replace(u, spans=()) for u in corpus.utterances))
    with pytest.raises(SlotgaugeError, match="cannot be written back"):
        rewrites({"path": str(path)}, corpus, corrected)
