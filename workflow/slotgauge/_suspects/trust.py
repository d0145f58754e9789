"""How far to trust a judge, and the scores that take its answers in.

The log odds that an utterance is wrong are the committee's, plus a weight times the judge's answer
in standard units. The weight is not known. A reviewer's decisions tell of it, and so, more
faintly, does the committee: a judge that is any good tends to agree with it.

benchmarks/judge.py shows what these constants do to simulated judges.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import expit, log_expit, logit, logsumexp, softmax

Floats = NDArray[np.float64]

# A judge may be useless, fair, good or excellent. Each has its weight and its prior chance. One
# that is contrary counts as useless and is not inverted, since the reviewer also reads its reasons.
_WEIGHTS = np.array([0, 0.75, 1.5, 2.5])
_PRIOR = np.array([0.1, 0.3, 0.3, 0.3])
# The committee's log odds may all be too high or too low, which is no fault of the judge.
_OFFSETS, _SPREAD_OF_OFFSETS = np.linspace(-3, 3, 25), 2.0
# It may be the committee that is mistaken, so agreement changes a weight's odds by this at most.
_MOST_FROM_AGREEMENT = np.log(100)
_LEAST_TRUSTED_WEIGHT = 0.4
_SUREST_ANSWER, _SUREST_SCORE = 0.98, 1 - 1e-9
_EVEN_ANSWERS_IMAGINED = 2  # so that a lone answer is not its own centre
_LEAST_SPREAD = 1.0  # a judge that always says much the same says little


class Trust(NamedTuple):
    """`centre` and `spread` describe the log odds of the judge's answers."""

    weight: float
    centre: float
    spread: float
    decisions: int

    @property
    def is_trusted(self) -> bool:
        return self.weight >= _LEAST_TRUSTED_WEIGHT

    def scores(self, committee: ArrayLike, judge: ArrayLike) -> Floats:
        """A suspect keeps its score if its answer is NaN, or if it is certain, as a conflict is."""
        scores, shifts = np.asarray(committee, float), self.weight * self._standard(judge)
        joined = np.minimum(expit(logit(scores) + shifts), _SUREST_SCORE)
        return np.where(np.isnan(shifts) | (scores >= 1), scores, joined)

    def _standard(self, judge: ArrayLike) -> Floats:
        return (_log_odds(judge) - self.centre) / self.spread


def trust_in(committee: ArrayLike, judge: ArrayLike, is_wrong: ArrayLike = np.nan) -> Trust:
    """Each has an item for each answered utterance. `is_wrong` is NaN until a reviewer decides."""
    odds = _log_odds(judge)
    centre = odds.sum() / (len(odds) + _EVEN_ANSWERS_IMAGINED)
    spread = max(np.sqrt(np.sum((odds - centre) ** 2) / max(len(odds), 1)), _LEAST_SPREAD)
    shifts = _WEIGHTS[:, None] * (odds - centre) / spread

    scores = np.clip(np.asarray(committee, float), 1e-3, 1 - 1e-3)
    outcomes = np.broadcast_to(np.asarray(is_wrong, float), odds.shape)
    decided = ~np.isnan(outcomes)
    evidence = _fit_to_decisions(scores[decided], shifts[:, decided], outcomes[decided])
    if len(odds):
        evidence += _agreement(scores, shifts).clip(-_MOST_FROM_AGREEMENT, _MOST_FROM_AGREEMENT)
    weight = softmax(np.log(_PRIOR) + evidence) @ _WEIGHTS
    return Trust(float(weight), float(centre), float(spread), int(decided.sum()))


def _log_odds(judge: ArrayLike) -> Floats:
    return logit(np.clip(np.asarray(judge, float), 1 - _SUREST_ANSWER, _SUREST_ANSWER))


def _fit_to_decisions(scores: Floats, shifts: Floats, outcomes: Floats) -> Floats:
    """Return the log likelihood of the decisions under each weight."""
    odds = logit(scores) + shifts + _OFFSETS[:, None, None]
    likelihoods = log_expit(np.where(outcomes == 1, odds, -odds)).sum(axis=2)
    return logsumexp(likelihoods - (_OFFSETS[:, None] / _SPREAD_OF_OFFSETS) ** 2 / 2, axis=0)


def _agreement(scores: Floats, shifts: Floats) -> Floats:
    """Return how much likelier each weight makes the pairing of answers and scores than chance."""
    by_judge = expit(logit(scores.mean()) + shifts)
    share = by_judge.mean(axis=1, keepdims=True)
    ratios = scores * by_judge / share + (1 - scores) * (1 - by_judge) / (1 - share)
    return np.log(ratios).sum(axis=1)
