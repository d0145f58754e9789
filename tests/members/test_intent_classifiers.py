from dataclasses import replace

import numpy as np
import pytest
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer, TfidfVectorizer
from sklearn.metrics.pairwise import cosine_similarity

from slotgauge import read_corpus
from slotgauge._members.intents import nearest
from slotgauge._members.intents.linear import LinearClassifier
from slotgauge._members.intents.sbert import SbertClassifier
from slotgauge._members.pretrained.vectors import SentenceVectors
from slotgauge._members.terms import TfIdf, character_n_grams
from slotgauge._model.copies import copy_key
from slotgauge._model.corpus import Utterance
from support import DEMO, said

FLIGHTS, MUSIC = (read_corpus(DEMO / f"{n}.train.conll").utterances for n in ("flights", "music"))


def test_sentence_vectors_classify_words_that_training_lacks():
    utterances = [said(chr(0x4E00 + n), "ab"[n % 2]) for n in range(60)]
    rows = np.random.default_rng(0).normal(size=(60, 8)) + 3 * (np.arange(60) % 2)[:, None]
    vectors = SentenceVectors([utterance.words for utterance in utterances], rows)
    member = SbertClassifier(10, 0.5, 2, vectors, seed=0)
    member.fit(utterances[:40], [])
    assert member.predict(utterances[40:]).intents == [u.intent for u in utterances[40:]]


def rejecting(train, dev=()):
    member = LinearClassifier(0.5, seed=0, out_of_scope=["oos"])
    member.fit(train, dev)
    return member


def test_what_is_foreign_is_rejected_with_no_example_of_it():
    member = rejecting(FLIGHTS[:150])
    familiar, foreign = member.predict(FLIGHTS[150:200]), member.predict(MUSIC[:50])
    assert familiar.intents.count("oos") < 10 < 40 < foreign.intents.count("oos")
    assert "oos" not in foreign.before_fallback
    assert member.predict(MUSIC[:1]).confidences == pytest.approx(foreign.confidences[:1])


def test_a_few_examples_do_not_stop_it_rejecting_what_is_unlike_them():
    examples = [said(text, "oos") for text in ("tell me a joke", "who are you", "order a pizza")]
    member = rejecting([*FLIGHTS[:150], *examples])
    familiar, foreign = member.predict(FLIGHTS[150:200]), member.predict(MUSIC[:50])
    assert familiar.intents.count("oos") < 10 < 40 < foreign.intents.count("oos")


def test_a_dev_split_with_examples_sets_the_threshold():
    """Here nearly everything is out of scope, so the most accurate threshold is a high one."""
    dev = [replace(u, intent="oos") for u in FLIGHTS[150:200]]
    asked = FLIGHTS[150:200]
    assert rejecting(FLIGHTS[:150], dev).predict(asked).intents.count("oos") == 50


@pytest.mark.parametrize("intents", [["a"], ["oos"], ["a", "a", "a"], ["a", "oos"], ["a", "b"]])
def test_next_to_no_training_data_is_no_error(intents):
    train = [said(f"word{number}", intent) for number, intent in enumerate(intents)]
    output = rejecting(train).predict(train)
    assert (output.before_fallback or output.intents)[0] == intents[0]
    assert np.isfinite(output.confidences or ()).all()


def test_the_nearest_example_is_found_in_blocks(monkeypatch):
    monkeypatch.setattr(nearest, "_PAIRS_AT_ONCE", 100)
    known, asked = (list(map(copy_key, part)) for part in (FLIGHTS[:30], MUSIC[:10]))
    counter = CountVectorizer(analyzer="char_wb", ngram_range=(2, 5)).fit(known + asked)
    weights = TfidfTransformer(sublinear_tf=True).fit(counter.transform(known))
    rows = (weights.transform(counter.transform(texts)) for texts in (asked, known))
    expected = cosine_similarity(*rows).max(axis=1)
    np.testing.assert_allclose(nearest.by_spelling(FLIGHTS[:30], MUSIC[:10]), expected, atol=1e-6)


def test_weighted_terms_are_those_of_scikit_learn():
    peer = TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 5), sublinear_tf=True)
    ours, asked = TfIdf(character_n_grams, FLIGHTS), [*MUSIC, Utterance(("☃",))]
    for rows, expected in (
        (ours.of_examples, peer.fit_transform(map(copy_key, FLIGHTS))),
        (ours.rows(asked), peer.transform(map(copy_key, asked))),
    ):
        np.testing.assert_allclose(rows.toarray(), expected.toarray())
