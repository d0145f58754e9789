"""The share of wrong utterances from 200 decisions, with the corrected labels as the reviewer.

python benchmarks/noise.py
"""

import numpy as np
import pandas as pd
from scipy.stats import hypergeom

from corrected import PAIRS, audited
from slotgauge._model.tasks import tested
from slotgauge._report.markup import markdown
from slotgauge._review.sample import suspicion_of_each
from slotgauge._stats.noise import Sample, share_wrong
from slotgauge._stats.sampling import draw, stratum_of_each_turn, stratum_sizes

SIZE, SAMPLES = 200, 4000


def simulated(is_wrong, suspicion):
    rng, population, truth = np.random.default_rng(1), len(is_wrong), 100 * is_wrong.mean()
    sample = Sample(stratum_of_each_turn(population, SIZE), stratum_sizes(population))
    found = [share_wrong(sample, is_wrong[draw(suspicion, SIZE, rng)]) for _ in range(SAMPLES)]
    values, lows, highs = np.transpose(found)
    # A plain random sample is one stratum, and gets the same kind of interval.
    plain = Sample(np.zeros(SIZE, int), np.array([population]))
    chances = hypergeom.pmf(range(SIZE + 1), population, is_wrong.sum(), SIZE)
    intervals = [share_wrong(plain, np.arange(SIZE) < wrong) for wrong in range(SIZE + 1)]
    return {
        "wrong, %": truth,
        "mean estimate": values.mean(),
        "covered, %": 100 * np.mean((lows <= truth) & (truth <= highs)),
        "width": np.mean(highs - lows),
        "plain width": chances @ [high - low for _, low, high in intervals],
    }


def of_pair(name):
    results, corrected = audited(name)
    is_wrong = np.array(
        [a.spans != b.spans for a, b in zip(tested(results.corpus()), corrected, strict=True)]
    )
    return simulated(is_wrong, suspicion_of_each(len(is_wrong), [results.suspects()]))


if __name__ == "__main__":
    table = pd.DataFrame({name: of_pair(name) for name in PAIRS}).T
    print(markdown(table.rename_axis("corpus").reset_index()))
