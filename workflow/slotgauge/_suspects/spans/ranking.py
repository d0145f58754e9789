"""The ranked table of suspects."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import expit

from slotgauge._files import read_json
from slotgauge._members.pretrained.vectors import Vectors
from slotgauge._model.corpus import Corpus
from slotgauge._model.tasks import places
from slotgauge._suspects.held_out import HeldOut
from slotgauge._suspects.spans.clues import EditsWithClues, edits_with_clues
from slotgauge._suspects.spans.edits import INCONSISTENT, overlap
from slotgauge._suspects.spans.precedents import Precedents

_COLUMNS = "split utterance start end reference proposed reason score text unseen proposed_tags"
_WITH_PRECEDENTS = 1000
_LEAST_FURTHER_SCORE = 0.02  # an utterance's best edit is always listed


def find_suspects(
    corpus: Corpus, parts: Sequence[HeldOut], vectors: Vectors | None = None
) -> pd.DataFrame:
    rows = [row for part in parts for row in _suspects(corpus, edits_with_clues(corpus, part))]
    rows.sort(key=lambda row: -row["score"])
    phrases = [(row["index"], row["start"], row["end"]) for row in rows[:_WITH_PRECEDENTS]]
    similar = Precedents(corpus, vectors).similar(phrases) if phrases else []
    table = pd.DataFrame(rows, columns=_COLUMNS.split())
    return table.assign(similar=pd.Series(similar + [[]] * (len(rows) - len(similar))))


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


def _suspects(corpus: Corpus, found: EditsWithClues) -> Iterator[dict[str, Any]]:
    if not found.edits:
        return
    clues, place_of = found.clues.assign(always=1.0), places(corpus)
    scores = expit(clues[list(_weights())].to_numpy(float) @ list(_weights().values()))
    only_the_corpus_objects = (
        (clues["committee_new"] < clues["committee_old"])
        & (clues["calibrated_new"] > clues["calibrated_old"])
        & (clues["phrase_new"] > 0)
    ).to_numpy()
    is_unseen = clues["unseen"].to_numpy(bool)
    for number in _best_edits(found, scores):
        index, edit = int(found.owners[number]), found.edits[number]
        utterance, words = corpus.utterances[index], slice(edit.start, edit.end)
        yield {
            "index": index,
            "split": place_of[index][0],
            "utterance": place_of[index][1],
            "start": edit.start,
            "end": edit.end,
            "reference": " ".join(utterance.tags[words]),
            "proposed": " ".join(edit.tags),
            "reason": INCONSISTENT if only_the_corpus_objects[number] else edit.reason,
            "score": float(scores[number]),
            "text": " ".join(utterance.words[words]),
            "unseen": bool(is_unseen[number]),
            "proposed_tags": list(edit.tags),
        }
