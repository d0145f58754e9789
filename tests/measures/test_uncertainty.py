"""Seeded simulations whose truth is known, and checks against SciPy and enumeration."""

import numpy as np
import pandas as pd
import pytest

from made_units import apart, in_units
from slotgauge._measures.paper_tables import indicators
from slotgauge._measures.words import causes, hard_subset, ranking, uncertainty
from slotgauge._measures.words.clusters import cluster_words, members_of, tags_by
from slotgauge._measures.words.familiarity import describe
from slotgauge._measures.words.uncertainty import repeated_values
from slotgauge._model.outputs import SystemOutput
from slotgauge._scoring.scores import counts_by_utterance
from slotgauge._scoring.systems import compare_systems, system_scores
from slotgauge._stats import resampling
from slotgauge._stats.resampling import Share
from support import said

pytestmark = pytest.mark.slow

TRIALS = 2000


def document_sizes(rng, documents, mean):
    return np.ceil(rng.lognormal(np.log(mean), 0.7, documents)).astype(int)


def with_one_run(counts):
    return {system: [rows] for system, rows in counts.items()}


def member_counts(test, words):
    outputs = {m: SystemOutput.of_tags(test, tags_by(words, m).tolist()) for m in members_of(words)}
    return {member: counts_by_utterance(test, output) for member, output in outputs.items()}


def compared(counts):
    return pd.DataFrame(compare_systems(with_one_run(counts), apart(len(counts["a"]))))


def simulated_counts(rng, systems, documents=40, false_per_miss=1.0):
    """Equal systems with a recall of 80, whose errors cluster in hard documents."""
    spans, ease = document_sizes(rng, documents, 15), rng.beta(4.8, 1.2, documents)
    counts = {}
    for system in systems:
        correct = rng.binomial(spans, ease)
        false = rng.poisson(false_per_miss * (spans - correct))
        counts[system] = np.column_stack([correct, correct + false, spans])
    return counts


@pytest.mark.parametrize("documents", [25, 100])
@pytest.mark.parametrize("false_per_miss", [0.2, 3], ids=["too few spans", "too many spans"])
def test_f1_intervals_cover_the_truth(documents, false_per_miss):
    rng, truth = np.random.default_rng(1), 100 * 1.6 / (1.8 + 0.2 * false_per_miss)
    trials = {n: simulated_counts(rng, "a", documents, false_per_miss)["a"] for n in range(TRIALS)}
    intervals = pd.DataFrame(system_scores(with_one_run(trials), apart(documents)))
    coverage = np.mean(intervals.f1_low.le(truth) & intervals.f1_high.ge(truth))
    print(f"F1 coverage {coverage:.1%} ({documents} documents, {false_per_miss} false a miss)")
    assert 0.93 <= coverage <= 0.97


