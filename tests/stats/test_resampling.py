"""Intervals and tests with few groups, against SciPy, and what must hold of any counts."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from made_units import apart, in_units
from slotgauge._scoring.systems import compare_systems
from slotgauge._stats.resampling import Share, difference, estimate, f1_share
from slotgauge._stats.units import units_of
from support import said

SIZES = st.lists(st.integers(5, 300), min_size=2, max_size=30)
MISSED, MISLABELLED, SPURIOUS = [0, 0, 1], [0, 1, 1], [1, 2, 1]


def groups_of(sizes):
    return in_units(np.repeat(np.arange(len(sizes)), sizes))


def accuracy(hits, sizes):
    """The first `hits` labels of each group are right."""
    parts = np.concatenate([np.arange(size) < hit for hit, size in zip(hits, sizes, strict=True)])
    return Share(parts.astype(int), np.ones(len(parts), int))


def test_on_equal_groups_the_test_is_the_paired_t_test():
    first, second, sizes = [990, 900, 950, 970, 800], [700, 850, 500, 900, 610], [1000] * 5
    gap = difference(accuracy(first, sizes), accuracy(second, sizes), groups_of(sizes))
    peer = stats.ttest_rel(np.divide(first, 10), np.divide(second, 10))
    assert gap.p_value == pytest.approx(peer.pvalue)
    assert gap.interval()[1:] == pytest.approx(tuple(peer.confidence_interval()))


@pytest.mark.parametrize("wins", range(13))
@pytest.mark.parametrize("losses", [0, 1, 2])
def test_on_few_differences_the_test_finds_what_the_sign_test_does(wins, losses):
    first, second = np.ones((2, 1000), int)
    first[:losses], second[losses : losses + wins] = 0, 0
    gap = difference(Share(first, np.ones(1000)), Share(second, np.ones(1000)), apart(1000))
    exact = stats.binomtest(wins, wins + losses).pvalue if wins else 1
    assert (gap.p_value < 0.05) == (exact < 0.05)


def test_with_many_units_an_interval_agrees_with_scipys_bootstrap():
    rng = np.random.default_rng(5)
    wholes = rng.integers(1, 40, 500)
    share = Share(rng.binomial(wholes, rng.beta(4.8, 1.2, 500)), wholes)
    peer = stats.bootstrap(share, lambda a, b: 100 * a.sum() / b.sum(), paired=True, rng=1)
    assert estimate(share, apart(500)).interval[1:] == pytest.approx(
        peer.confidence_interval, abs=0.15
    )


@pytest.mark.parametrize("hits", [0, 1, 250, 499, 500])
def test_independent_labels_have_the_exact_binomial_interval(hits):
    found = estimate(accuracy([hits], [500]), apart(500)).interval
    exact = np.multiply(stats.binomtest(hits, 500).proportion_ci(), 100)
    assert found[1:] == pytest.approx(exact, abs=0.02)


@given(st.integers(2, 30), st.integers(1, 100), st.floats(0, 1), st.floats(0, 1))
def test_groups_that_agree_are_no_surer_than_their_counts(groups, size, one, other):
    sizes, hits, others = [size] * groups, round(one * size), round(other * size)
    first, second = accuracy([hits] * groups, sizes), accuracy([others] * groups, sizes)
    _, low, high = estimate(first, groups_of(sizes)).interval
    exact = stats.binomtest(hits * groups, size * groups).proportion_ci()
    assert low <= 100 * exact.low + 1e-6
    assert high >= 100 * exact.high - 1e-6
    differing = abs(hits - others) / size
    wald = 100 * 1.959 * np.sqrt(differing * (1 - differing) / (size * groups))
    assert difference(first, second, groups_of(sizes)).margin() > wald


@given(SIZES, st.integers(0), st.sampled_from([MISSED, MISLABELLED, SPURIOUS]))
def test_a_perfect_systems_first_error_widens_its_interval_and_lowers_it(sizes, place, error):
    perfect, units = np.ones((sum(sizes), 3), int), groups_of(sizes)
    flawed = perfect.copy()
    flawed[place % len(flawed)] = error
    before, after = (estimate(f1_share(counts), units).interval for counts in (perfect, flawed))
    assert after.low <= before.low
    assert after.high - after.low >= before.high - before.low - 0.01
    same, apart_by_one = (
        difference(f1_share(counts), f1_share(perfect), units) for counts in (perfect, flawed)
    )
    assert apart_by_one.margin() >= same.margin() > 0


@given(st.lists(st.integers(120, 150), min_size=2, max_size=30))
def test_a_miss_in_the_worst_group_widens_a_good_systems_interval_and_lowers_it(hits):
    sizes, fewer = [150] * len(hits), np.array(hits)
    fewer[fewer.argmin()] -= 1
    before, after = (estimate(accuracy(h, sizes), groups_of(sizes)).interval for h in (hits, fewer))
    assert after.low <= before.low
    assert after.high - after.low >= before.high - before.low - 0.01 or after.low < 5


@given(SIZES, st.lists(st.integers(1, 3), min_size=2, max_size=6), st.integers(0, 99))
def test_a_lead_is_found_exactly_where_its_interval_excludes_zero(sizes, runs, seed):
    rng, total = np.random.default_rng(seed), sum(sizes)

    def run(recall):
        is_found = rng.random(total) < recall
        return np.column_stack([is_found, is_found, np.ones(total)]).astype(int)

    recalls = rng.uniform(0.6, 0.9, len(runs))
    systems = {str(n): [run(recalls[n]) for _ in range(count)] for n, count in enumerate(runs)}
    for row in compare_systems(systems, groups_of(sizes)):
        assert row["significant"] == (row["gap_low"] > 0) == (row["p_holm"] < 0.05)
        assert row["confidence"] >= 95


@pytest.mark.parametrize("sizes", [[250] * 3, [150] * 5, [600, 100, 50]])
def test_a_wide_gap_in_every_one_of_few_documents_is_found(sizes):
    wobble = np.resize([0.02, -0.02, 0], len(sizes))
    first, second = (accuracy(np.multiply(sizes, r), sizes) for r in (0.97, 0.34 + wobble))
    assert difference(first, second, groups_of(sizes)).p_value < 0.05


def test_labels_in_one_unit_alone_allow_any_figure():
    first, second = Share(np.array([9, 0]), np.array([9, 0])), Share(np.zeros(2), np.array([9, 0]))
    assert estimate(first, apart(2)).interval == (100, 0, 100)
    assert estimate(second, apart(2)).interval == (0, 0, 100)
    gap = difference(first, second, apart(2))
    assert (gap.p_value, gap.interval()) == (1, (100, -100, 100))


def test_copies_are_no_new_evidence():
    def intervals(copies):
        units = units_of([said(f"w{n}") for n in range(20)] * copies)
        right = np.ones(20 * copies, int)
        perfect, flawed = Share(right, right), Share(np.tile(np.arange(20) > 2, copies), right)
        return [*estimate(perfect, units).interval, *difference(perfect, flawed, units).interval()]

    assert intervals(50) == pytest.approx(intervals(1))
