"""Which sentences are read together, and that none is computed twice."""

import numpy as np
import pytest

from slotgauge import Corpus, Utterance
from slotgauge._members.pretrained import embedding
from slotgauge._members.pretrained.hub import find
from slotgauge._members.pretrained.vectors import Vectors
from slotgauge._model.passages import passages_of, sentences_in
from slotgauge._results import stored_corpus
from slotgauge._workflow.stages import download, embed
from tiny_models import save_model


def corpus_of(*rows):
    return Corpus(tuple(Utterance(tuple(t.split()), split=s, group=g) for t, s, g in rows))


def as_text(corpus):
    return [" | ".join(map(" ".join, passage)) for passage in passages_of(corpus)]


def test_a_passage_has_neighbours_of_one_group_and_split_but_no_repeated_sentence():
    corpus = corpus_of(
        *[("a", "train", "1"), ("yes", "train", "1"), ("b", "train", "1"), ("c", "train", "2")],
        *[("d", "test", "2"), ("e", "test", "2"), ("yes", "test", "3"), ("f", "test", None)],
        *[("g", "test", None), ("h", "dev", "4")],
    )
    assert as_text(corpus) == ["a | b", "c", "d | e", "f", "g", "yes"]


def test_a_group_for_each_split_is_no_document():
    rows = [("a", "train", "1"), ("b", "train", "1"), ("c", "test", "2")]
    assert as_text(corpus_of(*rows)) == ["a", "b", "c"]


def test_a_long_document_is_cut_between_sentences():
    rows = [(f"{number} " * 50, None, "long") for number in range(5)]
    assert list(map(len, passages_of(corpus_of(*rows, ("z", None, "other"))))) == [2, 2, 1, 1]


@pytest.mark.parametrize("layers", [{"layers": 2}, {}], ids=["words", "sentences"])
def test_a_changed_corpus_gets_the_same_vectors_as_a_new_one(tmp_path, monkeypatch, layers):
    encoder = {"model": str(save_model(tmp_path / "model", "roberta", "bytes")), **layers}
    texts = ["fly to Oslo", "to Bergen on Monday", "fly to Rome", "thanks a lot"]
    monkeypatch.setattr(embed, "_ROWS_AT_ONCE", 2)
    asked, load = [], embedding._encoder
    monkeypatch.setattr(embedding, "_encoder", lambda *a: asked.extend(a[2]) or load(*a))

    def table_of(texts, out, encoder=encoder):
        asked.clear()
        stored_corpus.save(corpus_of(*((t, None, None) for t in texts)), tmp_path / "corpus.json")
        embed.run(tmp_path / "corpus.json", encoder, tmp_path / out)
        return np.load(tmp_path / out)

    table_of(texts[:3], "kept/vectors.1.npy")
    changed = table_of(texts[1:], "kept/vectors.2.npy")
    assert " ".join(asked).strip() == "thanks a lot"
    np.testing.assert_array_equal(changed, table_of(texts[1:], "new/vectors.2.npy"))
    table_of(texts[3:], "kept/vectors.3.npy", encoder | {"code": "another"})
    assert " ".join(asked).strip() == "thanks a lot"


def test_a_sentences_rows_are_its_words_in_its_passage(tmp_path):
    model = str(save_model(tmp_path / "model", "roberta", "bytes"))
    corpus = corpus_of(("to Oslo", None, "1"), ("fly on Monday", None, "1"), ("no", None, "2"))
    stored_corpus.save(corpus, tmp_path / "corpus.json")
    embed.run(tmp_path / "corpus.json", {"model": model, "layers": 1}, tmp_path / "vectors.1.npy")
    vectors = Vectors(sentences_in(passages_of(corpus)), tmp_path / "vectors.1.npy")
    whole = embedding.embed([("to", "Oslo", "fly", "on", "Monday")], find(model), 1)
    np.testing.assert_array_equal(vectors.of(corpus.utterances[1::-1]), whole[[2, 3, 4, 0, 1]])


@pytest.mark.parametrize(
    ("model", "is_english", "words", "layers"),
    [
        ("auto", True, 150_000, 8),
        ("auto", True, 150_001, 4),
        ("auto", False, 10**6, 8),
        ("some/model", True, 100, 6),
    ],
)
def test_a_small_corpus_gets_more_layers(model, is_english, words, layers):
    plan = {"is_english": is_english, "words": words}
    assert download.chosen_model("encoder", model, plan).layers == layers
