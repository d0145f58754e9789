"""A tagger's output on disk: an .npz file that needs no pickle."""

from pathlib import Path

import numpy as np

from slotgauge._files import written_atomically
from slotgauge._members.taggers.protocol import Prediction, joined
from slotgauge._model.corpus import Corpus
from slotgauge._model.tasks import Jobs, tasks_of, word_order

VERSION = 1

FilesByMember = dict[str, dict[str, str]]  # and then by job


def save(prediction: Prediction, path: Path) -> None:
    numbers = {label: number for number, label in enumerate(prediction.labels)}
    with written_atomically(path) as scratch:
        np.savez(
            scratch,
            version=VERSION,
            labels=np.array(prediction.labels),
            tags=np.array([numbers[tag] for tag in prediction.tags], dtype=np.int16),
            probabilities=prediction.probabilities.astype(np.float16),
        )


def load_members(files: FilesByMember, corpus: Corpus, jobs: Jobs) -> dict[str, Prediction]:
    """Join each member's predictions from these jobs, with the words in the corpus's order."""
    return _in_order(files, jobs, word_order(corpus, tasks_of(jobs)))


def load_classifiers(files: FilesByMember, jobs: Jobs) -> dict[str, Prediction]:
    """The same for intent classifiers, which have a row an utterance."""
    tested = [index for task in tasks_of(jobs) for index in task.test]
    return _in_order(files, jobs, np.argsort(tested).tolist())


def _in_order(files: FilesByMember, jobs: Jobs, order: list[int]) -> dict[str, Prediction]:
    members = {}
    for member, by_job in files.items():
        tags, labels, probabilities = joined([_load(by_job[job]) for job in jobs])
        members[member] = Prediction([tags[row] for row in order], labels, probabilities[order])
    return members


def _load(path: str) -> Prediction:
    with np.load(path) as stored:
        labels = stored["labels"].tolist()
        tags = [labels[number] for number in stored["tags"].tolist()]
        return Prediction(tags, labels, stored["probabilities"])
