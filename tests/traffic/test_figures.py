"""The parts of a study of traffic, each against something that is known without it."""

import numpy as np
import pandas as pd
import pytest
from scipy.stats import binomtest, norm
from sklearn.linear_model import Ridge
from sklearn.preprocessing import normalize

from slotgauge._measures.verdict.traffic import grade_of
from slotgauge._model.corpus import Utterance
from slotgauge._model.spans import Span
from slotgauge._traffic import resemblance as two_samples
from slotgauge._traffic.familiarity import UNLIKE_ANYTHING, Familiarity
from slotgauge._traffic.labelling_order import labelling_order
from slotgauge._traffic.plain_words import plain_words
from slotgauge._traffic.proposals import Spelling
from slotgauge._traffic.shares import label_shares, share_of
from slotgauge._traffic.topics import topic_table
from slotgauge._traffic.vectors import vectors_of


def cloud(size, shift=0.0, seed=0):
    points = np.random.default_rng(seed).normal(size=(size, 12))
    points[:, 0] += shift
    return normalize(points).astype(np.float32)


def resemblance(vectors, test, traffic):
    counted = (np.unique(rows, return_counts=True) for rows in (test, traffic))
    sides = (two_samples.Side(rows, counts, rows) for rows, counts in counted)
    return two_samples.resemblance(vectors, *sides)


@pytest.mark.parametrize(
    "spellings",
    [
        ["I don't know, it's late!", "i do n't know , it 's late", "I don ’ t know it ' s late"],
        ["what's on", "whats on", "ＷＨＡＴ’S\u200b  ON?"],
        ["今日の天気は？", "今日 の 天気 は"],
    ],
)
def test_case_and_punctuation_make_no_other_message(spellings):
    assert len(set(map(plain_words, spellings))) == 1


def test_a_message_of_punctuation_or_emoji_is_kept():
    assert [plain_words(text) for text in ("??", "👍!")] == [("?", "?"), ("👍",)]


def test_held_out_scores_are_those_of_fitting_again_without_the_unit():
    rng, vectors = np.random.default_rng(0), cloud(30)
    sides, weights, units = rng.choice([-1.0, 1], 30), rng.uniform(0.2, 1, 30), np.arange(30) // 3
    centred = vectors - np.average(vectors, axis=0, weights=weights)
    model, expected = Ridge(two_samples._PENALTY, fit_intercept=False), []
    for out in (units == unit for unit in range(10)):
        expected += [*model.fit(centred[~out], sides[~out], weights[~out]).predict(centred[out])]
    found = two_samples._held_out_scores(vectors, sides, weights, units)
    assert found == pytest.approx(expected, abs=1e-5)


def test_one_source_is_seldom_told_apart_though_its_log_is_longer_and_full_of_repeats():
    vectors = np.concatenate([cloud(30, shift=3), cloud(970)])  # the common ones are of one kind
    chances = 1 / np.arange(1, 1001) / (1 / np.arange(1, 1001)).sum()
    draws = (np.random.default_rng(seed).choice(1000, 1100, p=chances) for seed in range(20))
    found = [resemblance(vectors, drawn[:100], drawn[100:]) for drawn in draws]
    assert sum(one.high == 100 for one in found) >= 19


def test_the_answers():
    vectors = np.concatenate([cloud(600), cloud(300, 0.4, seed=1), cloud(300, 3, seed=2)])
    test, same, near, far = np.arange(1200).reshape(4, 300)
    found = [resemblance(vectors, test, one) for one in (test[:150], same, near, far, far[:5])]
    assert list(map(grade_of, found)) == ["alike", "alike", "partly", "different", "too few"]
    for one, shift in zip(found[1:4], (0, 0.4, 3), strict=True):
        best_auroc = norm.cdf(shift / np.sqrt(2))  # of two normal distributions that far apart
        assert one.low <= 200 * (1 - best_auroc) <= one.high
    assert grade_of(resemblance(vectors, test[:25], same[:25])) == "too wide"


