"""Whole projects, several files, and labels that were not used."""

import json
import re

import pyarrow as pa
import pytest

from samples import lines
from slotgauge import SlotgaugeError, read_corpus
from support import ROOT, said

TAGS = "to O\nOslo B-city\n"


def rasa(intent, example="to [Oslo](city)"):
    return f"nlu:\n- intent: {intent}\n  examples: |\n    - {example}\n"


@pytest.fixture
def folder(file, tmp_path):
    def make(*names, content=TAGS):
        for name in names:
            file(content, name)
        return tmp_path

    return make


def splits(path):
    return [utterance.split for utterance in read_corpus(path).utterances]


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (
            ["README.md", "data/train-0-of-2.txt", "data/train-1-of-2.txt", "data/test-0-of-1.txt"],
            "train train test",
        ),
        (["train/a.txt", "train/b.txt", "valid/c.txt", "LICENSE"], "train train dev"),
        (["fold0.txt", "fold1.txt"], "None None"),
        (["corpus/train.txt", "corpus/test.txt"], "train test"),
    ],
)
def test_a_folders_splits(folder, names, expected):
    assert " ".join(map(str, splits(folder(*names)))) == expected


@pytest.mark.parametrize(
    ("names", "cause"),
    [
        (["train-0-of-3.txt", "test-0-of-1.txt"], "train has 1 of its 3 shards"),
        (["test_a-0-of-1.txt", "test_b-0-of-1.txt"], "could each be the test split"),
        (["train-0-of-1.txt", "test-0-of-1.txt", "eval-0-of-1.txt"], "which split is eval"),
        (["en/train.txt", "fr/train.txt"], "the folders en, fr"),
        (["a.txt", "a.jsonl"], "several kinds"),
    ],
)
def test_a_folder_that_leaves_a_doubt_is_refused(folder, names, cause):
    with pytest.raises(SlotgaugeError, match=cause):
        read_corpus(folder(*names))


def test_data_that_a_folder_does_not_use_is_reported(folder):
    corpus = read_corpus(folder("train.txt", "test.txt", "extra.txt", "old/more.txt", "plot.png"))
    assert [(repair.kind, repair.detail) for repair in corpus.repairs] == [
        ("file that was not read", "extra.txt"),
        ("file that was not read", "old/more.txt"),
    ]


def test_several_files(folder):
    root = folder("a.txt", "b.txt", "train.txt", "test.txt")
    assert splits([root / "a.txt", root / "b.txt"]) == [None, None]
    assert splits([root / "test.txt", root / "train.txt"]) == ["train", "test"]
    with pytest.raises(SlotgaugeError, match="given twice"):
        read_corpus([root / "a.txt", root / "a.txt"])


def test_a_rasa_project(file, tmp_path):
    file(rasa("train_booking"), "data/train_booking.yml")
    file(rasa("faq/hours", 'to [Ur]{"entity": "town", "role": "to"}'), "data/nlu/faq.yml")
    file("## intent:gret\n- hi [Al](name)\n", "data/old.md")
    file("stories:\n- story: a\n  steps:\n  - intent: faq\n", "data/stories.yml")
    file(
        "intents:\n- faq\n- greet\n- train_booking: {use_entities: []}\nentities: [city, town]\n",
        "domain.yml",
    )
    file("language: en\n", "config.yml")
    for path in (tmp_path, tmp_path / "data"):
        corpus = read_corpus(path)
        assert ([u.split for u in corpus.utterances], corpus.repairs) == ([None] * 3, ())
        intent, entity, unused = corpus.warnings
        assert intent.endswith(
            "old.md:2: the intent 'gret' is not in domain.yml. Did you mean 'greet'?"
        )
        assert "the entity 'name' is not in" in entity
        assert unused.endswith("domain.yml:3: the intent 'greet' has no example in training.")


def test_what_rasa_data_split_writes(folder):
    folder("nlg_test_data.yml", "nlg_training_data.yml", content="responses: {}\n")
    root = folder("training_data.yml", "test_data.yml", content=rasa("fly"))
    assert splits(root) == ["train", "test"]
    with pytest.raises(SlotgaugeError, match=r"which split is nlu\.yml"):
        read_corpus(folder("nlu.yml", content=rasa("fly")))


def test_save_to_disk(file, tmp_path):
    label = {"names": ["O", "B-city"], "_type": "ClassLabel"}
    table = pa.table({"tokens": [["to", "Oslo"]], "ner_tags": [[0, 1]]})
    for split in ("train", "validation"):
        info = file(
            json.dumps({"features": {"ner_tags": {"feature": label}}}), f"{split}/dataset_info.json"
        )
        with pa.ipc.new_stream(info.with_name("data-00000-of-00001.arrow"), table.schema) as stream:
            stream.write(table)
    assert list(read_corpus(tmp_path).utterances) == [
        said("to [Oslo](city)", split=s) for s in ("train", "dev")
    ]


def test_brat(file, tmp_path):
    file("hi\r\nfrom Port Elna 😀 to Ur", "a.txt")
    file(
        "T1\tcity 9 18\tPort Elna\nT2\tcity 24 26\tUr\nR1\tTo Arg1:T1 Arg2:T2\n#1\tNote T1\tx\n",
        "a.ann",
    )
    file("left and right arm", "b.txt")
    file("T1\tpart 0 4;15 18\tleft arm\n", "b.ann")
    file("[entities]\ncity\n", "annotation.conf")
    corpus = read_corpus(tmp_path)
    assert list(map(str, corpus.utterances)) == [
        "hi from [Port Elna](city) 😀 to [Ur](city)",
        "[left](part#1) and right [arm](part#1)",
    ]
    assert [(r.kind, r.line) for r in corpus.repairs] == [("relation, left out", 3)]
    assert len({utterance.group for utterance in corpus.utterances}) == 2
    with pytest.raises(SlotgaugeError, match=r"b\.ann:2: characters 0 to 4 .* 'right'"):
        read_corpus(file("\nT1\tpart 0 4\tright\n", "b.ann"))


