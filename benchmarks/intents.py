"""Intents: the classifiers' accuracy, what they add to an audit's time, and finding wrong ones.

python benchmarks/intents.py [accuracy] [suspects] [--stored]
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
from corrected import INTENT_PAIRS, audit_of, corrections
from slotgauge._members.registry import entries
from slotgauge._model.intents import intents_of
from slotgauge._report.markup import markdown
from stored import held_out_probabilities, wrong_intents

METHODS = ("self_confidence", "normalized_margin", "confidence_weighted_entropy")


def audited(corpus, folder, **options):
    shutil.rmtree(out := RESULTS / "intents" / folder, ignore_errors=True)
    return slotgauge.audit(corpus, out=out, cores=2, **options)


def accuracy():
    for name in ("atis", "massive", "hwu64"):
        corpus = load(name)
        jobs = (audited(corpus, name, preset="fast").folder / "benchmarks").rglob("*.tsv")
        seconds = Counter()
        for job in jobs:
            is_for_intents = job.parent.name == "intents" or job.stem == "intent_suspects"
            seconds[is_for_intents] += pd.read_csv(job, sep="\t").s[0]
        print(f"{name}: intents add {seconds[True]:.0f} s of jobs to {seconds[False]:.0f} s")
        results = audited(corpus, name, models=[], intent_models=list(entries("classifiers")))
        columns = ["model", "accuracy", "macro_f1", "commonest"]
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


def found_errors(name, split):
    """cleanlab gets the same probabilities, and each classifier's chance of out of scope."""
    results = audit_of(name)
    corpus = results.corpus()
    given = np.array(intents_of(corpus.split(split)))
    is_wrong = given != intents_of(corrections(name, corpus)[split])
    members = list(held_out_probabilities(results, split, of_intents=True).values())
    ours = wrong_intents(results).query("split == @split").sort_values("utterance").score
    answers = [np.take(member.labels, member.table.argmax(axis=1)) for member in members]

    def precision(scores):
        return 100 * average_precision_score(is_wrong, scores)

    rankings = {
        "slotgauge": ours,
        "cleanlab's best": max(cleanlab_rankings(given, members), key=precision),
        "classifiers that disagree": np.not_equal(answers, given).sum(axis=0),
    }
    for ranking, scores in rankings.items():
        in_order = is_wrong[np.argsort(-np.asarray(scores), kind="stable")]
        row = {"corpus": name, "split": split, "wrong": is_wrong.sum(), "ranked by": ranking}
        row |= {f"top {top}": in_order[:top].sum() for top in (20, 50, 200)}
        yield row | {"average precision": precision(scores)}


def suspects():
    rows = [
        row
        for name, pair in INTENT_PAIRS.items()
        for split in (*pair.reported_on, *pair.developed_on)
        for row in found_errors(name, split)
    ]
    print(markdown(pd.DataFrame(rows)))


if __name__ == "__main__":
    for part in (accuracy, suspects):
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            part()
