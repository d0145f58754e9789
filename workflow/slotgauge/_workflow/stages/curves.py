"""The learning curve, from the members that were trained on parts of the training split."""

from collections import defaultdict
from collections.abc import Mapping
from statistics import mean

import pandas as pd

from slotgauge._measures.learning_curve import learning_curve
from slotgauge._model.corpus import Corpus
from slotgauge._model.outputs import SystemOutput
from slotgauge._model.tasks import audit_jobs, smaller_jobs, tasks_of, tested
from slotgauge._workflow.stages.stored_outputs import FilesByMember, load_by_member

FilesByDivisor = Mapping[str, FilesByMember]  # the audit's own files are under 1


def learning_curves(corpus: Corpus, by_measure: Mapping[str, FilesByDivisor]) -> pd.DataFrame:
    parts = []
    for measure, files in by_measure.items():
        outputs: dict[str, dict[int, SystemOutput]] = defaultdict(dict)
        for divisor, its_files in files.items():
            jobs = audit_jobs(corpus) if divisor == "1" else smaller_jobs(corpus, int(divisor))
            size = round(mean(len(task.train) for task in tasks_of(jobs)))
            for member, output in load_by_member(its_files, corpus, jobs).items():
                outputs[member][size] = SystemOutput(output.spans, output.intents)
        parts.append(learning_curve(tested(corpus), outputs, measure))
    return pd.concat(parts)