def test_a_docbin_that_spacy_wrote():
    """spaCy 3.8 made it. `agent` and `GPE` are among its symbols, and the rest are hashed."""
    path = ROOT / "tests/sample.spacy"
    with pytest.raises(
        SlotgaugeError, match=r"--keys labels=ents, or all, as in .*labels=ents\+sc"
    ):
        read_corpus(path)
    first = said("Ask the agent in [Köln](GPE) about a case on [monday](my day)", "ask")
    corpus = read_corpus(path, keys="labels=ents+sc")
    assert corpus.utterances == (first, said("[[New](x) York](city)"))
    assert [(r.kind, r.line) for r in corpus.repairs] == [("task with no annotation, left out", 3)]
    corpus = read_corpus(path, keys="labels=ents")
    assert corpus.utterances == (first, said("[New York](city)"))
    assert ("labels that were not used", "'sc'") in [(r.kind, r.detail) for r in corpus.repairs]


def test_intents_alone(file):
    expected = [said("hi there , you", "greet"), said("bye", "a#b")]
    table = 'text,intent\n"hi there, you",greet\nbye,a#b\n'
    records = lines(
        [{"text": "hi there, you", "intent": "greet"}, {"text": "bye", "intents": ["b", "a"]}]
    )
    assert (
        list(read_corpus(file(table)).utterances)
        == list(read_corpus(file(records)).utterances)
        == expected
    )
    renamed = file(table.replace("text,intent", "said,class"))
    assert list(read_corpus(renamed, keys="text=said,intent=class").utterances) == expected


def test_keys_name_the_fields_of_any_other_shape(file):
    path = file('{"body": "to Oslo", "marks": [{"from": 3, "to": 7, "kind": "city"}], "page": 4}')
    with pytest.raises(SlotgaugeError, match="--keys"):
        read_corpus(path)
    keys = "text=body,labels=marks,start=from,end=to,slot=kind,group=page"
    [utterance] = read_corpus(path, keys=keys).utterances
    assert (str(utterance), utterance.group) == ("to [Oslo](city)", "4")
    with pytest.raises(SlotgaugeError, match="no record has the key 'pag'"):
        read_corpus(path, keys=keys[:-1])


@pytest.mark.parametrize(
    ("text", "offsets", "value"),
    [
        ("😀😀 to Oslo now", [8, 12], "Oslo"),
        ("😀😀 to Oslo now", [6, 10], "Oslo"),
        ("a\r\nb\r\nto Ur now", [7, 9], "Ur"),
        ("e\u0301te\u0301 to Oslo now", [7, 11], "Oslo"),
        ("e\u0301te\u0301 to Oslo now", [9, 13], "Oslo"),
        ("to Bogota\u0301 now", [3, 9], "Bogot\u00e1"),
    ],
)
def test_offsets_with_no_quote_are_counted_in_the_way_that_fits_the_words(
    file, text, offsets, value
):
    [utterance] = read_corpus(
        file(json.dumps({"text": text, "label": [[*offsets, "x"]]}))
    ).utterances
    assert f"[{value}](x)" in str(utterance)


@pytest.mark.parametrize(
    ("content", "line", "detail"),
    [
        (
            '{"text": "a b", "label": []}\n'
            '{"text": "a b", "label": [[0, 1, "x"]], "old": [[0, 3, "y"]]}',
            2,
            "'old'",
        ),
        ('{"tokens": ["a"], "tags": ["O"], "inner": ["B-x"], "pos_tags": [3]}', 1, "'inner'"),
        ("word,tag,inner\na,O,O\nb,B-x,B-y\n", 1, "'inner'"),
        (
            '[{"data": {"text": "a"}, "annotations": [{"result": [\n{"value": {"rating": 3}}]}]}]',
            2,
            "rating",
        ),
    ],
)
def test_labels_that_were_not_used_are_located(file, content, line, detail):
    [repair] = read_corpus(file(content)).repairs
    assert (repair.kind, repair.line) == ("labels that were not used", line)
    assert detail in repair.detail


def test_a_few_rows_whose_tags_do_not_line_up_are_left_out(file):
    corpus = read_corpus(
        file("text\tslots\n" + "to Oslo\tO city\n" * 120 + '"to\nNew York now"\tO city\n')
    )
    assert (len(corpus.utterances), [repair.line for repair in corpus.repairs]) == (120, [122])


def test_rows_that_were_cut_at_each_space(file):
    corpus = read_corpus(file('text\tslots\n"to \n Ur"\tO O city\na\u00a0b c\tcity O\n'))
    assert list(map(str, corpus.utterances)) == ["to [Ur](city)", "[a\u00a0b](city) c"]


def test_rasas_escapes_and_near_misses(file):
    corpus = read_corpus(
        file(rasa("a", r"caf\u00e9 in [\ud83d\ude42](x) [Ur] (city)") + "- intent: b\n")
    )
    assert corpus.utterances[0].text == "café in 🙂 [Ur] (city)"
    assert [re.search(r":(\d): (\w+ \w+)", warning).groups() for warning in corpus.warnings] == [
        ("4", "Rasa reads"),
        ("5", "the intent"),
    ]
