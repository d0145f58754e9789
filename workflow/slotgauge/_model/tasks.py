"""What a tagger trains on and what it tags: a corpus's own splits, or the folds made of it."""

from collections.abc import Iterable, Sequence
from itertools import count
from typing import NamedTuple

from slotgauge._errors import SlotgaugeError
from slotgauge._files import value_sha256
from slotgauge._model.corpus import SPLITS, Corpus, Utterance, Words
from slotgauge._model.training_sizes import part_of

CROSS_VALIDATION_FOLDS = 5
# Up to this size, starting a job for each fold would add over a tenth to the time of training.
_MOST_WORDS_IN_ONE_JOB = 150_000
_PART = "-part-"


class TaskUtterances(NamedTuple):
    train: list[Utterance]
    dev: list[Utterance]
    test: list[Utterance]


class Task(NamedTuple):
    """Indices into a corpus's utterances."""

    train: list[int]
    dev: list[int]
    test: list[int]

    def utterances(self, corpus: Corpus) -> TaskUtterances:
        return TaskUtterances(*([corpus.utterances[index] for index in part] for part in self))

    def as_taggers_see_it(self, corpus: Corpus) -> TaskUtterances:
        """Keep only what `digest` sums up. Groups are numbered, and the test has no labels."""
        train, dev, test = self.utterances(corpus)
        numbers: dict[str, str] = {}

        def group_of(u: Utterance) -> str | None:
            return u.group and numbers.setdefault(u.group, str(len(numbers)))

        return TaskUtterances(
            [Utterance(u.words, u.spans, u.intent, group=group_of(u)) for u in train],
            [Utterance(u.words, u.spans, u.intent, group=group_of(u)) for u in dev],
            [Utterance(u.words, group=group_of(u)) for u in test],
        )

    def digest(self, corpus: Corpus) -> str:
        def row(u: Utterance) -> object:
            return u.words, [span.as_row() for span in u.spans], u.intent, u.group

        return value_sha256([list(map(row, part)) for part in self.as_taggers_see_it(corpus)])


Jobs = dict[str, dict[str, Task]]  # each job's tasks, by name


def has_own_splits(corpus: Corpus) -> bool:
    return len({utterance.split for utterance in corpus.utterances}) > 1


def tested(corpus: Corpus) -> list[Utterance]:
    """Return the utterances that the audit is about."""
    return corpus.split("test") if has_own_splits(corpus) else list(corpus.utterances)


def tested_indices(corpus: Corpus) -> list[int]:
    return _indices(corpus, "test") if has_own_splits(corpus) else cross_validated(corpus)


def cross_validated(corpus: Corpus) -> list[int]:
    """Return the indices of the utterances that folds are made of."""
    if has_own_splits(corpus):
        return _indices(corpus, "train", "dev")
    return list(range(len(corpus.utterances)))


def audit_tasks(corpus: Corpus) -> dict[str, Task]:
    """Return tasks that between them tag each of `tested(corpus)` once."""
    if has_own_splits(corpus):
        return {"test": Task(*(_indices(corpus, split) for split in SPLITS))}
    assert corpus.folds, "a corpus with no splits needs folds"
    return _cross_validation(corpus, "fold")


def training_tasks(corpus: Corpus) -> dict[str, Task]:
    """Return tasks that tag once each utterance that `audit_tasks` leave untagged.

    There are none unless folds were drawn.
    """
    return _cross_validation(corpus, "train-fold") if has_own_splits(corpus) else {}


def audit_jobs(corpus: Corpus) -> Jobs:
    return _jobs(corpus, audit_tasks(corpus), "folds")


def training_jobs(corpus: Corpus) -> Jobs:
    return _jobs(corpus, training_tasks(corpus), "train-folds")


def is_a_training_job(job: str) -> bool:
    return job.startswith("train-fold")


def smaller_jobs(corpus: Corpus, divisor: int) -> Jobs:
    """Return the audit's jobs with a part of their training data, for the learning curve."""

    def smaller(task: Task) -> Task:
        kept = part_of(task.utterances(corpus).train, divisor)
        return task._replace(train=[task.train[place] for place in kept])

    return {
        f"{job}{_PART}{divisor}": {name: smaller(task) for name, task in tasks.items()}
        for job, tasks in audit_jobs(corpus).items()
    }


def job_named(corpus: Corpus, job: str) -> dict[str, Task]:
    if divisor := job.partition(_PART)[2]:
        return smaller_jobs(corpus, int(divisor))[job]
    return audit_jobs(corpus).get(job) or training_jobs(corpus)[job]


def tasks_of(jobs: Jobs) -> list[Task]:
    return [task for tasks in jobs.values() for task in tasks.values()]


def tested_by(jobs: Jobs) -> list[int]:
    return sorted(index for task in tasks_of(jobs) for index in task.test)


def word_count(utterances: Iterable[Utterance]) -> int:
    return sum(len(utterance.words) for utterance in utterances)


def word_order(corpus: Corpus, tasks: Sequence[Task]) -> list[int]:
    """Return the permutation that puts the tasks' test words, laid end to end, in file order."""
    owners = [i for task in tasks for i in task.test for _ in corpus.utterances[i].words]
    return sorted(range(len(owners)), key=owners.__getitem__)


def places(corpus: Corpus) -> list[tuple[str, int]]:
    """Return each utterance's split and its number there. Under cross-validation, all are test."""
    own_splits, counters = has_own_splits(corpus), {split: count() for split in SPLITS}
    splits = (str(utterance.split) if own_splits else "test" for utterance in corpus.utterances)
    return [(split, next(counters[split])) for split in splits]


def sentences_of(corpus: Corpus) -> list[Words]:
    return sorted({utterance.words for utterance in corpus.utterances})


def has_groups(utterances: Iterable[Utterance]) -> bool:
    """One group that holds everything tells nothing apart, so it counts as none."""
    return len({utterance.group for utterance in utterances}) > 1


def require_groups(utterances: Iterable[Utterance]) -> None:
    if not has_groups(utterances):
        raise SlotgaugeError(
            "The unit cannot be the group, since the test utterances are not in two or more "
            "groups. Name their field with --keys group=NAME, or ask for no unit."
        )


def has_documents(utterances: Sequence[Utterance]) -> bool:
    """A mark at the top of each split's file makes two groups, but tells nothing of documents."""
    return any(has_groups(u for u in utterances if u.split == split) for split in (*SPLITS, None))


def _jobs(corpus: Corpus, tasks: dict[str, Task], name_of_all: str) -> Jobs:
    if len(tasks) > 1 and word_count(corpus.utterances) <= _MOST_WORDS_IN_ONE_JOB:
        return {name_of_all: tasks}
    return {name: {name: task} for name, task in tasks.items()}


def _indices(corpus: Corpus, *splits: str) -> list[int]:
    return [index for index, u in enumerate(corpus.utterances) if u.split in splits]


def _cross_validation(corpus: Corpus, name: str) -> dict[str, Task]:
    tasks, indices = {}, cross_validated(corpus)
    for number, (test, withheld) in enumerate(corpus.folds, start=1):
        train = sorted(set(indices).difference(test, withheld))
        tasks[f"{name}{number}"] = Task(train, [], test)
    return tasks
