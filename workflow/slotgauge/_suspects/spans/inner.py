"""Suspects among the spans that the flat view leaves out.

Each run of words within an outer span has a slot or none. A log-linear model, fitted to the labels
under audit, predicts which from the members' spans and from the same phrase elsewhere.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import softmax

from slotgauge._model.corpus import Corpus, Utterance
from slotgauge._model.outputs import Probabilities
from slotgauge._model.spans import Span, flat_view
from slotgauge._suspects.calibration import candidates_of, fit_weights, probabilities_of
from slotgauge._suspects.held_out import HeldOut
from slotgauge._suspects.spans.edits import MISSING, SPURIOUS, WRONG_SLOT
from slotgauge._suspects.spans.evidence import others_with
from slotgauge._suspects.spans.suspect import Suspect

_NONE = ""
_NOISE = 0.01
_PRIOR_ODDS = 30  # before the evidence, a label is taken to be this much likelier than a rival
_RARE_BUT_RIGHT = 0.03  # the chance of a right label that nothing else in the corpus is like
_LEAST_SCORE = 0.01


class _Run(NamedTuple):
    utterance: int
    start: int
    end: int
    slot: str
    outer: Span  # of the flat view; it holds the run or crosses it


def inner_suspects(corpus: Corpus, part: HeldOut, ignored: Collection[str]) -> Iterator[Suspect]:
    utterances = corpus.utterances
    hidden = {index: _hidden_spans(utterances[index]) for index in part.witnesses}
    widest = max((end - start for spans in hidden.values() for start, end, _ in spans), default=0)
    runs = [run for n in hidden if widest for run in _runs(n, utterances[n], hidden[n], widest)]
    rows = np.flatnonzero(np.isin([run.utterance for run in runs], part.utterances))
    if not len(rows):
        return
    # The commonest slots come first, and so are the candidates where the members propose none.
    labels = [slot for slot, _ in Counter([_NONE, *(run.slot for run in runs)]).most_common()]
    given, judged = np.array([labels.index(run.slot) for run in runs]), [runs[n] for n in rows]
    members = [
        _answers(judged, dict(zip(part.utterances, member.spans, strict=True)), labels)
        for member in part.members
        if member.spans
    ]
    candidates = candidates_of(members, labels, given[rows], _NONE)
    columns = [probabilities_of(member, labels, candidates) for member in members]
    columns += _corpus_features(corpus, part, runs, given, rows, candidates, labels)
    features = np.stack(columns, axis=2, dtype=np.float32)
    chances = softmax(features @ fit_weights(features, np.zeros(len(columns)), _NOISE), axis=1)
    rivals = chances[:, 1:].sum(axis=1)
    scores = rivals / (rivals + _PRIOR_ODDS * (chances[:, 0] + _RARE_BUT_RIGHT))
    for row in np.flatnonzero(scores > _LEAST_SCORE):
        index, start, end, slot, outer = judged[row]
        proposed = labels[candidates[row, 1 + chances[row, 1:].argmax()]]
        old, new = (tuple(Span(start, end, s) for s in [one] if s) for one in (slot, proposed))
        if outer not in new and slot not in ignored and proposed not in ignored:
            reason = WRONG_SLOT if old and new else SPURIOUS if old else MISSING
            yield Suspect(index, start, end, old, new, reason, float(scores[row]))


def _hidden_spans(utterance: Utterance) -> list[Span]:
    flat = flat_view(utterance.spans)
    return [span for span in utterance.spans if span not in flat and not span.gaps]


def _runs(index: int, utterance: Utterance, hidden: Sequence[Span], widest: int) -> Iterator[_Run]:
    flat = flat_view(utterance.spans)
    outers = {
        (start, end): outer
        for outer in flat
        for start in range(outer.start, outer.end)
        for end in range(start + 1, min(start + widest, outer.end) + 1)
    }
    for start, end, slot in hidden:
        outers.pop((start, end), None)
        outer = next((one for one in flat if one.start < end and start < one.end), flat[0])
        yield _Run(index, start, end, slot, outer)
    for (start, end), outer in outers.items():
        yield _Run(index, start, end, _NONE, outer)


def _answers(
    runs: Sequence[_Run], spans: dict[int, tuple[Span, ...]], labels: Collection[str]
) -> Probabilities:
    """Return the slot that a member gives to each run, other than the outer span's own."""

    def slot_of(run: _Run) -> str:
        found = (s for s in spans[run.utterance] if s[:2] == run[1:3] and s != run.outer)
        return next((span.slot for span in found if span.slot in labels), _NONE)

    return Probabilities.certain(list(map(slot_of, runs)))


def _corpus_features(
    corpus: Corpus,
    part: HeldOut,
    runs: Sequence[_Run],
    given: np.ndarray,
    rows: np.ndarray,
    candidates: np.ndarray,
    labels: Sequence[str],
) -> Iterator[np.ndarray]:
    def phrase(index: int, start: int, end: int) -> str:
        return " ".join(corpus.utterances[index].words[start:end]).casefold()

    phrases = [phrase(*run[:3]) for run in runs]
    shapes = [(r.outer.slot, r.start == r.outer.start, r.end == r.outer.end) for r in runs]
    outers = [phrase(run.utterance, *run.outer[:2]) for run in runs]
    for alike in (zip(phrases, shapes, strict=True), zip(phrases, outers, strict=True), shapes):
        keys = pd.factorize(pd.Series(list(alike)))[0]
        votes = others_with(keys, given, rows, candidates)
        yield np.log1p(2 * votes)
        yield 3 * votes / (votes.sum(axis=1, keepdims=True) + 1)

    alone = Counter(
        (phrase(index, start, end), slot)
        for index in part.witnesses
        for start, end, slot in flat_view(corpus.utterances[index].spans)
    )
    is_a_part = np.array([runs[row][1:3] != runs[row].outer[:2] for row in rows])
    slots = zip(rows, np.array(labels)[candidates].tolist(), strict=True)
    counts = [[alone[phrases[row], slot] for slot in its_slots] for row, its_slots in slots]
    yield 3 * np.sqrt(np.log1p(counts)) * is_a_part[:, None]
