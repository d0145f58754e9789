"""Seeded simulations whose truth is known, and checks against SciPy and enumeration."""

from itertools import product

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from slotgauge._analysis import causes, hard_subset, resampling, uncertainty
from slotgauge._analysis.clusters import cluster_words
from slotgauge._analysis.familiarity import describe
from slotgauge._analysis.measures import member_counts
from support import said

TRIALS, UTTERANCES = 400, 300


@pytest.fixture
def quick(monkeypatch):
    monkeypatch.setattr(resampling, "RESAMPLES", 400)
    monkeypatch.setattr(resampling, "SHUFFLES", 400)


def simulated_counts(rng, systems):
    """Equal systems whose errors cluster in hard utterances. Each has a true F1 of 80."""
    spans, ease = rng.integers(1, 6, UTTERANCES), rng.beta(4, 1, UTTERANCES)
    return {s: np.column_stack([rng.binomial(spans, ease), spans, spans]) for s in systems}


def test_f1_intervals_cover_the_truth_and_equal_systems_differ_one_time_in_twenty(quick):
    rng, covered, rejected = np.random.default_rng(1), [], []
    for _ in range(TRIALS):
        intervals, pairs = uncertainty.compare_systems(simulated_counts(rng, "ab"), rng)
        covered += list(intervals.f1_low.le(80) & intervals.f1_high.ge(80))
        rejected.append(pairs.significant[0])
    print(f"F1 coverage {np.mean(covered):.1%}, false findings {np.mean(rejected):.1%}")
    assert 0.925 <= np.mean(covered) <= 0.975
    assert 0.025 <= np.mean(rejected) <= 0.075


def test_i1_intervals_cover_the_truth(quick):
    rng, covered = np.random.default_rng(2), []
    for _ in range(TRIALS):
        utterance = np.repeat(np.arange(UTTERANCES), rng.integers(2, 9, UTTERANCES))
        fails = rng.random(len(utterance)) < rng.beta(0.5, 2, UTTERANCES)[utterance]  # I1 is 20
        words = pd.DataFrame({"utterance": utterance, "cluster": np.where(fails, "NC", "AC")})
        words["reference"] = rng.choice(["O", "B-x"], len(words))
        words = words.assign(predicted_cluster="AC", predicted_cluster_grouped="AC")
        row = uncertainty.indicator_intervals(words, rng)
        covered.append(row["i1_low"] <= 20 <= row["i1_high"])
        assert not row["i2_beats_always_ac"]
    print(f"I1 coverage {np.mean(covered):.1%}")
    assert 0.925 <= np.mean(covered) <= 0.975


def test_a_gap_of_the_detectable_size_is_found_four_times_in_five(quick):
    rng = np.random.default_rng(3)
    gap = uncertainty.compare_systems(simulated_counts(rng, "ab"), rng)[1].detectable_gap[0]
    found = []
    for _ in range(TRIALS // 2):
        counts = simulated_counts(rng, "ab")
        counts["b"][:, 0] = rng.binomial(counts["b"][:, 0], 1 - gap / 80)
        found.append(resampling.paired_p_value(counts["a"], counts["b"], rng) < 0.05)
    assert 0.65 <= np.mean(found) <= 0.9


def test_systems_that_barely_differ_do_not_make_the_test_set_look_precise():
    first = np.ones((700, 3), dtype=int)
    second = np.vstack([[0, 1, 1], first[1:]])
    _, pairs = uncertainty.compare_systems({"a": first, "b": second}, np.random.default_rng(0))
    assert pairs.detectable_gap[0] == pytest.approx(100 * 8 / 700)


def test_the_paired_test_agrees_with_enumeration():
    rng = np.random.default_rng(4)
    first, second = (rows[:10] for rows in simulated_counts(rng, "ab").values())
    second[:4, 1] += 1
    gaps = [
        abs(np.subtract(*(resampling.f1(np.where(s, first, second).sum(0)) for s in (keep, ~keep))))
        for keep in np.array(list(product([True, False], repeat=10)))[:, :, None]
    ]
    exact = np.mean(np.array(gaps) >= gaps[0] - 1e-9)
    assert resampling.paired_p_value(first, second, rng) == pytest.approx(exact, abs=0.015)
    assert resampling.paired_p_value(first, first, rng) == 1


def test_an_interval_agrees_with_scipy():
    rng = np.random.default_rng(5)
    counts = simulated_counts(rng, "a")["a"]
    peer = stats.bootstrap(
        counts.T[:2], lambda c, n: 100 * c.sum() / n.sum(), paired=True, method="percentile", rng=1
    )
    found = resampling.interval(resampling.f1(resampling.resampled_totals(counts, rng)))
    assert found == pytest.approx(peer.confidence_interval, abs=0.25)


def test_holm():
    adjusted = resampling.holm(np.array([0.01, 0.04, 0.03, 0.005, 0.9]))
    assert adjusted == pytest.approx([0.04, 0.09, 0.09, 0.025, 0.9])


def test_corpora_that_the_data_cannot_order_are_tied():
    table = pd.DataFrame({"corpus": [*"abc"], "i2": [9, 10, 3], "i2_standard_error": [0.5] * 3})
    found = uncertainty.ranks(table.assign(members="m"))
    assert found[["rank", "tied_with"]].to_numpy().tolist() == [[1, "b"], [1, "a"], [3, ""]]
    found = uncertainty.ranks(table.assign(members=["m", "m, n", "m"]))
    assert found[["rank", "tied_with"]].to_numpy().tolist() == [[1, ""], [1, ""], [2, ""]]


def test_members_left_out_and_seeds():
    reference, right, wrong = [said("[a](x) [b](x)")], ["B-x", "B-x"], ["B-x", "O"]
    one, other = (
        cluster_words(reference, {"m": right, "n": tags}).assign(predicted_cluster="AC")
        for tags in (wrong, right)
    )
    found = uncertainty.without_each_member(one).fillna(-1).to_numpy().tolist()
    assert found == [["m", 50, 0, 100], ["n", 0, -50, -1]]
    spread = uncertainty.spread([one, other]).set_index("measure")
    assert spread.loc["i1", ["mean", "min", "max"]].tolist() == [25, 0, 50]
    assert spread.loc["same_cluster", "mean"] == 50


def test_causes_and_remedies():
    train = [said("to [oslo](city)")] * 10
    test = [said(text) for text in ("to [oslo](city)", "to [ur](city)", "to oslo", "to [oslo](x)")]
    tags = ["O", "B-city", "O", "O", "O", "B-city", "O", "B-city"]
    words = cluster_words(test, {"m": tags, "n": tags})
    words = words.join(describe(train, test)).assign(predicted_cluster="AC")
    assert dict(causes.remedies(words)[["slot", "remedy"]].to_numpy()) == {
        "city": causes.VALUE_LIST,
        "O": causes.LABELS,
        "x": causes.EXAMPLES,
    }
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
    words = cluster_words([said("[w](x)")] * size, tags)
    checks = hard_subset.check_on_members_left_out(words, member_counts(words), rng)
    assert len(checks) == 6
    assert (checks.beats_random.mean() > 90) == shared_difficulty
