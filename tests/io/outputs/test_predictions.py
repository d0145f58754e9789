"""A prediction is read from the right field or refused."""

import json
import re
import shlex

import pytest

import slotgauge
from slotgauge import SlotgaugeError
from support import called

WORDS = [["fly", "to", "New", "York"], ["from", "Oslo", "please"]]
GOLD = [["O", "O", "B-city", "I-city"], ["O", "B-city", "O"]]
# One span of the two is right, and nothing else is predicted.
MINE, F1 = [["O", "O", "B-city", "I-city"], ["O", "O", "O"]], pytest.approx(200 / 3)
TEXTS = [" ".join(words) for words in WORDS]
GOLD_SPANS, MY_SPANS = [[[7, 15, "city"]], [[5, 9, "city"]]], [[[7, 15, "city"]], []]
LABELS = ("--labels", "O,B-city,I-city")


def each(change, rows):
    return [[change(cell) for cell in row] for row in rows]


NUMBERS = each(["O", "B-city", "I-city"].index, MINE)
POS = [["VB", "TO", "NNP", "NNP"], ["IN", "NNP", "UH"]]
INDEX = [[1, 2, 3, 4], [1, 2, 3]]
SURE = each(lambda tag: 0.93, MINE)


def columns(*fields, header=None, between=" ", comment=""):
    blocks = [
        comment + "".join(between.join(map(str, row)) + "\n" for row in zip(*cells, strict=True))
        for cells in zip(*fields, strict=True)
    ]
    return (f"{header}\n" if header else "") + "\n".join(blocks)


def table(**fields):
    return columns(*fields.values(), header=",".join(fields), between=",")


def rows(**fields):
    return [dict(zip(fields, values, strict=True)) for values in zip(*fields.values(), strict=True)]


def records(**fields):
    return "".join(json.dumps(row) + "\n" for row in rows(**fields))


def entities(spans):
    return each(lambda span: dict(zip(("start", "end", "entity"), span, strict=True)), spans)


def regions(spans):
    values = each(lambda s: {"value": {"start": s[0], "end": s[1], "labels": [s[2]]}}, spans)
    return [[{"result": result}] for result in values]


def rasa_json(**fields):
    examples = rows(text=TEXTS, entities=entities(GOLD_SPANS), **fields)
    return json.dumps({"rasa_nlu_data": {"common_examples": examples}})


def m2m(key):
    new_york = {"start": 2, "exclusive_end": 4, "slot": "city"}
    oslo = {"start": 1, "exclusive_end": 2, "slot": "city"}
    turns = rows(tokens=WORDS, slots=[[new_york], [oslo]], **{key: [[new_york], []]})
    state = [{"slot": "city", "value": "Oslo"}]
    return json.dumps({"turns": [{"user_utterance": t, "dialogue_state": state} for t in turns]})


def slurp(key):
    new_york, oslo = {"span": [2, 3], "type": "city"}, {"span": [1], "type": "city"}
    tokens = each(lambda word: {"surface": word, "pos": "X"}, WORDS)
    return records(tokens=tokens, entities=[[new_york], [oslo]], **{key: [[new_york], []]})


def massive(key):
    gold = ["fly to [city : New York]", "from [city : Oslo] please"]
    return records(utt=TEXTS, annot_utt=gold, **{key: [gold[0], TEXTS[1]]})


def strings(tags):
    return [" ".join(row) for row in tags]


