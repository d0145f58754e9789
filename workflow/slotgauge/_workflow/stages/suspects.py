"""Rank the labels of a corpus that are probably wrong."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from slotgauge._files import read_json, written_atomically
from slotgauge._members.pretrained.vectors import Vectors
from slotgauge._members.taggers.protocol import Prediction
from slotgauge._model import tasks
from slotgauge._model.corpus import Corpus
from slotgauge._model.runs import with_spans
from slotgauge._results import stored_corpus
from slotgauge._suspects.clues import HeldOut
from slotgauge._suspects.ranking import find_suspects
from slotgauge._workflow.stages.answers import as_member, load_systems
from slotgauge._workflow.stages.predictions import FilesByMember, load_members


def run(
    corpus: Path,
    answers: Path,
    plan: Path,
    vectors: list[Path],
    tested: FilesByMember,
    training: FilesByMember,
    out: Path,
) -> None:
    """Test labels are no evidence about training's, or a review would leak them into it."""
    loaded, parts = stored_corpus.load(corpus), []
    if read_json(plan)["audits_spans"]:
        test = tasks.tested(loaded)
        systems = [as_member(test, runs) for runs in with_spans(load_systems(answers)).values()]
        everything = range(len(loaded.utterances))
        parts.append(held_out(loaded, tasks.audit_jobs(loaded), tested, systems, everything))
    if training and (jobs := tasks.training_jobs(loaded)):
        parts.append(held_out(loaded, jobs, training, [], tasks.tested_by(jobs)))
    table = Vectors(tasks.sentences_of(loaded), np.load(vectors[0], "r")) if vectors else None
    with written_atomically(out) as scratch:
        find_suspects(loaded, parts, table).to_parquet(scratch)


def held_out(
    corpus: Corpus,
    jobs: tasks.Jobs,
    files: FilesByMember,
    systems: list[Prediction],
    witnesses: Sequence[int],
) -> HeldOut:
    unseen, its_tasks = [], tasks.tasks_of(jobs)
    for task in its_tasks:
        train, _, test = task.utterances(corpus)
        vocabulary = {word.casefold() for utterance in train for word in utterance.words}
        unseen += [word.casefold() not in vocabulary for u in test for word in u.words]
    return HeldOut(
        utterances=tasks.tested_by(jobs),
        members=[*load_members(files, corpus, jobs).values(), *systems],
        unseen=np.array(unseen)[tasks.word_order(corpus, its_tasks)],
        witnesses=witnesses,
    )
