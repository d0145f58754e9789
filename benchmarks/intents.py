"""Intents: the classifiers' accuracy, and finding wrong ones.

python benchmarks/intents.py [accuracy] [suspects] [--stored]
"""

import sys
from pkgutil import resolve_name

import numpy as np
import pandas as pd
from cleanlab.rank import get_label_quality_ensemble_scores, get_label_quality_scores
from sklearn.metrics import average_precision_score

from corpora import load
from corrected import INTENT_PAIRS, audit_of, corrections
from rejection import vectors_of
from slotgauge._members.registry import entries
from slotgauge._model.intents import intent_counts, intents_of
from slotgauge._report.markup import markdown
from stored import held_out_probabilities, scores_by_utterance, wrong_intents

METHODS = ("self_confidence", "normalized_margin", "confidence_weighted_entropy")


def accuracies(corpus):
    train, test = corpus.split("train"), corpus.split("test")
    labels, vectors = np.array(intents_of(test)), vectors_of([*train, *test])
    [(commonest, _)] = intent_counts(train).most_common(1)
    answers = {"the commonest intent": commonest}
    for name, entry in entries("classifiers").items():
        settings = entry.settings("standard") | ({"vectors": vectors} if entry.vectors_of else {})
        member = resolve_name(entry.class_name)(**settings, seed=0)
        member.fit(train, [])
        answers[name] = member.predict(test).intents
    return {name: 100 * np.mean(labels == its) for name, its in answers.items()}


def accuracy():
    table = pd.DataFrame({name: accuracies(load(name)) for name in ("atis", "massive", "hwu64")})
    print(markdown(table.rename_axis("model").reset_index()))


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
    ours = scores_by_utterance(wrong_intents(results), split, len(given))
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
    parts = (accuracy, suspects)
    for part in [part for part in parts if part.__name__ in sys.argv] or parts:
        part()
