"""Bring a corpus's predictions together, and put each test word in a cluster."""

from pathlib import Path

import pandas as pd

from slotgauge._files import written_atomically
from slotgauge._measures.words.clusters import cluster_words
from slotgauge._model.answers import tags_answered
from slotgauge._model.runs import voting_run, with_spans
from slotgauge._model.tasks import audit_jobs, audit_tasks, tested, word_order
from slotgauge._results import stored_corpus
from slotgauge._scoring.familiarity import describe
from slotgauge._stats.units import units_of
from slotgauge._workflow.stages.answers import load_systems
from slotgauge._workflow.stages.predictions import FilesByMember, load_members


def run(corpus: Path, answers: Path, predictions: FilesByMember, out: Path) -> None:
    loaded = stored_corpus.load(corpus)
    tasks, test = audit_tasks(loaded), tested(loaded)
    members = load_members(predictions, loaded, audit_jobs(loaded))
    tags = {name: member.tags for name, member in members.items()}
    for system, runs in with_spans(load_systems(answers)).items():
        tags[system] = tags_answered(test, voting_run(runs).answers)
    words = cluster_words(test, tags)

    parts = [task.utterances(loaded) for task in tasks.values()]
    by_task = pd.concat(describe(part.train, part.test) for part in parts)
    familiarity = by_task.iloc[word_order(loaded, list(tasks.values()))].reset_index(drop=True)
    units = units_of(test).numbers[words["utterance"].to_numpy()]
    with written_atomically(out) as scratch:
        words.join(familiarity).assign(unit=units).to_parquet(scratch)