READ = {
    "two columns": columns(WORDS, MINE),
    "conlleval": columns(WORDS, POS, GOLD, MINE),
    "parts of speech": columns(INDEX, WORDS, POS, MINE),
    "word last": columns(GOLD, MINE, WORDS),
    "bare names": columns(WORDS, GOLD, each(lambda tag: tag[2:] or tag, MINE)),
    "confidence": columns(WORDS, GOLD, MINE, SURE),
    "CRF++": columns(WORDS, GOLD, each("{}/0.75".format, MINE), comment="# 0.5\n"),
    "named column": table(word=WORDS, prediction=MINE, label=GOLD, pred_score=SURE),
    "named key": records(tokens=WORDS, ner_tags=GOLD, pos_tags=INDEX, pred_tags=MINE),
    "beside numbered gold": records(tokens=WORDS, labels=NUMBERS, predictions=MINE),
    "the only key": records(tokens=WORDS, bert=MINE),
    "beside a copy of the reference": records(tokens=WORDS, tags=MINE, human=GOLD),
    "a string": records(tokens=WORDS, tags=GOLD, prediction=strings(MINE)),
    "a string and a text": records(text=TEXTS, prediction=strings(MINE)),
    "spans": records(text=TEXTS, label=GOLD_SPANS, prediction=MY_SPANS),
    "spans beside tags": records(text=TEXTS, tokens=WORDS, tags=GOLD, pred=MY_SPANS),
    "nested": records(text=TEXTS, label=GOLD_SPANS, output=rows(entities=entities(MY_SPANS))),
    "values": records(text=TEXTS, entities=[[{"entity": "city", "value": "new york"}], []]),
    "values by slot": records(text=TEXTS, slots=[{"city": "New York"}, {"city": None}]),
    "no answer": records(text=TEXTS, prediction=[MY_SPANS[0], None]),
    "Rasa's parser": records(
        text=TEXTS,
        intent=[{"name": "fly", "confidence": 0.9}] * 2,
        entities=entities(MY_SPANS),
        text_tokens=[[[0, 3]], [[0, 4]]],
        intent_ranking=[[{"name": "fly"}]] * 2,
    ),
    "Rasa's JSON": rasa_json(predicted_entities=entities(MY_SPANS)),
    "Label Studio": json.dumps(
        rows(data=rows(text=TEXTS), annotations=regions(GOLD_SPANS), predictions=regions(MY_SPANS))
    ),
    "M2M": m2m("predicted_slots"),
    "SLURP": slurp("pred_entities"),
    "MASSIVE": massive("pred_annot_utt"),
    "a name that suggests something else": records(tokens=WORDS, label=GOLD, pred_chunk=MINE),
    "two forms of one prediction": records(
        text=TEXTS, tokens=WORDS, pred=MINE, pred_spans=MY_SPANS
    ),
    "a numbered feature": columns(WORDS, each(len, WORDS), GOLD, MINE),
    "whether each is right": table(
        word=WORDS, gold=GOLD, pred=MINE, correct=each(lambda t: 1, MINE)
    ),
    "values and a confidence": records(
        text=TEXTS, output=[{"city": "New York", "confidence": 1}, {}]
    ),
    "a pipeline's pieces": records(
        text=TEXTS,
        entities=entities([[[7, 10, "B-city"], [11, 13, "I-city"], [13, 15, "I-city"]], []]),
    ),
    "spans by column": records(
        text=TEXTS,
        entities=[
            {"start": [7], "end": [15], "label": ["city"]},
            {"start": [], "end": [], "label": []},
        ],
    ),
    "nested tags": records(text=TEXTS, prediction=rows(tags=MINE)),
    "another order": records(tokens=WORDS[::-1], tags=MINE[::-1]),
    "other words": columns(
        [["flyto", "N", "ew", "York"], ["from", "Os", "lo", "please"]],
        [["O", "B-city", "I-city", "I-city"], ["O"] * 4],
    ),
    "other sentences": columns([WORDS[0] + WORDS[1]], [MINE[0] + MINE[1]]),
}
# The content, and the field that the refusal must name.
ASKED = {
    "reference last": (columns(WORDS, MINE, GOLD), "column 2"),
    "numbers": (columns(WORDS, GOLD, NUMBERS), "column 3"),
    "numbers first": (columns(INDEX, WORDS, NUMBERS, GOLD), "column 3"),
    "LABEL_n": (columns(WORDS, GOLD, each("LABEL_{}".format, NUMBERS)), "column 3"),
    "unnamed column": (table(word=WORDS, tag=GOLD, bert=MINE), "'bert'"),
    "numbered column": (table(word=WORDS, bert=NUMBERS, tag=GOLD), "'bert'"),
    "two named columns": (table(word=WORDS, pred_a=GOLD, pred_b=MINE), "'pred_b'"),
    "unnamed key": (records(tokens=WORDS, tags=GOLD, **{"my model": MINE}), "'my model'"),
    "unnamed numbers": (records(tokens=WORDS, tags=GOLD, argmax=NUMBERS), "'argmax'"),
    "unnamed string": (records(tokens=WORDS, tags=GOLD, bert=strings(MINE)), "'bert'"),
    "two usual keys": (records(text=TEXTS, label=GOLD_SPANS, entities=MY_SPANS), "'entities'"),
    "unnamed spans": (records(text=TEXTS, label=GOLD_SPANS, gpt=MY_SPANS), "'gpt'"),
    "unnamed values": (
        records(text=TEXTS, label=GOLD_SPANS, gpt=[{"city": "New York"}, {}]),
        "'gpt'",
    ),
    "Rasa's JSON": (rasa_json(diet=entities(MY_SPANS)), "'diet'"),
    "reference named output": (records(tokens=WORDS, output=GOLD, labels=MINE), "'labels'"),
    "tags under any name": (records(tokens=WORDS, tags=GOLD, max_prob=MINE), "'max_prob'"),
    "M2M": (m2m("tagger"), "'tagger'"),
    "SLURP": (slurp("tagger"), "'tagger'"),
    "MASSIVE": (massive("tagger"), "'tagger'"),
    "JSON-MIN": (
        json.dumps(
            rows(
                text=TEXTS,
                ner=[[r["value"] for r in one[0]["result"]] for one in regions(GOLD_SPANS)],
                mine=[[r["value"] for r in one[0]["result"]] for one in regions(MY_SPANS)],
            )
        ),
        "'mine'",
    ),
}
UNREADABLE = {
    "unknown tag": (
        columns(WORDS, GOLD, each(lambda t: t.replace("O", "<unk>"), MINE)),
        "column 3",
    ),
    "other names": (columns(WORDS, GOLD, each(lambda t: "none", MINE)), "column 3"),
    "nothing predicted": (records(text=TEXTS, label=GOLD_SPANS, prediction=[None] * 2), "'predic"),
    "nothing, as dashes": (columns(WORDS, GOLD, each(lambda tag: "-", MINE)), "column 3"),
    "nothing, as zeros": (columns(WORDS, each(lambda tag: 0, MINE), GOLD), "column 2"),
    "a value under its slot": (
        records(text=TEXTS, label=GOLD_SPANS, town=["New York", ""]),
        "'town'",
    ),
    "a comment": (columns(WORDS, GOLD, comment="# predicted = x\n"), "# predicted"),
    "joined tags": (columns(WORDS, each(lambda tag: f"{tag}/O", GOLD)), "several tags"),
    "prose": (records(text=TEXTS, label=GOLD_SPANS, response=["New York", "none"]), "'response'"),
    "in metadata": (records(text=TEXTS, label=GOLD_SPANS, meta=rows(pred=MY_SPANS)), "'meta'"),
    "in a span": (
        records(text=TEXTS, entities=each(lambda e: e | {"pred": "x"}, entities(GOLD_SPANS))),
        "'pred'",
    ),
    "YAML": (
        "nlu:\n- intent: a\n  examples:\n  - text: fly to [New York](city)\n"
        "    metadata: {predicted: []}\n  - text: from [Oslo](city) please\n",
        "'predicted'",
    ),
}