def test_repeats_neither_raise_resemblance_nor_narrow_it():
    vectors = np.concatenate([cloud(100), cloud(100, 2, seed=1)])
    test, traffic = np.arange(200).reshape(2, 100)
    once = resemblance(vectors, test, traffic)
    assert resemblance(vectors, test, traffic.repeat(50)) == once
    assert resemblance(vectors, test, [*traffic, *[0] * 9000]) == pytest.approx(once, abs=3)


def test_repeats_count_in_a_share_and_do_not_narrow_it():
    messages, is_counted = pd.DataFrame({"unit": range(200), "count": 30}), np.arange(200) < 50
    exact = binomtest(50, 200).proportion_ci()
    found = share_of(messages, is_counted).interval
    assert found == pytest.approx((25, 100 * exact.low, 100 * exact.high), abs=0.2)
    messages.loc[0, "count"] = 6030
    assert share_of(messages, is_counted).value == pytest.approx(62.5)


def test_only_labels_that_differ_by_more_than_chance_are_found():
    def side(intents):
        return pd.DataFrame({"intent": intents, "count": 1, "unit": range(len(intents))}).assign(
            spans=[[Span(0, 1, "city")] * (intent == "fly") for intent in intents]
        )

    rng, names = np.random.default_rng(0), [f"intent{n}" for n in range(30)]
    test, traffic = rng.choice(names, 600).tolist(), rng.choice(names, 3000).tolist()
    found = label_shares(side(test), side(traffic + ["fly"] * 300)).query("significant")
    assert found[["label", "gap"]].round().to_numpy().tolist() == [["fly", -9], ["city", -9]]


def test_one_in_twenty_from_trainings_own_source_is_unfamiliar():
    familiarity = Familiarity(training := cloud(1500))
    unfamiliar = familiarity.unfamiliar(familiarity.nearest(cloud(2000, seed=1)))
    assert (unfamiliar > UNLIKE_ANYTHING).mean() == pytest.approx(0.05, abs=0.02)
    assert familiarity.unfamiliar(familiarity.nearest(training)).max() < 0.001


def test_each_kind_of_message_is_proposed_before_any_kind_twice():
    kinds = np.repeat([0, 1, 2, 3], [5, 40, 20, 10])
    vectors = normalize(np.eye(12)[kinds] + 0.1 * cloud(75)).astype(np.float32)
    order = labelling_order(vectors, np.ones(75, int), nearest=vectors[:, 2])
    assert sorted(order) == list(range(75))
    assert kinds[order[:2]].tolist() == [1, 3]  # training has the third kind, which is larger
    assert sorted(kinds[order[:4]]) == [0, 1, 2, 3]


def test_telling_words_of_text_without_spaces_are_whole():
    texts = ["ピザを注文して", "大きいピザが欲しい", "ピザはまだですか", "今夜ピザ食べたい"]
    words = list(map(plain_words, texts))
    messages = pd.DataFrame({"text": texts, "words": words, "count": 1, "topic": 1})
    messages = messages.assign(is_unfamiliar=True, nearest_intent=None)
    table = topic_table(messages, vectors_of(words, None), [plain_words("今日はいい天気ですか")])
    assert table["words"][0].split(", ")[0] == "ピザ"


def test_the_tagger_sees_a_corpus_as_it_sees_the_traffic():
    spelling = Spelling.shared_by(["fly to st. paul"], ["Fly to St. Paul!"])
    words, extents = spelling.words_of("Fly to St. Paul!")
    assert (words, extents[-1]) == (("fly", "to", "st", "paul"), (11, 15))
    labelled = Utterance(("fly", "to", "st.", "paul"), (Span(2, 4, "city"), Span(3, 4, "saint")))
    assert spelling.respelled(labelled) == Utterance(words, (Span(2, 4, "city"),))
