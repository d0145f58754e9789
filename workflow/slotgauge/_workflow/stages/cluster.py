"""Bring a corpus's predictions together, and put each test word in a cluster."""

from pathlib import Path

import pandas as pd

from slotgauge._files import written_atomically
from slotgauge._measures.words.clusters import cluster_words
from slotgauge._measures.words.familiarity import describe
from slotgauge._model.outputs import SystemOutput, voting_run, with_spans
from slotgauge._model.tasks import audit_jobs, audit_tasks, tested, word_order
from slotgauge._results import stored_corpus
from slotgauge._results.layout import WORDS
from slotgauge._stats.units import units_of
from slotgauge._workflow.stages.stored_outputs import FilesByMember, load_by_member
from slotgauge._workflow.stages.stored_systems import load_systems, save_systems


def run(corpus: Path, answers: Path, predictions: FilesByMember, out: Path) -> None:
    """`out` is a folder, which gets the table of words and every tagger's spans."""
    loaded = stored_corpus.load(corpus)
    tasks, test = audit_tasks(loaded), tested(loaded)
    members = load_by_member(predictions, loaded, audit_jobs(loaded))
    taggers = {name: [SystemOutput(output.spans)] for name, output in members.items()}
    for name, runs in with_spans(load_systems(answers)).items():
        taggers[name] = [
            run._replace(intents=None, tag_probabilities=None, intent_probabilities=None)
            for run in runs
        ]
    save_systems(taggers, out)
    words = cluster_words(test, {n: voting_run(runs).tags(test) for n, runs in taggers.items()})

    parts = [task.utterances(loaded) for task in tasks.values()]
    by_task = pd.concat(describe(part.train, part.test) for part in parts)
    familiarity = by_task.iloc[word_order(loaded, list(tasks.values()))].reset_index(drop=True)
    units = units_of(test).numbers[words["utterance"].to_numpy()]
    with written_atomically(out / WORDS) as scratch:
        words.join(familiarity).assign(unit=units).to_parquet(scratch)
