"""The outside systems' runs on disk, by system, and what they tell the committee."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from slotgauge._files import read_json
from slotgauge._members.taggers.protocol import Prediction
from slotgauge._model.answers import Answer, tags_answered
from slotgauge._model.corpus import Utterance
from slotgauge._model.runs import Chances, Run, voting_run
from slotgauge._model.spans import OUTSIDE, Span


def load_systems(path: Path) -> dict[str, list[Run]]:
    """Read what `prepare` wrote."""
    return {
        system: [Run([_answer(*row) for row in rows], *rest) for rows, *rest in runs]
        for system, runs in read_json(path).items()
    }


def as_member(reference: Sequence[Utterance], runs: Sequence[Run]) -> Prediction:
    """Return the tags of the run that votes, and the mean of all the runs' probabilities."""
    tags_of_runs = [tags_answered(reference, run.answers) for run in runs]
    named = {
        tag for run in runs for one in run.chances or () if isinstance(one, dict) for tag in one
    }
    labels = sorted(named.union([OUTSIDE], *tags_of_runs))
    tables = (_probabilities(t, r.chances, labels) for t, r in zip(tags_of_runs, runs, strict=True))
    mean = np.asarray(sum(tables)) / len(runs)
    return Prediction(tags_answered(reference, voting_run(runs).answers), labels, mean)


def _answer(spans: list[tuple[int, int, str]], strays: list[str]) -> Answer:
    return Answer(tuple(Span(*span) for span in spans), tuple(strays))


def _probabilities(tags: list[str], chances: Chances | None, labels: list[str]) -> np.ndarray:
    """What a system leaves unsaid of a word is spread evenly over the tags that it did not name."""
    column_of = {label: column for column, label in enumerate(labels)}
    table = np.full((len(tags), len(labels)), np.nan, np.float32)
    for row, tag, chance in zip(table, tags, chances or [None] * len(tags), strict=True):
        given = chance if isinstance(chance, dict) else {tag: 1 if chance is None else chance}
        row[[column_of[name] for name in given]] = list(given.values())
    is_unsaid = np.isnan(table)
    rest = (1 - np.nansum(table, axis=1)).clip(0) / is_unsaid.sum(axis=1).clip(1)
    return np.where(is_unsaid, rest[:, None], table)
