import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import precision_recall_fscore_support

from slotgauge import cluster
from slotgauge._measures import paper_tables
from slotgauge._measures.words.clusters import CLUSTERS, cluster_words, i1
from slotgauge._measures.words.familiarity import describe
from slotgauge._measures.words.predictability import draw_folds, features, predict_clusters
from slotgauge._stats.units import units_of
from support import said


@pytest.fixture
def table_1():
    """Table 1 of Béchet and Raymond 2019."""
    utterance = said("find flights arriving [new-york](to-city) new-york [next saturday](date-arr)")
    first = ["O", "O", "O", "B-to-city", "B-to-city", "B-date-dep", "I-date-dep"]
    second = ["O", "O", "O", "B-from-city", "B-to-city", "O", "B-date-arr"]
    return cluster_words([utterance], {"m1": first, "m2": second})


def test_the_papers_table_1(table_1):
    assert table_1["cluster"].tolist() == ["AC", "AC", "AC", "NC", "AE", "NE", "NE"]


def test_shares_and_i1_count_slot_words_only(table_1):
    sizes = paper_tables.cluster_sizes(table_1).set_index("cluster")
    assert sizes["words"].to_dict() == {"AC": 0, "AE": 0, "NC": 1, "NE": 2}
    assert sizes["all_words"].to_dict() == {"AC": 3, "AE": 1, "NC": 1, "NE": 2}
    assert sizes.loc["NE", "share"] == pytest.approx(200 / 3)
    assert i1(table_1) == 100


def test_tags_are_repaired_within_each_utterance_before_they_are_compared():
    words = cluster([said("[a](x)"), said("[b](x)")], {"m": [["I-x"]] * 2, "n": [["B-x"]] * 2})
    assert words["tag_m"].tolist() == ["B-x", "B-x"]
    assert i1(words) == 0


def test_predictability_equals_scikit_learn():
    true, predicted = np.random.default_rng(0).choice(list(CLUSTERS), (2, 200))
    words = pd.DataFrame({"cluster": true, "predicted_cluster": predicted})
    found = paper_tables.predictability(words).set_index("cluster")
    expected = np.transpose(precision_recall_fscore_support(true, predicted)[:3])
    np.testing.assert_allclose(found.drop("all"), 100 * expected)
    assert found.loc["all", "f1"] == pytest.approx(100 * np.mean(true == predicted))


def test_familiarity():
    train = [said("to [Oslo](to)"), said("from [Oslo](from) Oslo")]
    facts = describe(train, [said("TO [oslo](to)"), said("[Oslo West](to)", "fly")])
    assert facts.drop(columns="intent").to_dict("list") == {
        "in_training": [True, True, False, False],
        "unseen_word": [True, True, False, True],
        "train_slots": [0, 0, 3, 0],
        "span_length": [0, 1, 2, 2],
        "unseen_value": [False, False, True, True],
        "slot_examples": [0, 1, 1, 1],
    }


@pytest.fixture
def words():
    test = [said(f"to [city{n % 30}](x) now") for n in range(60)]
    tags = [tag for n in range(60) for tag in ("O", "O" if n % 30 < 10 else "B-x", "O")]
    train = [said(f"to [city{n}](x) now") for n in range(10, 30)]
    units = np.repeat(units_of(test).numbers, 3)
    return cluster_words(test, {"m": tags}).join(describe(train, test)).assign(unit=units)


def test_the_classifier_learns_that_unseen_words_fail(words):
    held_out = draw_folds(words, "unit", 3, seed=1) == 0
    assert "AE" in set(words["cluster"][held_out])
    assert (
        predict_clusters(features(words), words["cluster"], held_out, 20)
        == words["cluster"][held_out]
    ).all()


def test_the_classifier_sees_no_tagger_output(words):
    assert (features(words) != features(words.assign(tag_m="O", cluster="NE"))).nnz == 0


def test_folds_are_even_and_keep_copies_of_an_utterance_together(words):
    assert np.bincount(draw_folds(words, "word", 10, seed=1)).tolist() == [18] * 10
    by_utterance = draw_folds(words, "unit", 10, seed=1).reshape(2, 30, 3)
    assert (by_utterance == by_utterance[:1, :, :1]).all()


def test_folds_of_uneven_documents_are_even_in_words():
    sizes = [100] * 10 + [5] * 40
    words = pd.DataFrame({"unit": np.repeat(range(50), sizes)})
    for seed in range(5):
        assert np.bincount(draw_folds(words, "unit", 10, seed)).max() <= 1.25 * 120
