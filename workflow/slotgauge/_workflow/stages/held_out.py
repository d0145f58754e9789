"""Loading what suspects are ranked by, for spans and intents alike."""

from collections.abc import Sequence

import numpy as np

from slotgauge._model import tasks
from slotgauge._model.corpus import Corpus
from slotgauge._model.outputs import SystemOutput
from slotgauge._suspects.held_out import HeldOut
from slotgauge._workflow.stages.stored_outputs import FilesByMember, load_by_member


def audited_part(corpus: Corpus, files: FilesByMember, systems: Sequence[SystemOutput]) -> HeldOut:
    part = _held_out(corpus, tasks.audit_jobs(corpus), files)
    return part._replace(members=[*part.members, *systems], witnesses=range(len(corpus.utterances)))


def training_parts(corpus: Corpus, files: FilesByMember) -> list[HeldOut]:
    """Test labels are not used as evidence, since corrections would carry them into training."""
    jobs = tasks.training_jobs(corpus) if files else {}
    return [_held_out(corpus, jobs, files)] if jobs else []


def _held_out(corpus: Corpus, jobs: tasks.Jobs, files: FilesByMember) -> HeldOut:
    unseen, its_tasks, indices = [], tasks.tasks_of(jobs), tasks.tested_by(jobs)
    for task in its_tasks:
        train, _, test = task.utterances(corpus)
        vocabulary = {word.casefold() for utterance in train for word in utterance.words}
        unseen += [word.casefold() not in vocabulary for u in test for word in u.words]
    members = list(load_by_member(files, corpus, jobs).values())
    return HeldOut(indices, members, np.array(unseen)[tasks.word_order(corpus, its_tasks)], indices)
