"""How far the traffic and the test set can be told apart: a classifier two-sample test.

A classifier learns which side a message is from, and is asked of each one without having seen it
or its copies on either side. Resemblance is 100 if it does no better than chance, and 0 if it is
always right: 200 x (1 - AUROC).
"""

from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.linalg import inv

from slotgauge._stats.resampling import Estimate, Floats, Interval, effective_units
from slotgauge._stats.units import Numbers
from slotgauge._traffic.thinning import chances_to_stay
from slotgauge._traffic.vectors import Vectors

FEWEST_MESSAGES = 20  # different ones, on each side
_MOST_MESSAGES = 2000  # of each side. Memory grows with its square
_PENALTY = 3.0
# Each of two messages helps to score the other, so every pair counts twice in the AUROC.
_VARIANCE_OF_REUSE = 2


class Side(NamedTuple):
    """Different messages: each one's row of the vectors, its count, and the unit it stands in."""

    rows: Numbers
    counts: Numbers
    units: Numbers


def resemblance(vectors: Vectors, test: Side, traffic: Side) -> Interval:
    """A message that both sides have must have the same unit in both."""
    size = min(len(test.rows), len(traffic.rows))
    if size < FEWEST_MESSAGES:
        return Interval(np.nan, 0.0, 100.0)
    rng = np.random.default_rng(0)
    both = pd.concat([_weighted(side, size, rng) for side in (test, traffic)], keys=[-1.0, 1.0])
    sides, weights = both.index.get_level_values(0).to_numpy(), both["weight"].to_numpy()
    scores = _held_out_scores(vectors[both["row"]], sides, weights, both["unit"].to_numpy())
    _, low, high = auroc = _auroc(both.assign(score=scores.round(6)))
    return Interval(*(float(np.clip(2 * (100 - x), 0, 100)) for x in (auroc.value, high, low)))


def _weighted(side: Side, size: int, rng: np.random.Generator) -> pd.DataFrame:
    """Weigh each message by its chance to be in a sample that has `size` different ones.

    A long log has more of the rare messages than a short test set from the same source. This
    evens that out, and no message counts more than once, however often it is repeated.
    """
    taken = chances_to_stay(side.counts, _MOST_MESSAGES)
    weights = chances_to_stay(side.counts, size) / taken
    table = pd.DataFrame({"row": side.rows, "unit": side.units, "weight": weights})
    table = table[rng.random(len(table)) < taken]
    return table.assign(weight=table["weight"] / table["weight"].mean() * min(size / len(table), 1))


def _held_out_scores(vectors: Vectors, sides: Floats, weights: Floats, units: Numbers) -> Floats:
    """Ridge regression gives what it would say of a unit left out, without being fitted again."""
    centred = vectors - np.average(vectors, axis=0, weights=weights)
    system = centred @ centred.T
    system[np.diag_indices_from(system)] += _PENALTY / weights
    inverse = inv(system, overwrite_a=True, assume_a="pos")
    coefficients, scores = inverse @ sides, np.empty(len(sides))
    for rows in map(np.asarray, pd.Series(units).groupby(units).indices.values()):
        errors = np.linalg.solve(inverse[np.ix_(rows, rows)], coefficients[rows])
        scores[rows] = sides[rows] - errors
    return scores


def _auroc(both: pd.DataFrame) -> Interval:
    """In percent. Its variance is that of DeLong and others (1988), summed by unit."""
    test, traffic = both.loc[[-1.0]], both.loc[[1.0]]
    wins = np.concatenate([1 - _share_below(test, traffic), _share_below(traffic, test)])
    shares = both["weight"] / both["weight"].groupby(level=0).transform("sum")
    value = float(np.average(wins, weights=shares).clip(0, 1))
    variance = np.square((shares * (wins - value)).groupby(both["unit"]).sum()).sum()
    units = min(
        effective_units(side.groupby("unit")["weight"].sum().to_numpy()) for side in (test, traffic)
    )
    error = 100 * np.sqrt(_VARIANCE_OF_REUSE * variance) if units > 1 else np.inf
    return Estimate(
        100 * value, error, max(units - 1, 1), 2 * min(len(test), len(traffic))
    ).interval


def _share_below(side: pd.DataFrame, other: pd.DataFrame) -> Floats:
    """Return the share of the other side that has a lower score than each. A tie counts half."""
    ordered = other.sort_values("score")
    shares = np.cumsum([0, *ordered["weight"]]) / ordered["weight"].sum()
    below = np.searchsorted(ordered["score"], side["score"], "left")
    not_above = np.searchsorted(ordered["score"], side["score"], "right")
    halfway: Floats = (shares[below] + shares[not_above]) / 2
    return halfway
