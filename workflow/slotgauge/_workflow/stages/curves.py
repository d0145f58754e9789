"""The learning curve, from the members that were trained on parts of the training split."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from statistics import mean

import pandas as pd

from slotgauge._measures.learning_curve import learning_curve
from slotgauge._model.corpus import Corpus
from slotgauge._model.intents import intents_of
from slotgauge._model.tasks import Jobs, audit_jobs, smaller_jobs, tasks_of, tested
from slotgauge._scoring.intent_scores import accuracy_counts
from slotgauge._scoring.scores import span_counts, spans_by_utterance
from slotgauge._stats.resampling import Counts
from slotgauge._stats.units import units_of
from slotgauge._workflow.stages.predictions import FilesByMember, load_classifiers, load_members

FilesByDivisor = Mapping[str, FilesByMember]  # the audit's own files are under 1


def learning_curves(
    corpus: Corpus, taggers: FilesByDivisor, classifiers: FilesByDivisor
) -> pd.DataFrame:
    units, parts = units_of(tested(corpus)).numbers, []
    kinds = (("f1", taggers, _span_counts), ("accuracy", classifiers, _intent_counts))
    for measure, files, counts_of in kinds:
        counts: dict[str, dict[int, Counts]] = defaultdict(dict)
        for divisor, its_files in files.items():
            jobs = audit_jobs(corpus) if divisor == "1" else smaller_jobs(corpus, int(divisor))
            size = round(mean(len(task.train) for task in tasks_of(jobs)))
            for member, its_counts in counts_of(corpus, its_files, jobs):
                counts[member][size] = its_counts
        parts.append(learning_curve(measure, counts, units))
    return pd.concat(parts)


def _span_counts(corpus: Corpus, files: FilesByMember, jobs: Jobs) -> Iterator[tuple[str, Counts]]:
    test = tested(corpus)
    for member, prediction in load_members(files, corpus, jobs).items():
        found = spans_by_utterance(prediction.tags, (len(u.words) for u in test))
        yield member, span_counts((u.spans for u in test), found)


def _intent_counts(
    corpus: Corpus, files: FilesByMember, jobs: Jobs
) -> Iterator[tuple[str, Counts]]:
    for member, prediction in load_classifiers(files, corpus, jobs).items():
        yield member, accuracy_counts(intents_of(tested(corpus)), prediction.tags)