@pytest.mark.parametrize("documents", [25, 100])
def test_i1_and_i2_intervals_cover_the_truth_only_if_documents_are_the_unit(documents):
    """I1 is 20. The classifier misses half of the failures, which are as common outside slots."""
    rng, covered, covered_by_word = np.random.default_rng(2), [], []
    for trial in range(TRIALS // 2):
        document = np.repeat(np.arange(documents), document_sizes(rng, documents, 25))
        fails = rng.random(len(document)) < rng.beta(1.2, 4.8, documents)[document]
        foreseen = fails & (rng.random(len(document)) < 0.5)
        words = pd.DataFrame(
            {
                "utterance": range(len(document)),
                "reference": rng.random(len(document)) < 0.5,
                "cluster": pd.Categorical.from_codes(fails.astype(int), ["AC", "NC"]),
                "predicted_cluster": pd.Categorical.from_codes(foreseen.astype(int), ["AC", "NC"]),
            }
        )
        words["reference"] = pd.Categorical.from_codes(words["reference"].astype(int), ["O", "B-x"])
        words["predicted_cluster_grouped"] = words["predicted_cluster"]
        row = uncertainty.indicator_intervals(words, in_units(document))
        covered.append(
            (row["i1_low"] <= 20 <= row["i1_high"], row["i2_low"] <= 10 <= row["i2_high"])
        )
        if trial < 100:
            row = uncertainty.indicator_intervals(words, apart(len(words)))
            covered_by_word.append(row["i1_low"] <= 20 <= row["i1_high"])
    i1, i2 = np.mean(covered, axis=0)
    print(f"I1 {i1:.1%}, I2 {i2:.1%}, I1 by word {np.mean(covered_by_word):.0%} in {documents}")
    assert 0.93 <= i1 <= 0.97
    assert 0.93 <= i2 <= 0.97
    assert np.mean(covered_by_word) < 0.85


def test_equal_systems_differ_one_time_in_twenty():
    rng = np.random.default_rng(1)
    rejected = [compared(simulated_counts(rng, "ab")).significant[0] for _ in range(TRIALS // 2)]
    print(f"False findings {np.mean(rejected):.1%}")
    assert 0.03 <= np.mean(rejected) <= 0.07


def test_a_gap_of_the_detectable_size_is_found_four_times_in_five():
    rng = np.random.default_rng(3)
    gap = compared(simulated_counts(rng, "ab", 300)).detectable_gap[0]
    found = []
    for _ in range(200):
        first, second = simulated_counts(rng, "ab", 300).values()
        second[:, 0] = rng.binomial(second[:, 0], 1 - gap / 80)
        found.append(compared({"a": first, "b": second}).significant[0])
    assert 0.65 <= np.mean(found) <= 0.9


@pytest.mark.parametrize(("units", "expected"), [(700, 100 * 8 / 700), (5, np.nan)])
def test_systems_that_barely_differ_do_not_make_the_test_set_look_precise(units, expected):
    first = np.ones((units, 3), dtype=int)
    second = np.vstack([[0, 1, 1], first[1:]])
    pairs = compared({"a": first, "b": second})
    assert pairs.detectable_gap.astype(float)[0] == pytest.approx(expected, nan_ok=True)


def test_holm():
    adjusted = resampling.holm(np.array([0.01, 0.04, 0.03, 0.005, 0.9]))
    assert adjusted == pytest.approx([0.04, 0.09, 0.09, 0.025, 0.9])


def simulated_errors(rng, texts, lengths, difficulty):
    counts = Share(rng.binomial(lengths, difficulty), lengths)
    return ranking.errors_by_utterance(texts, np.arange(len(texts)) // 5, counts)


def test_of_thirty_equal_corpora_some_are_seldom_ranked_apart():
    rng, ranked_apart, apart_uncorrected = np.random.default_rng(7), [], []
    for _ in range(300):
        errors = {}
        for corpus in range(30):
            size = 5 * rng.integers(40, 200)
            difficulty = np.repeat(rng.beta(1, 9, size // 5), 5)
            texts = np.arange(size) + 1000 * corpus
            errors[corpus] = simulated_errors(rng, texts, rng.integers(3, 15, size), difficulty)
        pairs = ranking.compare_corpora(errors, dict.fromkeys(errors, "m"))
        ranked_apart.append(pairs.significant.any())
        apart_uncorrected.append(pairs.p_value.lt(0.05).any())
    print(f"Ranked apart {np.mean(ranked_apart):.1%}, uncorrected {np.mean(apart_uncorrected):.0%}")
    assert np.mean(ranked_apart) <= 0.07 < 0.9 < np.mean(apart_uncorrected)


@pytest.mark.parametrize(("harder_by", "low", "high"), [(1, 0.02, 0.08), (1.25, 0.7, 1)])
def test_corpora_that_share_a_test_set_are_paired(harder_by, low, high):
    rng, texts, paired, unpaired = np.random.default_rng(8), np.arange(500), [], []
    for _ in range(300):
        lengths, difficulty = rng.integers(3, 15, 500), np.repeat(rng.beta(0.5, 4.5, 100), 5)
        first = simulated_errors(rng, texts, lengths, difficulty)
        second = simulated_errors(rng, texts, lengths, (harder_by * difficulty).clip(max=1))
        for found, other in ((paired, second), (unpaired, second._replace(texts=texts + 500))):
            pairs = ranking.compare_corpora({"a": first, "b": other}, {"a": "m", "b": "m"})
            found.append(pairs.significant[0])
    assert low <= np.mean(paired) <= high
    assert np.mean(unpaired) < 0.1


def test_corpora_that_the_data_cannot_order_are_tied():
    rng, errors = np.random.default_rng(9), {}
    for number, (corpus, rate) in enumerate({"a": 0.1, "b": 0.101, "c": 0.03}.items()):
        errors[corpus] = simulated_errors(rng, np.arange(300) + 300 * number, np.full(300, 9), rate)

    def ranks(*committees):
        pairs = ranking.compare_corpora(errors, dict(zip(errors, committees, strict=True)))
        found = ranking.with_ranks(pd.DataFrame({"corpus": list(errors)}), pairs)
        return found[["rank", "tied_with"]].to_numpy().tolist()

    assert ranks("m", "m", "m") == [[1, "b"], [1, "a"], [3, ""]]
    assert ranks("m", "m, n", "m") == [[1, ""], [1, ""], [2, ""]]


@pytest.mark.parametrize(
    ("others", "expected"), [(3, [1, 60, "the ivy"]), (11, [2, 1700 / 28, "the ivy"])]
)
def test_repeated_values_that_hold_most_errors(others, expected):
    texts = ["[The Ivy](x)"] * 6 + ["[boats](x)"] * 5 + [f"[v{n}](x)" for n in range(others)]
    texts += ["[solved](x)"] * 20
    test = [said(text) for text in texts]
    tags = [tag if "solved" in u.words else "O" for u in test for tag in u.tags]
    words = cluster_words(test, {"m": tags})
    assert list(repeated_values(words.assign(unit=words.utterance)).values()) == pytest.approx(
        expected
    )
    assert repeated_values(words.assign(unit=0))["repeated_values"] == 0


def test_members_left_out_and_seeds():
    reference, right, wrong = [said("[a](x) [b](x)")], ["B-x", "B-x"], ["B-x", "O"]
    one, other = (
        cluster_words(reference, {"m": right, "n": tags}).assign(predicted_cluster="AC")
        for tags in (wrong, right)
    )
    found = uncertainty.without_each_member(one).fillna(-1).to_numpy().tolist()
    assert found == [["m", 50, 0, 100], ["n", 0, -50, -1]]
    figures = [
        indicators(words, with_one_run(member_counts(reference, words))) for words in (one, other)
    ]
    spread = uncertainty.spread([one, other], figures).set_index("measure")
    assert spread.loc["i1", ["mean", "min", "max"]].tolist() == [25, 0, 50]
    assert spread.loc["same_cluster", "mean"] == 50


def test_causes_and_remedies():
    train = [said("to [oslo](city)")] * 10
    test = [said(text) for text in ("to [oslo](city)", "to [ur](city)", "to oslo", "to [oslo](x)")]
    tags = ["O", "B-city", "O", "O", "O", "B-city", "O", "B-city"]
    words = cluster_words(test, {"m": tags, "n": tags})
    words = words.join(describe(train, test)).assign(predicted_cluster="AC")
    remedies = causes.remedies(words, {"x": "unseen label"})
    assert remedies[["remedy", "words"]].to_numpy().tolist() == [["", 2], ["unseen label", 1]]
    unseen = causes.breakdown(words).query("factor == 'unseen_word'")
    assert unseen[["value", "words", "ac"]].to_numpy().tolist() == [["no", 2, 50], ["yes", 1, 0]]


@pytest.mark.parametrize("shared_difficulty", [True, False])
def test_the_hard_subset_helps_only_if_systems_find_the_same_utterances_hard(shared_difficulty):
    rng, size = np.random.default_rng(6), 2000
    hard = rng.random(size) < 0.2 if shared_difficulty else np.full(size, 0.2)
    errors = {"a": 0.1, "b": 0.3, "c": 0.5, "d": 0.7}
    tags = {
        m: np.where(rng.random(size) < hard * e, "O", "B-x").tolist() for m, e in errors.items()
    }
    test = [said("[w](x)")] * size
    words = cluster_words(test, tags).assign(unit=range(size))
    checks = hard_subset.check_on_members_left_out(words, member_counts(test, words), rng)
    assert len(checks) == 6
    assert (checks.beats_random.mean() > 90) == shared_difficulty
