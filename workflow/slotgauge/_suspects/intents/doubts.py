"""How likely each intent is to be wrong.

A log-linear model weighs the classifiers against what they cannot see: the slots that the
utterance is labelled with, and the intents of the utterances most like it in its own split.
Out of scope is one more intent, with the chance that each classifier gives to rejection.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.special import expit, softmax

from slotgauge._model.corpus import Corpus, Utterance
from slotgauge._model.intents import intents_of, spellings
from slotgauge._model.outputs import Probabilities, SystemOutput
from slotgauge._model.scope import Scope, large_unknown_labels, scope_of
from slotgauge._suspects.calibration import Floats, candidates_of, fit_weights, probabilities_of
from slotgauge._suspects.held_out import HeldOut
from slotgauge._suspects.intents.neighbours import Neighbours

_LEAST_PROBABILITY, _TINY = 1e-4, 1e-12
# The model is too sure. These turn its log odds into those of real corrections to powerplay11, so
# that suspect intents and suspect spans can share one list.
_SLOPE, _SHIFT = 0.6, -3.3
_NOISE = 0.01  # the chance that an utterance is given some particular wrong intent
_ERRORS_BY_LIKENESS = 0.7  # the share of errors that go to a like intent, and not to any intent
_SIMILAR_SHOWN = 3


class Doubt(NamedTuple):
    utterance: int
    proposed: str
    score: float
    nearest: Sequence[int]


def doubts_of(corpus: Corpus, part: HeldOut) -> Iterator[Doubt]:
    indices = [index for index in part.witnesses if corpus.utterances[index].intent]
    scope = scope_of(corpus)
    witnesses = scope.merged([corpus.utterances[index] for index in indices])
    intents = np.array(intents_of(witnesses))
    has_intent = np.isin(part.utterances, indices)
    tables = filter(None, (with_rejection(member, scope) for member in part.members))
    members = [one._replace(table=one.table[has_intent]) for one in tables]
    labels = sorted({*intents.tolist(), *(label for one in members for label in one.labels)})
    given = np.searchsorted(labels, intents)
    judged = np.flatnonzero(np.isin(indices, part.utterances))

    # A large label that the members lack may mean out of scope, and is a rival everywhere too.
    known = {label for member in members for label in member.labels}
    unknown = large_unknown_labels([witnesses[row] for row in judged.tolist()], known, scope)
    outside = [label for label in (*scope.labels[:1], *unknown) if label in labels]
    candidates = candidates_of(members, labels, given[judged], *outside)
    neighbours = Neighbours(witnesses, judged)
    opinions = [probabilities_of(member, labels, candidates) for member in members]
    columns = [np.log(p + _LEAST_PROBABILITY) for p in (*opinions, np.mean(opinions, axis=0))]
    columns += [neighbours.support(given, candidates, sharpness) for sharpness in (2, 6)]
    columns.append(_slot_evidence(witnesses, given, judged, candidates))
    columns += [
        np.isin(labels, outside)[candidates],
        ~np.isin(labels, [*known, *outside])[candidates],
    ]
    features = np.stack(columns, axis=2, dtype=np.float32)
    start = np.where(np.arange(len(columns)) < len(members), 0.9 / len(members), 0)
    chances = softmax(features @ fit_weights(features, start, _NOISE), axis=1)

    chances[:, 1:] *= _confusability(np.mean(opinions, axis=0), candidates, len(labels))
    rivals = chances[:, 1:].sum(axis=1)
    proposed = candidates[np.arange(len(judged)), 1 + chances[:, 1:].argmax(axis=1)]
    scores = expit(_SLOPE * np.log((rivals + _TINY) / (chances[:, 0] + _TINY)) + _SHIFT)
    spelling = spellings(corpus.utterances)
    for row, label, score, nearest in zip(
        judged, proposed, scores, neighbours.nearest(), strict=True
    ):
        shown = [indices[n] for n in nearest[:_SIMILAR_SHOWN]]
        yield Doubt(indices[row], spelling.get(labels[label], labels[label]), float(score), shown)


def with_rejection(member: SystemOutput, scope: Scope) -> Probabilities | None:
    """The intents in scope share a member's confidence, and out of scope has the rest."""
    if not (member.intent_probabilities and member.confidences and scope.labels):
        return member.intent_probabilities
    labels, table = member.intent_probabilities
    in_scope = [column for column, label in enumerate(labels) if label not in scope.labels]
    shares = table[:, in_scope].astype(np.float32)
    shares /= shares.sum(axis=1, keepdims=True).clip(np.finfo(np.float32).tiny)
    confidences = np.array(member.confidences, np.float32)[:, None]
    table = np.hstack([shares * confidences, 1 - confidences])
    return Probabilities([*map(labels.__getitem__, in_scope), scope.label], table)


def _confusability(opinion: Floats, candidates: np.ndarray, intents: int) -> Floats:
    """How much oftener than by chance each rival would be mislabelled as the given intent.

    People are taken to confuse the intents between which the classifiers waver.
    """
    wavering = np.zeros((intents, intents))
    np.add.at(wavering, (candidates[:, :1], candidates[:, 1:]), opinion[:, 1:])
    wavering += wavering.T + 1e-3
    by_likeness = intents * wavering / wavering.sum(axis=1, keepdims=True)
    ratio = _ERRORS_BY_LIKENESS * by_likeness + 1 - _ERRORS_BY_LIKENESS
    return ratio[candidates[:, 1:], candidates[:, :1]]


def _slot_evidence(
    witnesses: Sequence[Utterance], given: np.ndarray, judged: np.ndarray, candidates: np.ndarray
) -> Floats:
    """Naive Bayes: how likely each candidate makes the utterance's slots, by the other labels."""
    slots = [{span.slot for span in utterance.spans} or {""} for utterance in witnesses]
    columns, _ = pd.factorize(np.array([slot for its_slots in slots for slot in sorted(its_slots)]))
    rows = np.repeat(np.arange(len(slots)), list(map(len, slots)))
    has_slot = sparse.csr_array((np.ones(len(rows)), (rows, columns)))
    together = np.zeros((candidates.max() + given.max() + 1, has_slot.shape[1]))
    np.add.at(together, (given[rows], columns), 1)
    sizes, overall = np.bincount(given, minlength=len(together)), has_slot.mean(axis=0)

    evidence, pairs = np.zeros(candidates.shape, np.float32), has_slot[judged].tocoo()
    is_own = np.arange(candidates.shape[1]) == 0
    others = together[candidates[pairs.row], pairs.col[:, None]] - is_own
    usual = overall[pairs.col, None]
    shares = (others + usual) / (sizes[candidates[pairs.row]] - is_own + 1)
    np.add.at(evidence, pairs.row, np.log(shares / usual))
    return evidence
