"""Small samples of real corpora, and the cheapest committee's answers on them, kept on disk."""

import random
from collections import Counter
from dataclasses import replace
from pkgutil import resolve_name

from corpora import RESULTS, load
from slotgauge._checks.fitness import why_not_intents, why_not_spans
from slotgauge._checks.leaks import KINDS_OF_COPY, find_leaks
from slotgauge._checks.splitting.folds import with_folds
from slotgauge._files import value_sha256
from slotgauge._members.registry import entries
from slotgauge._model.corpus import Corpus
from slotgauge._model.intents import normal_intent
from slotgauge._model.outputs import SystemOutput
from slotgauge._model.tasks import audit_jobs, has_own_splits, tasks_of
from slotgauge._results import stored_corpus
from slotgauge._scoring.scores import ACCURACY, F1
from slotgauge._workflow.stages import stored_outputs

FOLDER = RESULTS / "advice"
TRAIN, TEST, MOST_INTENTS = 800, 400, 15
COMMITTEES = {F1: ("taggers", ["crf", "boost"]), ACCURACY: ("classifiers", ["linear", "boost"])}


def sample(name, seed):
    """Return utterances of up to 15 intents. No test utterance is a copy of one in training."""
    path = FOLDER / f"{name}-{seed}.json"
    if not path.exists():
        drawn = _drawn(load(name).utterances, random.Random(f"{name} {seed}"))
        stored_corpus.save(Corpus(tuple(drawn)), path)
    return list(stored_corpus.load(path).utterances)


def _drawn(utterances, rng):
    """A small corpus stays whole, and is cross-validated. Another with no splits is cut in two."""
    utterances = [replace(u, intent=normal_intent(u.intent)) for u in utterances]
    if len(utterances) < TRAIN + TEST:
        return utterances
    if all(u.split is None for u in utterances):
        cut = 2 * len(utterances) // 3
        utterances = [
            replace(u, split="train" if n < cut else "test") for n, u in enumerate(utterances)
        ]
    commonest = [i for i, _ in Counter(u.intent for u in utterances).most_common(3 * MOST_INTENTS)]
    intents = rng.sample(commonest, MOST_INTENTS) if commonest[2 * MOST_INTENTS :] else commonest

    def some(part, size):
        return [part[row] for row in sorted(rng.sample(range(len(part)), min(size, len(part))))]

    train = some([u for u in utterances if u.split == "train" and u.intent in intents], TRAIN)
    test = [u for u in utterances if u.split == "test" and u.intent in intents]
    copies = {leak.number for leak in find_leaks(test, train) if leak.kind in KINDS_OF_COPY}
    return train + some([u for row, u in enumerate(test) if row not in copies], TEST)


def prepared(utterances):
    corpus = Corpus(tuple(utterances))
    return corpus if has_own_splits(corpus) else with_folds(corpus)


def measures_of(corpus):
    reasons = {F1: why_not_spans(corpus, False), ACCURACY: why_not_intents(corpus, False)}
    return [measure for measure, reason in reasons.items() if not reason]


def answers(corpus, measure):
    """Return each member's output on the test set."""
    jobs = audit_jobs(corpus)
    tasks = [task.as_taggers_see_it(corpus) for task in tasks_of(jobs)]

    def seen(u):
        return u.words, [span.as_row() for span in u.spans] if measure == F1 else u.intent

    key = value_sha256([[list(map(seen, part)) for part in task] for task in tasks])[:16]
    kind, members = COMMITTEES[measure]
    files = {member: FOLDER / f"{kind}-{member}-{key}.npz" for member in members}
    for member, path in files.items():
        if not path.exists():
            parts = [_trained(entries(kind)[member], *task) for task in tasks]
            stored_outputs.save(SystemOutput.joined(parts), path)
    [job] = jobs  # a small corpus's folds share one
    by_member = {member: {job: path} for member, path in files.items()}
    return stored_outputs.load_by_member(by_member, corpus, jobs)


def _trained(entry, train, dev, test):
    member = resolve_name(entry.class_name)(**entry.settings("fast"), seed=1)
    member.fit(train, dev)
    said = member.predict(test)
    return SystemOutput(said.spans, said.intents)
