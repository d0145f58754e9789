"""Intents: the classifiers' accuracy, what they add to an audit's time, and finding wrong ones.

python benchmarks/intents.py [accuracy] [suspects]
"""

import shutil
import sys
from collections import Counter

import numpy as np
import pandas as pd
from cleanlab.rank import get_label_quality_ensemble_scores, get_label_quality_scores
from sklearn.metrics import average_precision_score

import slotgauge
from corpora import RESULTS, load
from planting import swap_intents
from slotgauge._model.intents import intents_of
from slotgauge._model.tasks import audit_jobs
from slotgauge._report.markup import markdown
from slotgauge._workflow.stages.stored_outputs import load_by_member

CLASSIFIERS = ["linear", "boost", "grammar"]
METHODS = ("self_confidence", "normalized_margin", "confidence_weighted_entropy")


def audited(corpus, folder, **options):
    shutil.rmtree(out := RESULTS / "intents" / folder, ignore_errors=True)
    return slotgauge.audit(corpus, out=out, cores=2, **options)


def accuracy():
    """`standard` has the classifiers of `fast`, and `encoder`."""
    for name in ("atis", "massive", "hwu64"):
        corpus = load(name)
        jobs = (audited(corpus, name, preset="fast").folder / "benchmarks").rglob("*.tsv")
        seconds = Counter()
        for job in jobs:
            is_for_intents = job.parent.name == "intents" or job.stem == "intent_suspects"
            seconds[is_for_intents] += pd.read_csv(job, sep="\t").s[0]
        print(f"{name}: intents add {seconds[True]:.0f} s of jobs to {seconds[False]:.0f} s")
        results = slotgauge.audit(corpus, out=RESULTS / "intents" / name, cores=2)
        columns = ["model", "accuracy", "macro_f1", "frame_accuracy", "commonest"]
        print(markdown(results.table("intents")[columns]), flush=True)


def cleanlab_rankings(given, members):
    """Yield each of cleanlab's scores, for each member, for their mean and for its ensembles."""
    labels = sorted({*given, *(label for member in members for label in member.labels)})
    numbers, tables = np.searchsorted(labels, given), []
    for member in members:
        table = np.zeros((len(given), len(labels)))
        table[:, np.searchsorted(labels, member.labels)] = member.table
        tables.append(table / table.sum(axis=1, keepdims=True))
    for method in METHODS:
        for table in [*tables, np.mean(tables, axis=0)]:
            yield -get_label_quality_scores(numbers, table, method=method)
        for weights in ("uniform", "accuracy"):
            yield -get_label_quality_ensemble_scores(
                numbers, tables, method=method, weight_ensemble_members_by=weights, verbose=False
            )


def planted(name, clean, seed):
    noisy = slotgauge.Corpus(tuple(swap_intents(clean.utterances, seed)))
    results = audited(noisy, f"{name}-planted", models=[], intent_models=CLASSIFIERS)
    given = intents_of(noisy.split("test"))
    is_wrong = np.not_equal(given, intents_of(clean.split("test")))
    files = {m: {"test": next(results.folder.glob(f"work/*/{m}/intents/*"))} for m in CLASSIFIERS}
    members = list(load_by_member(files, noisy, audit_jobs(noisy)).values())
    ours = results.intent_suspects().sort_values("utterance").score
    probabilities = [member.intent_probabilities for member in members]
    by_member = [np.not_equal(member.intents, given) for member in members]

    def precision(ranking):
        return 100 * average_precision_score(is_wrong, ranking)

    return {
        "slotgauge": precision(ours),
        "cleanlab's best": max(map(precision, cleanlab_rankings(given, probabilities))),
        "members that disagree": precision(np.sum(by_member, axis=0)),
    }


def suspects():
    rows = [
        {"corpus": name, "seed": seed, **planted(name, clean, seed)}
        for name in ("atis", "snips", "massive", "hwu64")
        for clean in [load(name)]
        for seed in (1, 2, 3)
    ]
    table = pd.DataFrame(rows)
    print(markdown(table))
    print(markdown(table.drop(columns="seed").groupby("corpus", sort=False).mean().reset_index()))


if __name__ == "__main__":
    for part in (accuracy, suspects):
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            part()