@pytest.fixture
def score(file):
    reference = file(columns(WORDS, GOLD), "reference.conll")
    return lambda path, *more: json.loads(called("score", reference, path, "--json", *more))["f1"]


@pytest.mark.parametrize("shape", READ)
def test_the_prediction_is_read(file, score, shape):
    assert score(file(READ[shape])) == F1


@pytest.mark.parametrize("shape", ASKED)
def test_another_field_that_could_be_it_is_named_and_the_advice_is_right(file, score, shape):
    content, field = ASKED[shape]
    with pytest.raises(SlotgaugeError, match=f"corpus.txt:1: .*{field} could be the pred") as error:
        score(file(content))
    [advice] = re.findall(r"--prediction-\w+ (?:'.+?'|[\w,]+)", str(error.value))
    labels = LABELS if "--labels" in str(error.value) else ()
    assert score(file(content), *shlex.split(advice), *labels) == F1


@pytest.mark.parametrize("shape", UNREADABLE)
def test_a_field_that_cannot_be_read_is_not_passed_over(file, score, shape):
    content, field = UNREADABLE[shape]
    with pytest.raises(SlotgaugeError, match=field):
        score(file(content))


def test_two_systems_in_one_file_are_both_offered(file, score):
    with pytest.raises(SlotgaugeError, match=r"columns 1,3\..*columns 1,4\."):
        score(file(columns(WORDS, GOLD, MINE, each(lambda tag: "O", MINE))))


def test_an_option_for_columns_does_not_vouch_for_json(file, score):
    with pytest.raises(SlotgaugeError, match="'gpt' could be"):
        score(file(ASKED["unnamed spans"][0]), "--prediction-columns", "1,2")


@pytest.mark.parametrize("content", [READ["two columns"], READ["spans"], READ["Rasa's JSON"]])
def test_a_key_that_is_not_there_is_refused(file, score, content):
    with pytest.raises(SlotgaugeError, match="'typo'"):
        score(file(content), "--prediction-key", "typo")


