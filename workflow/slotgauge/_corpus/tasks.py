"""What a tagger trains on and what it tags: a corpus's own splits, or the folds made of it."""

import random
from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

from slotgauge._corpus.model import SPLITS, Corpus, Utterance, Words
from slotgauge._files import value_sha256

CROSS_VALIDATION_FOLDS = 5


class Task(NamedTuple):
    """Indices into a corpus's utterances."""

    train: list[int]
    dev: list[int]
    test: list[int]

    def utterances(self, corpus: Corpus) -> tuple[list[Utterance], ...]:
        return tuple([corpus.utterances[index] for index in part] for part in self)

    def digest(self, corpus: Corpus) -> str:
        """Sum up all that a tagger sees, which leaves out the test labels."""
        train, dev, test = self.utterances(corpus)
        seen = [[(u.words, u.spans, u.intent) for u in part] for part in (train, dev)]
        return value_sha256([seen, [utterance.words for utterance in test]])


def has_own_splits(corpus: Corpus) -> bool:
    return len({utterance.split for utterance in corpus.utterances}) > 1


def tested(corpus: Corpus) -> list[Utterance]:
    """Return the utterances that the audit is about."""
    return corpus.split("test") if has_own_splits(corpus) else list(corpus.utterances)


def audit_tasks(corpus: Corpus) -> dict[str, Task]:
    """Return tasks that between them tag each of `tested(corpus)` once."""
    if has_own_splits(corpus):
        return {"test": Task(*(_indices(corpus, split) for split in SPLITS))}
    return _cross_validation(corpus, range(len(corpus.utterances)), "fold")


def training_tasks(corpus: Corpus) -> dict[str, Task]:
    """Return tasks that tag once each utterance that `audit_tasks` leave untagged."""
    if not has_own_splits(corpus):
        return {}
    return _cross_validation(corpus, _indices(corpus, "train", "dev"), "train-fold")


def all_tasks(corpus: Corpus) -> dict[str, Task]:
    return audit_tasks(corpus) | training_tasks(corpus)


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


def folded(utterance: Utterance) -> str:
    """Return what duplicates have in common: their words, whatever their case."""
    return " ".join(utterance.words).casefold()


def _indices(corpus: Corpus, *splits: str) -> list[int]:
    return [index for index, u in enumerate(corpus.utterances) if u.split in splits]


def _cross_validation(corpus: Corpus, indices: Sequence[int], name: str) -> dict[str, Task]:
    texts = [folded(corpus.utterances[index]) for index in indices]
    distinct = list(dict.fromkeys(texts))
    random.Random(0).shuffle(distinct)
    fold_of = {text: place % CROSS_VALIDATION_FOLDS for place, text in enumerate(distinct)}
    folds = [(index, fold_of[text]) for index, text in zip(indices, texts, strict=True)]
    return {
        f"{name}{held_out + 1}": Task(
            train=[index for index, fold in folds if fold != held_out],
            dev=[],
            test=[index for index, fold in folds if fold == held_out],
        )
        for held_out in range(CROSS_VALIDATION_FOLDS)
    }
