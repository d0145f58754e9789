"""Suspects in the flat view. Fixed weights say where an error is, and which edit would mend it."""

from collections.abc import Collection, Iterator, Mapping
from functools import cache
from itertools import groupby
from pathlib import Path

import numpy as np
import pandas as pd

from slotgauge._files import read_json
from slotgauge._model.corpus import Corpus
from slotgauge._model.spans import flat_view, spans_of
from slotgauge._model.written_text import spans_within
from slotgauge._suspects.calibration import Floats
from slotgauge._suspects.held_out import HeldOut
from slotgauge._suspects.spans.clues import EditsWithClues, edits_with_clues
from slotgauge._suspects.spans.edits import INCONSISTENT, overlap
from slotgauge._suspects.spans.risks import missed_span_clues, wrong_span_clues
from slotgauge._suspects.spans.suspect import Suspect
from slotgauge._suspects.spans.words import JudgedWords, judged_words

Weights = Mapping[str, Mapping[str, float]]

RISKS = {"wrong span": wrong_span_clues, "missed span": missed_span_clues}
_LEAST_FURTHER_RISK = 0.02  # an utterance's best edit is always listed


@cache
def fitted_weights() -> Weights:
    """benchmarks/fit_ranking.py fits them to real corrections."""
    return dict(read_json(Path(__file__).with_name("weights.json")))


def flat_suspects(corpus: Corpus, part: HeldOut, ignored: Collection[str]) -> Iterator[Suspect]:
    """An utterance's first suspect has the risk of all its words, since a reviewer reads them all.

    Any further one has the risk of its own words.
    """
    words = judged_words(corpus, part)
    found = edits_with_clues(words, ignored)
    if not found.edits:
        return
    before, firsts = (
        np.append(0, word_risks(words, ignored, fitted_weights()).cumsum()),
        words.firsts,
    )
    starts, ends = firsts[found.owners] + np.transpose([edit[:2] for edit in found.edits])
    risks, totals = before[ends] - before[starts], np.diff(before[firsts])
    merits = log_odds(found.clues, fitted_weights()["edit"]) + np.log(risks + 1e-9)

    clues = found.clues
    only_the_corpus_objects = (
        (clues["committee_new"] < clues["committee_old"])
        & (clues["calibrated_new"] > clues["calibrated_old"])
        & (clues["phrase_new"] > 0)
    ).to_numpy()
    is_unseen = clues["unseen"].to_numpy(bool)
    for number, is_first in _best_edits(found, merits, risks):
        owner, (start, end, tags, reason, _) = found.owners[number], found.edits[number]
        old = tuple(spans_within(flat_view(words.utterances[owner].spans), start, end))
        new = tuple(span.shifted(start) for span in spans_of(tags))
        reason = INCONSISTENT if only_the_corpus_objects[number] else reason
        risk = float(totals[owner] if is_first else risks[number])
        score, unseen = risk / (1 + risk), bool(is_unseen[number])
        yield Suspect(part.utterances[owner], start, end, old, new, reason, score, unseen)


def word_risks(words: JudgedWords, ignored: Collection[str], weights: Weights) -> Floats:
    """A risk is minus the logarithm of the chance that no error starts at the word."""
    risks = np.zeros(len(words.rows))
    for kind, clues_of in RISKS.items():
        if len(clues := clues_of(words, ignored)):
            risks[clues.index] = np.logaddexp(0, log_odds(clues, weights[kind]))
    return risks


def log_odds(clues: pd.DataFrame, weights: Mapping[str, float]) -> Floats:
    return clues.assign(always=1)[list(weights)].to_numpy(float) @ list(weights.values())


def _best_edits(found: EditsWithClues, merits: Floats, risks: Floats) -> Iterator[tuple[int, bool]]:
    """Yield each utterance's best edits that do not overlap, and whether each is its first."""
    for _, numbers in groupby(np.lexsort((-merits, found.owners)), found.owners.__getitem__):
        kept: list[int] = []
        for number in numbers:
            is_free = not any(overlap(found.edits[number], found.edits[other]) for other in kept)
            if is_free and (not kept or risks[number] > _LEAST_FURTHER_RISK):
                yield number, not kept
                kept.append(number)
