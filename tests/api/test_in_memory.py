"""The API takes data in memory, as corpora and as predictions."""

from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

import slotgauge
from slotgauge import SlotgaugeError, read_corpus, score
from support import DEMO, said

CORPUS = [said("to [New York](city)"), said("I [O](city)"), said("[Oslo](city)")]
WORDS, TAGS = [list(u.words) for u in CORPUS], [u.tags for u in CORPUS]
NAMES = ["O", "B-city", "I-city"]


class Dataset(list):
    """What is used of `datasets.Dataset`: its rows, and the names of a `ClassLabel`."""

    features = {"tokens": None, "ner_tags": SimpleNamespace(feature=SimpleNamespace(names=NAMES))}  # noqa: RUF012


FORMS = {
    "utterances": CORPUS,
    "pairs": list(zip(WORDS, TAGS, strict=True)),
    "two lists": (WORDS, TAGS),
    "tagged words": [list(zip(u.words, u.tags, strict=True)) for u in CORPUS],
    "records": [{"tokens": u.words, "ner_tags": u.tags} for u in CORPUS],
    "columns": {"words": WORDS, "labels": TAGS},
    "spaCy's pairs": [
        (u.text, {"entities": [(u.offsets[s][0], u.offsets[e - 1][1], x) for s, e, x in u.spans]})
        for u in CORPUS
    ],
    "a frame of lists": pd.DataFrame(
        {"tokens": list(map(np.array, WORDS)), "tags": TAGS, "note": np.nan}
    ),
    "a frame of texts": pd.DataFrame(
        {"text": [u.text for u in CORPUS], "tags": list(map(" ".join, TAGS))}
    ),
    "a frame of words": pd.DataFrame(
        [(n, *pair) for n, u in enumerate(CORPUS) for pair in zip(u.words, u.tags, strict=True)],
        columns=["sentence_id", "words", "labels"],
    ),
    "a data set": Dataset(
        {"tokens": u.words, "ner_tags": list(map(NAMES.index, u.tags))} for u in CORPUS
    ),
}


@pytest.mark.parametrize("form", FORMS)
def test_each_form_is_a_corpus_a_reference_and_a_prediction(form):
    assert list(read_corpus(FORMS[form]).utterances) == CORPUS
    assert score(FORMS[form], [["O"] * 3, *TAGS[1:]]).recall == pytest.approx(200 / 3)
    assert score([*CORPUS[:2], said("Oslo")], FORMS[form]).precision == pytest.approx(200 / 3)


def test_a_frame_that_also_holds_the_reference():
    frame = pd.DataFrame({"tokens": WORDS, "tags": TAGS, "bert": [["O"] * len(w) for w in WORDS]})
    with pytest.raises(SlotgaugeError, match=r"<predicted>:1: .*'bert' could be the prediction"):
        score(CORPUS, frame)
    assert score(CORPUS, frame.rename(columns={"bert": "prediction"})).f1 == 0


@pytest.mark.parametrize("data", [7, [1, 2], [["a", "b", "c"]]])
def test_other_data_is_refused(data):
    with pytest.raises(SlotgaugeError, match="expected a Corpus"):
        read_corpus(data)


def test_a_corpus_prints_as_a_summary():
    corpus = read_corpus([DEMO / "flights.train.conll", DEMO / "flights.test.conll"])
    assert str(corpus).startswith("<Corpus from columns: 800 utterances (train 600, test 200), ")
    assert len(repr(corpus)) < 120


@pytest.mark.workflow
def test_an_audit(tmp_path):
    train, test = (read_corpus(DEMO / f"music.{split}.conll") for split in ("train", "test"))
    frame = pd.DataFrame(
        {"tokens": [u.words for u in test.utterances], "tags": [u.tags for u in test.utterances]}
    )
    systems = {"tags": frame["tags"].tolist(), "corpus": test}
    results = slotgauge.audit(
        train=train, test=frame, predictions=systems, models=[], folds=2, out=tmp_path
    )
    assert results.table("tagging").f1.tolist() == [100, 100]
    assert results.table("corpora")[["corpus", "train"]].to_numpy().tolist() == [
        ["corpus", len(train.utterances)]
    ]


@pytest.mark.parametrize("wrapped", [lambda one: [one], lambda one: SimpleNamespace(feature=one)])
def test_a_data_sets_classes_are_named_at_any_depth_and_minus_one_is_no_intent(wrapped):
    dataset = Dataset(
        {"text": "to Oslo", "intent": intent, "spans": [{"start": 3, "end": 7, "label": 1}]}
        for intent in (0, -1)
    )
    dataset.features = {
        "intent": SimpleNamespace(names=["go", "greet"]),
        "spans": wrapped({"start": None, "end": None, "label": SimpleNamespace(names="ab")}),
    }
    assert list(read_corpus(dataset).utterances) == [said("to [Oslo](b)", i) for i in ("go", None)]
