"""Telling which corpus of the catalog a user's is."""

import random
from dataclasses import replace

import pytest

from slotgauge import Corpus, read_corpus
from slotgauge._io.catalog import recognition
from slotgauge._io.catalog.best_results import best_results
from slotgauge._io.catalog.listing import catalog
from slotgauge._io.catalog.recognition import in_common, recognised, sketch_of, sketches
from slotgauge._io.reading import read_splits
from support import DEMO, said


def test_every_corpus_is_recognised_as_itself(monkeypatch):
    assert sketches().keys() == catalog().keys() - {"m2m"}, "Run benchmarks/atlas.py sketch."
    monkeypatch.setattr(recognition, "sketch_of", lambda sketch: sketch)
    assert [recognised(sketch).name for sketch in sketches().values()] == list(sketches())
    assert all(set(best_results()[n]) <= set(sketches()[n].test_checksums) for n in best_results())


def test_a_corpus_of_ones_own_is_not_recognised():
    assert recognised(read_corpus(DEMO / "flights.test.conll")) is None


@pytest.mark.parametrize("in_both", [0, 300, 700, 1000])
def test_the_estimate_is_near_the_true_share(in_both):
    rng = random.Random(in_both)
    texts = ["".join(rng.choices("abcdefgh", k=12)) for _ in range(1000)]
    own = (1000 - in_both) // 2
    one, other = (
        sketch_of(Corpus(tuple(map(said, part)))) for part in (texts[own:], texts[: 1000 - own])
    )
    assert in_common(one.texts, other.texts) == pytest.approx(in_both / 1000, abs=0.12)


@pytest.mark.parametrize(
    ("path", "name", "is_the_same_benchmark"),
    [
        ("corpora/tweebank", "tweebank", True),
        ("corpora/uner-da", "uner-da", True),
        ("corpora/weibo", "weibo", False),  # with the digits that the catalog takes off
        ("corpora/atis-joined", "atis", False),
        ("outputs/wnut17/emerging.test.annotated", "wnut17", False),
        ("corrected/crossner/music.corrected.conll", "crossner-music", False),
        ("corrected/stockmark-ja/all.original.conll", "stockmark-ja", False),
        ("formats/line-aligned", None, False),  # a twentieth of snips
    ],
)
def test_real_copies(shared, path, name, is_the_same_benchmark):
    found_name, measures = recognised(read_corpus(shared / path)) or (None, [])
    assert (found_name, "f1" in measures) == (name, is_the_same_benchmark)


def test_another_format_and_order_are_the_same_benchmark(shared):
    folder = shared / "corrected/hint3-sofmattress"
    for version, is_the_same in ("corrected", True), ("original", False):
        corpus = read_splits({s: [folder / f"{s}.{version}.tsv"] for s in ("train", "test")})
        name, measures = recognised(replace(corpus, utterances=corpus.utterances[::-1]))
        assert (name, "accuracy" in measures) == ("hint3-sofmattress", is_the_same)
