"""A classifier's confidence that an utterance is in scope, with a threshold from held-out data.

Two things count equally: how like the utterance is to its nearest example, and how far its best
intent leads. Their sum finds more than the nearest example or the highest probability does.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from slotgauge._files import value_sha256
from slotgauge._model.copies import copy_key
from slotgauge._model.corpus import Utterance
from slotgauge._model.intents import intent_counts, intents_of

Floats = NDArray[np.floating]
Utterances = Sequence[Utterance]

THRESHOLD = 0.5  # confidences are shifted so that this is every member's own, in every fold
_FOLDS = 5
# A large corpus needs fewer trials: until so many utterances, or examples of out of scope, are met.
# Fewer examples than that in training are too rare there to set a threshold: it would reject none.
_ENOUGH_HELD_OUT, _ENOUGH_EXAMPLES = 2000, 100
_FEWEST_EXAMPLES_IN_DEV = 10
_SHARE_OF_NEW_INTENTS_REJECTED = 2 / 3


class Evidence(NamedTuple):
    """For each utterance: its best intent in scope, and the two signs that it is in scope.

    `lead` is over the score of out of scope if training has that, or else over the mean score.
    `similarity` is 0 throughout if training has that, since the lead then does better alone.
    """

    intents: list[str]
    similarity: Floats
    lead: Floats

    @property
    def signs(self) -> Floats:
        return np.column_stack([self.similarity, self.lead])


def calibrated(
    trial: Callable[[Utterances, Utterances], Evidence],
    train: Utterances,
    dev: Utterances,
    out_of_scope: str,
) -> Callable[[Evidence], Floats] | None:
    """Return what turns evidence into confidences, or None if nothing can be held out.

    `trial` trains on its first utterances, and gives its evidence on the others. Where out of scope
    has few examples or none, whole intents are held out and stand in for it.
    """
    signs, labels, said, is_new = [], [], [], []
    dev_serves = intent_counts(dev)[out_of_scope] >= _FEWEST_EXAMPLES_IN_DEV
    has_enough = dev_serves or intent_counts(train)[out_of_scope] >= _ENOUGH_EXAMPLES
    for kept, held in [(train, dev)] if dev_serves else _trials(train, out_of_scope, has_enough):
        known = intent_counts(kept).keys() - {out_of_scope}
        if known and held:
            evidence = trial(kept, held)
            signs.append(evidence.signs)
            labels += intents_of(held)
            said += evidence.intents
            is_new += [intent not in known for intent in intents_of(held)]
    if not signs:
        return None
    spread = np.concatenate(signs).std(axis=0)
    weights = np.divide(1, spread, out=np.zeros_like(spread), where=spread > 1e-6)
    scores, given = np.concatenate(signs) @ weights, np.array(labels)
    is_out = given == out_of_scope
    if has_enough or not any(is_new):
        threshold = _most_accurate(scores, given == np.array(said), is_out)
    else:
        threshold = float(np.quantile(scores[is_new], _SHARE_OF_NEW_INTENTS_REJECTED))
    return lambda evidence: expit(evidence.signs @ weights - threshold)


def _trials(
    train: Utterances, out_of_scope: str, has_examples: bool
) -> Iterator[tuple[Utterances, Utterances]]:
    """Yield what to train on and what to hold out. Copies stay on one side."""
    intents = sorted(intent_counts(train).keys() - {out_of_scope}, key=value_sha256)
    fold_of_intent = {} if has_examples else {one: n % _FOLDS for n, one in enumerate(intents)}
    folds = [
        (int(value_sha256(copy_key(utterance)), 16) % _FOLDS, fold_of_intent.get(intent or ""))
        for utterance, intent in zip(train, intents_of(train), strict=True)
    ]
    missing = _ENOUGH_EXAMPLES if has_examples else _ENOUGH_HELD_OUT
    for fold in range(_FOLDS):
        held = [u for u, its in zip(train, folds, strict=True) if fold in its]
        kept = [u for u, its in zip(train, folds, strict=True) if fold not in its]
        yield kept, held if has_examples else held[:: len(held) // _ENOUGH_HELD_OUT or 1]
        missing -= intent_counts(held)[out_of_scope] if has_examples else len(held)
        if missing <= 0:
            return


def _most_accurate(scores: Floats, is_right: NDArray[np.bool_], is_out: NDArray[np.bool_]) -> float:
    """A rejection gains an utterance that is out of scope, and loses one that was right."""
    order = scores.argsort()
    gains = np.cumsum([0, *(1 * is_out - 1 * is_right)[order]])
    edges = np.concatenate([[scores.min() - 2], scores[order], [scores.max() + 2]])
    return float(edges[gains.argmax() :][:2].mean())
