import json
import tempfile
from pathlib import Path

import pyarrow.parquet as pq
import pytest
import yaml
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from seqeval.scheme import BILOU, IOB1, IOB2, IOBES, Entities

from slotgauge import SlotgaugeError, Utterance, read_corpus
from slotgauge._io.decoding.schemes import SCHEMES, encode
from slotgauge._io.writing.checked import write
from slotgauge._io.writing.writers import OF_RAW_TEXT, WRITERS
from slotgauge._model.spans import spans_of
from support import said

WORD = st.sampled_from(["a", "#", "#x", "null", "NA", '"', "I", "007", "=1", "東", "[", "a,b"])
TAG = st.sampled_from(["O", "B-city", "I-city", "B-to-city", "I-to-city", "B-名", "I-名"])
UTTERANCE = st.lists(st.tuples(WORD, TAG), min_size=1, max_size=6).map(
    lambda pairs: Utterance(
        ("go", *(word for word, _ in pairs)), spans_of(["O", *(tag for _, tag in pairs)]), "ask it"
    )
)
UTTERANCES = st.lists(UTTERANCE, min_size=1, max_size=5)


def has_touching_spans(utterance):
    return any(
        a.end == b.start and a.slot == b.slot for a in utterance.spans for b in utterance.spans
    )


@pytest.mark.parametrize("scheme", SCHEMES)
@pytest.mark.parametrize("format", sorted(WRITERS.keys() - set(OF_RAW_TEXT)))
@settings(max_examples=15)
@given(utterances=UTTERANCES)
def test_what_is_written_is_read_back(format, scheme, utterances):
    assume(scheme != "bare" or not any(map(has_touching_spans, utterances)))
    with tempfile.TemporaryDirectory() as folder:
        write(utterances, Path(folder, "out"), format, scheme)
        corpus = read_corpus(Path(folder, "out"))
    assert (list(corpus.utterances), corpus.repairs) == (utterances, ())


@pytest.mark.parametrize(("scheme", "peer"), [("iob2", IOB2), ("bioes", IOBES), ("bilou", BILOU)])
@given(utterance=UTTERANCE)
def test_seqeval_reads_the_tags_that_are_written(scheme, peer, utterance):
    [entities] = Entities([encode(utterance.spans, len(utterance.words), scheme)], peer).entities
    assert [(e.start, e.end, e.tag) for e in entities] == list(utterance.spans)


@pytest.mark.parametrize(("name", "format"), [("out.yml", None), ("out.jsonl", "spans")])
def test_formats_of_raw_text_are_written(tmp_path, name, format):
    given = [
        said("to [New York](to:city) now", "no"),
        said("[東 京](city)", "a: b"),
        said("hi", "no"),
    ]
    write(given, tmp_path / name, format)
    found = read_corpus(tmp_path / name).utterances
    assert sorted(found, key=str) == sorted(given, key=str)
    if format is None:
        assert [
            block["intent"] for block in yaml.safe_load((tmp_path / name).read_text())["nlu"]
        ] == ["no", "a: b"]


@pytest.mark.parametrize(
    ("utterances", "cause"),
    [
        ([said("a")], "needs an intent"),
        ([said("a", "x", "train"), said("b", "x", "test")], "--split"),
    ],
)
def test_what_rasa_cannot_hold_is_refused(tmp_path, utterances, cause):
    with pytest.raises(SlotgaugeError, match=cause):
        write(utterances, tmp_path / "out.yml")


def test_parquet_has_class_label_names(tmp_path):
    write([said("to [New York](city)")], tmp_path / "out.parquet")
    table = pq.read_table(tmp_path / "out.parquet")
    label = json.loads(table.schema.metadata[b"huggingface"])["info"]["features"]["ner_tags"][
        "feature"
    ]
    [row] = table.to_pylist()
    assert (
        [label["names"][number] for number in row["ner_tags"]]
        == row["tags"]
        == ["O", "B-city", "I-city"]
    )


def test_iob1_uses_b_only_between_touching_spans():
    tags = encode(said("[a](x) [b c](x) [d](y)").spans, 4, "iob1")
    assert tags == ["I-x", "B-x", "I-x", "I-y"]
    assert len(Entities([tags], IOB1).entities[0]) == 3


@pytest.mark.parametrize(
    ("utterance", "format", "scheme"),
    [(said("go [a](x) [b](x)"), "columns", "bare"), (Utterance(("New York", "x")), "seq", "iob2")],
)
def test_a_conversion_that_would_lose_something_is_refused(tmp_path, utterance, format, scheme):
    with pytest.raises(SlotgaugeError):
        write([utterance], tmp_path / "out", format, scheme)
    assert not list(tmp_path.iterdir())
