"""Suspects in the flat view: the best of the possible edits, by fixed weights on their clues."""

from collections.abc import Collection, Iterator, Mapping
from functools import cache
from itertools import groupby
from pathlib import Path

import numpy as np
from scipy.special import expit

from slotgauge._files import read_json
from slotgauge._model.corpus import Corpus
from slotgauge._model.spans import flat_view, spans_of
from slotgauge._model.written_text import spans_within
from slotgauge._suspects.held_out import HeldOut
from slotgauge._suspects.spans.clues import EditsWithClues, edits_with_clues
from slotgauge._suspects.spans.edits import INCONSISTENT, overlap
from slotgauge._suspects.spans.suspect import Suspect

_LEAST_FURTHER_SCORE = 0.02  # an utterance's best edit is always listed


@cache
def _weights() -> Mapping[str, float]:
    """benchmarks/fit_ranking.py fits them to real corrections."""
    return dict(read_json(Path(__file__).with_name("weights.json")))


def _best_edits(found: EditsWithClues, scores: np.ndarray) -> Iterator[int]:
    """Yield each utterance's best edits that do not overlap."""
    for _, numbers in groupby(np.lexsort((-scores, found.owners)), found.owners.__getitem__):
        kept: list[int] = []
        for number in numbers:
            is_free = not any(overlap(found.edits[number], found.edits[other]) for other in kept)
            if is_free and (not kept or scores[number] > _LEAST_FURTHER_SCORE):
                kept.append(number)
        yield from kept


def flat_suspects(corpus: Corpus, part: HeldOut, ignored: Collection[str]) -> Iterator[Suspect]:
    found = edits_with_clues(corpus, part, ignored)
    if not found.edits:
        return
    clues = found.clues.assign(always=1.0)
    scores = expit(clues[list(_weights())].to_numpy(float) @ list(_weights().values()))
    only_the_corpus_objects = (
        (clues["committee_new"] < clues["committee_old"])
        & (clues["calibrated_new"] > clues["calibrated_old"])
        & (clues["phrase_new"] > 0)
    ).to_numpy()
    is_unseen = clues["unseen"].to_numpy(bool)
    for number in _best_edits(found, scores):
        index, (start, end, tags, reason, _) = int(found.owners[number]), found.edits[number]
        old = tuple(spans_within(flat_view(corpus.utterances[index].spans), start, end))
        new = tuple(span.shifted(start) for span in spans_of(tags))
        reason = INCONSISTENT if only_the_corpus_objects[number] else reason
        score, unseen = float(scores[number]), bool(is_unseen[number])
        yield Suspect(index, start, end, old, new, reason, score, unseen)
