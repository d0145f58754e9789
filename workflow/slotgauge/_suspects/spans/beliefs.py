"""One probability for each word's likeliest tags, from the committee and from the corpus.

A log-linear model weighs the two, with separate weights for words that training lacks. It is
fitted to the labels under audit, allowing for a small share of them to be noise.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import log_softmax

from slotgauge._members.context import Integers
from slotgauge._model.outputs import Probabilities
from slotgauge._model.spans import OUTSIDE
from slotgauge._suspects.calibration import Floats, candidates_of, fit_weights, probabilities_of
from slotgauge._suspects.spans.evidence import Evidence

_LEAST_PROBABILITY = 1e-6
_NOISE = 0.002  # the chance that a word is given some particular wrong tag
_SHARPNESS = 4  # a member's weight falls with this power of its errors
_MOST_LEVELS_OF_VOTES = 20  # a system with no probabilities has only the shares of its runs


class Beliefs(NamedTuple):
    """For each word, its candidate tags (the given one first) and their log probabilities."""

    candidates: Integers
    calibrated: Floats
    committee: Floats  # the members' mean alone
    skilled: Floats  # the same, with more weight for members that are good at words of this kind
    best: Floats  # the most accurate member alone, of those with probabilities of their own
    best_member: int


def beliefs(
    members: Sequence[Probabilities],
    labels: Sequence[str],
    evidence: Evidence,
    rows: Integers,
    unseen: NDArray[np.bool_],
) -> Beliefs:
    """`rows` says which of the corpus's words the members have tagged."""
    candidates = candidates_of(members, labels, evidence.given[rows], OUTSIDE)
    opinions = [probabilities_of(member, labels, candidates) for member in members]
    committee = np.log(np.mean(opinions, axis=0) + _LEAST_PROBABILITY)
    columns = [*(np.log(p + _LEAST_PROBABILITY) for p in opinions), committee]
    known = {label for member in members for label in member.labels}
    for kind in ([label == OUTSIDE for label in labels], [label not in known for label in labels]):
        columns.append(np.array(kind)[candidates])
    columns += _corpus_features(evidence, rows, candidates)
    features = np.stack(columns, axis=2, dtype=np.float32)

    start = np.where(np.arange(len(columns)) < len(members), 0.8 / len(members), 0)
    calibrated, skilled = np.empty((2, *candidates.shape), dtype=np.float32)
    in_a_slot = candidates[:, 0] != labels.index(OUTSIDE)
    for group in (unseen, ~unseen):
        shares = _member_weights([p[group] for p in opinions], in_a_slot[group])
        mixed = sum(share * p[group] for share, p in zip(shares, opinions, strict=True))
        skilled[group] = np.log(mixed + _LEAST_PROBABILITY)
        part = features[group]
        weights = fit_weights(part, start, _NOISE)
        calibrated[group] = log_softmax(part @ weights.astype(np.float32), axis=1)
    # Votes say nothing of doubt, so they would hide each error that their system repeats.
    is_graded = [len(np.unique(p)) > _MOST_LEVELS_OF_VOTES for p in opinions]
    best = int(np.argmax(_member_weights(opinions, in_a_slot) + is_graded))
    return Beliefs(candidates, calibrated, committee, skilled, columns[best], best)


def _member_weights(opinions: Sequence[Floats], in_a_slot: NDArray[np.bool_]) -> Floats:
    """Weigh each member by how well it finds the tags of labelled words.

    Unlabelled words are not counted, since a member that finds what annotators missed is no worse.
    """
    errors = np.array([1 + (p[in_a_slot].argmax(axis=1) > 0).sum() for p in opinions], float)
    weights = errors**-_SHARPNESS
    return weights / weights.sum()


def _corpus_features(evidence: Evidence, rows: Integers, candidates: Integers) -> Iterator[Floats]:
    for votes in evidence.votes(rows, candidates):
        yield np.log1p(2 * votes, dtype=np.float32)
        yield np.divide(votes, votes.sum(axis=1, keepdims=True) + 1, dtype=np.float32)
