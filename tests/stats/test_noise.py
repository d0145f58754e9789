"""The estimate of a share from a stratified sample."""

import numpy as np
import pytest

from slotgauge._stats.noise import Sample, corrected_f1, share_wrong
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


@pytest.mark.parametrize(("size", "rate"), [(30, 0.01), (30, 0.2), (200, 0.01), (200, 0.2)])
def test_a_corrected_score_is_covered_even_if_few_errors_are_found(size, rate):
    """A wrong utterance lacks up to three spans, which the system may have found."""
    rng, population = np.random.default_rng(0), 2000
    lacking = rng.integers(1, 4, population) * (rng.random(population) < rate)
    changes = np.column_stack([rng.binomial(lacking, 0.9), 0 * lacking, lacking])
    totals, suspicion = np.array([3000, 4000, 4000]), lacking + rng.normal(0, 2, population)
    correct, predicted, reference = totals + changes.sum(axis=0)
    sample = Sample(stratum_of_each_turn(population, size), stratum_sizes(population))
    found = [
        corrected_f1(totals, changes[rows], sample).interval(sample, lacking[rows] > 0)
        for rows in (draw(suspicion, size, rng) for _ in range(300))
    ]
    truth = 200 * correct / (predicted + reference)
    assert np.mean([low <= truth <= high for _, low, high in found]) >= 0.93