@pytest.mark.parametrize(
    "content",
    [
        columns(WORDS, POS, each(lambda tag: "B-NP", POS), GOLD),
        columns(INDEX, WORDS, [["fly"] * 4, ["ask"] * 3], GOLD),
        columns(WORDS, GOLD, GOLD),
        table(sentence_id=[[1] * 4, [2] * 3], word=WORDS, pos=POS, tag=GOLD),
        records(id=[1, 2], tokens=WORDS, pos_tags=INDEX, ner_tags=GOLD, source=["web"] * 2),
        records(text=TEXTS, entities=entities(GOLD_SPANS), relations=[[], []], Comments=[[], []]),
        json.dumps(
            rows(data=rows(text=TEXTS), annotations=regions(GOLD_SPANS), predictions=[[]] * 2)
        ),
    ],
)
def test_a_file_with_one_set_of_labels_may_be_perfect(file, score, content):
    assert score(file(content)) == 100


def test_a_named_column_that_a_system_left_empty(file, score):
    with pytest.raises(SlotgaugeError, match=r"repeats the reference, and .*mine"):
        score(file(table(word=WORDS, gold=GOLD, mine=each(lambda tag: "", GOLD))))


def test_a_chunkers_output(file):
    both = file("to B-PP B-PP\nOslo B-NP B-NP\nnow B-WHNP O\n", "both")
    reference = file("to B-PP\nOslo B-NP\nnow B-WHNP\n")
    for files in ([reference, both], [both]):
        assert json.loads(called("score", *files, "--json"))["f1"] == 80


def test_a_systems_tags_beside_seq_in(file, score):
    folder = file("\n".join(TEXTS), "out/seq.in").parent
    file("\n".join(strings(GOLD)), "out/seq.out")
    mine = file("\n".join(strings(MINE)), "out/bert.txt")
    with pytest.raises(SlotgaugeError, match=r"give --prediction-key bert\.txt"):
        score(folder)
    assert score(mine) == score(folder, "--prediction-key", "bert.txt") == F1
    mine.rename(folder / "seq.pred")
    assert score(folder) == json.loads(called("score", folder, "--json"))["f1"] == F1


def test_a_folder_whose_test_file_is_the_reference(file, score):
    folder = file(columns(WORDS, GOLD), "out/test.conll").parent
    file(columns(WORDS, MINE), "out/bert.conll")
    with pytest.raises(SlotgaugeError, match=r"'bert\.conll' could be the prediction"):
        score(folder)


@pytest.mark.parametrize(
    "shape", ["conlleval", "CRF++", "named column", "named key", "spans", "Label Studio", "M2M"]
)
def test_one_file_with_both(file, shape):
    found = json.loads(called("score", file(READ[shape]), "--json"))
    assert (found["precision"], found["recall"]) == (100, 50)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (READ["two columns"], "one set of labels"),
        (
            columns(WORDS, POS, [["B-VP", "O", "B-NP", "I-NP"], ["O"] * 3], GOLD),
            "one set of labels",
        ),
        (records(tokens=WORDS, tags=GOLD, bert=MINE), "which of 'tags' and 'bert'"),
        (columns(WORDS, GOLD, NUMBERS), "which of column 2 and column 3"),
        (columns(WORDS, GOLD, MINE, each(lambda tag: "O", MINE)), "Give --columns 1,N"),
    ],
)
def test_one_file_that_does_not_say_which_is_which(file, content, cause):
    with pytest.raises(SlotgaugeError, match=cause):
        called("score", file(content))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (columns(WORDS * 2, MINE * 2), "txt:10: the reference does not have 'fly to New York', or"),
        (
            columns([["fly", "to", "Port", "Said"], ["call", "Mira", "now"]], MINE),
            "txt:3: word 3 of utterance 1 is 'Port'",
        ),
    ],
)
def test_a_file_about_another_text_is_refused(file, score, content, cause):
    with pytest.raises(SlotgaugeError, match=cause):
        score(file(content))


def test_the_hint_for_a_corpus_with_two_tag_columns_finds_its_words(file):
    path = file(columns(INDEX, each(lambda word: word.replace("to", "Form"), WORDS), GOLD, MINE))
    with pytest.raises(SlotgaugeError, match="--columns 2,3 "):
        slotgauge.read_corpus(path)
    assert (
        str(slotgauge.read_corpus(path, columns="2,3").utterances[0]) == "fly Form [New York](city)"
    )
