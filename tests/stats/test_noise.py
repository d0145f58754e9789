"""The estimate of a share from a stratified sample."""

import numpy as np
import pytest

from slotgauge._stats.noise import Sample, plausible_weights, share_wrong
from slotgauge._stats.sampling import draw, stratum_of_each_turn, stratum_sizes


@pytest.mark.parametrize(
    ("population", "size", "rate", "skill"),
    [(5000, 200, 0.02, 2), (5000, 200, 0.1, 1), (300, 200, 0.3, 1), (2000, 40, 0.3, -1)],
)
def test_the_estimate_is_unbiased_and_its_interval_covers(population, size, rate, skill):
    rng = np.random.default_rng(0)
    is_wrong = rng.random(population) < rate
    suspicion = skill * is_wrong + rng.normal(size=population)
    sample = Sample(stratum_of_each_turn(population, size), stratum_sizes(population))
    found = [share_wrong(sample, is_wrong[draw(suspicion, size, rng)]) for _ in range(500)]
    (values, lows, highs), truth = np.transpose(found), 100 * is_wrong.mean()
    assert abs(values.mean() - truth) < 3 * values.std() / len(found) ** 0.5
    assert np.mean((lows <= truth) & (truth <= highs)) >= 0.93
    assert np.mean(highs - lows) < 6 * values.std()


def test_the_bootstrap_of_a_small_sample_has_the_variance_of_its_total():
    values, population = np.array([0, 0, 0, 1, 0, 2, 0, 5]), 1000
    sample = Sample(np.zeros(len(values), int), np.array([population]))
    totals = plausible_weights(sample, values > 0, np.random.default_rng(0)) @ values
    expected = population * (population - len(values)) * values.var(ddof=1) / len(values)
    assert totals.var() == pytest.approx(expected, rel=0.12)
