"""Rank the intents of a corpus that are probably wrong."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from slotgauge._files import written_atomically
from slotgauge._members.taggers.protocol import Prediction, certain, joined
from slotgauge._model import tasks
from slotgauge._model.runs import with_intents
from slotgauge._results import stored_corpus
from slotgauge._scoring.intent_scores import NO_INTENT, Intents
from slotgauge._suspects.intents import Classified, find_intent_suspects
from slotgauge._workflow.stages.answers import load_systems
from slotgauge._workflow.stages.predictions import FilesByMember, load_classifiers


def run(
    corpus: Path, answers: Path, tested: FilesByMember, training: FilesByMember, out: Path
) -> None:
    """Test labels are no evidence about training's, or the review would leak them into it."""
    loaded = stored_corpus.load(corpus)
    jobs = tasks.audit_jobs(loaded)
    members = list(load_classifiers(tested, loaded, jobs).values())
    members += map(_as_member, with_intents(load_systems(answers)).values())
    parts = [Classified(tasks.tested_by(jobs), members, range(len(loaded.utterances)))]
    if training and (jobs := tasks.training_jobs(loaded)):
        members = list(load_classifiers(training, loaded, jobs).values())
        parts.append(Classified(tasks.tested_by(jobs), members, tasks.tested_by(jobs)))
    with written_atomically(out) as scratch:
        find_intent_suspects(loaded, parts).to_parquet(scratch)


def _as_member(runs: Sequence[Intents]) -> Prediction:
    """Each run is taken to be sure. One that gives no intent speaks for none."""
    tags, labels, chances = joined([certain([one or NO_INTENT for one in run]) for run in runs])
    is_an_intent = np.not_equal(labels, NO_INTENT)
    mean = chances.reshape(len(runs), -1, len(labels)).mean(axis=0)[:, is_an_intent]
    return Prediction(tags[: len(mean)], [one for one in labels if one != NO_INTENT], mean)
