"""Each format, from its documentation, and the forms that people save it in."""

import json

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from samples import EXPECTED, SAMPLES, region
from slotgauge import read_corpus
from slotgauge._workflow.wiring.fingerprints import data_hashes
from support import said

SAVED_AS = {
    "plain": lambda text: text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "byte-order mark": lambda text: "\ufeff" + text,
    "blank lines around": lambda text: f"\n\n{text}\n \n",
    "no final newline": str.rstrip,
}


def contents(path, **options):
    return [(u.words, u.spans) for u in read_corpus(path, **options).utterances]


def shown(path):
    return [str(utterance) for utterance in read_corpus(path).utterances]


@pytest.mark.parametrize("saved", SAVED_AS)
@pytest.mark.parametrize("sample", SAMPLES)
def test_every_form_gives_the_same_corpus(file, sample, saved):
    path = file(SAVED_AS[saved](SAMPLES[sample]))
    assert read_corpus(path).format == sample.partition(":")[0]
    assert contents(path) == [(u.words, u.spans) for u in EXPECTED]


def test_a_folder_of_seq_folders_has_splits_and_intents(file, tmp_path):
    for split in ("train", "valid"):
        file("to Oslo \n", f"{split}/seq.in")
        file("O B-city\n", f"{split}/seq.out")
        file("fly\n", f"{split}/label")
    expected = [said("to [Oslo](city)", "fly", split) for split in ("train", "dev")]
    assert list(read_corpus(tmp_path).utterances) == expected


def test_an_intent_on_each_blocks_last_line(file):
    corpus = read_corpus(file("to O\nOslo B-city\nfly\n\nhi O\ngreet\n"))
    assert list(corpus.utterances) == [said("to [Oslo](city)", "fly"), said("hi", "greet")]


ODD = ["#", "#tag", "null", "NA", '"', "New York", "O", "007", "a\u2028b", "{"]


@pytest.mark.parametrize(
    ("header", "row"),
    [("", "{}\tB-名-前"), ("", "{} B-名-前"), ("", "B-名-前\t{}"), ("word,tag\n", '"{}",B-名-前')],
)
def test_odd_words_survive(file, header, row):
    rows = [row.format(word.replace('"', '""') if header else word) for word in ODD]
    [utterance] = read_corpus(file(header + "\n".join(rows))).utterances
    assert list(utterance.words) == ODD
    assert set(utterance.tags) == {"B-名-前"}


def test_a_spreadsheets_quoting_is_undone(file):
    assert shown(file('""""\tO\n"a,b"\tB-x\nc\tO\n')) == ['" [a,b](x) c']


@pytest.mark.parametrize(
    "names",
    ['{"B-x": 1, "O": 0}', '{"id2label": {"0": "O", "1": "B-x"}}', '["O", "B-x"]', "O\nB-x"],
)
def test_integer_tags_take_names_from_label_json(file, names):
    file(names, "label.json")
    assert shown(file('{"tokens": ["a", "b"], "tags": [0, 1]}')) == ["a [b](x)"]


def test_integer_tags_take_names_from_the_option(file):
    path = file('{"tokens": ["a", "b"], "tags": [0, 1]}')
    assert str(read_corpus(path, labels="O,B-x/y").utterances[0]) == "a [b](x/y)"


@pytest.mark.parametrize("as_list", [False, True])
def test_integer_tags_take_names_from_parquet_metadata(tmp_path, as_list):
    label = {"names": ["O", "B-x"], "_type": "ClassLabel"}
    features = {"ner_tags": [label] if as_list else {"feature": label, "_type": "Sequence"}}
    metadata = {"huggingface": json.dumps({"info": {"features": features}})}
    rows = pa.table({"tokens": [["a", "b"]], "pos_tags": [[7, 7]], "ner_tags": [[0, 1]]})
    pq.write_table(rows.replace_schema_metadata(metadata), tmp_path / "x.parquet")
    assert shown(tmp_path / "x.parquet") == ["a [b](x)"]


def test_a_rasa_role_is_part_of_the_slot(file):
    path = file(
        'nlu:\n- intent: a\n  examples: |\n    - [LA]{"entity": "city", "role": "to"} [sic]\n'
    )
    assert shown(path) == ["[LA](to.city) [ sic ]"]


def test_label_studio_offsets_that_count_an_emoji_twice(file):
    value = region(3, 7, "x", text="Oslo")
    task = {"data": {"text": "😀 Oslo now"}, "annotations": [{"result": [{"value": value}]}]}
    assert shown(file(json.dumps([task]))) == ["😀 [Oslo](x) now"]


def test_another_encoding_is_read_when_it_is_named(file):
    path = file("hôtel objet-B\nlà null\n".encode("latin-1"))
    assert str(read_corpus(path, encoding="latin-1").utterances[0]) == "[hôtel](objet) là"


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("id,word,tag\n1,a,O\n\n1,b,O\n2,c,O\n\n1,d,O\n", ["a", "b c", "d"]),
        ("id,word,tag\nx,a,O\nx,b,O\n\nx,c,O\n\nx,d,O\n\ny,e,O\n", ["a b", "c", "d", "e"]),
        ("to O\n#New York B-city\nnow O\n", ["to [#New York](city) now"]),
    ],
    ids=["ids number words", "ids name documents", "a hashtag with a space"],
)
def test_rows_are_neither_merged_nor_dropped(file, content, expected):
    assert shown(file(content)) == expected


def test_label_studio_has_one_text_field_and_one_annotation_a_task(file):
    first = {"id": 1, "annotation_id": 1, "said": "Oslo", "url": "a long address"}
    first["label"] = [region(0, 4, "x", text="Oslo")]
    second = {"id": 2, "annotation_id": 3, "said": "hi", "url": "a long address"}
    assert shown(file(json.dumps([first, first | {"annotation_id": 2}, second]))) == [
        "[Oslo](x)",
        "hi",
    ]


def test_every_file_that_a_folder_reads_is_hashed(file, tmp_path):
    paths = [file("a B-x\n", f"{split}/{split}.conll") for split in ("test", "train")]
    file("not part of the corpus", "audit/manifest.json")
    assert len(read_corpus(tmp_path).utterances) == 2
    assert list(data_hashes([tmp_path])) == list(map(str, paths))
