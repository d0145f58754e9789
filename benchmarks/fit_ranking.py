"""Fit the weights by which suspects are ranked, and write them into the package.

python benchmarks/fit_ranking.py

It uses only the corrected corpora that are for development.
"""

import json
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import average_precision_score

from corrected import PAIRS, audited
from label_errors import outcome
from slotgauge._model.tasks import audit_jobs, tested, tested_by
from slotgauge._suspects.spans import flat
from slotgauge._suspects.spans.clues import edits_with_clues
from slotgauge._workflow.stages.held_out import audited_part
from stored import output_files

CREDIT_FOR_THE_PLACE = 0.3  # an edit of wrong words that is not their correction


def examples(results, corrected, leaving_out=()):
    """Return each possible edit's clues, with its utterance and how right it is."""
    corpus, files = results.corpus(), output_files(results, audit_jobs(results.corpus()))
    files = {model: jobs for model, jobs in files.items() if model not in leaving_out}
    jobs, test = audit_jobs(corpus), tested(corpus)
    found = edits_with_clues(corpus, audited_part(corpus, files, []))
    numbers = np.searchsorted(tested_by(jobs), found.owners)
    pairs = zip(numbers, found.edits, strict=True)
    real, exact = np.transpose([outcome(test[n], corrected[n], *edit[:3]) for n, edit in pairs])
    return found.clues.assign(
        utterance=numbers,
        is_wrong=[test[number].spans != corrected[number].spans for number in numbers],
        credit=np.maximum(exact, CREDIT_FOR_THE_PLACE * real),
    )


def development_sets():
    """Each real corpus is taken with the pretrained member and without it."""
    sets = {}
    for name in (name for name, pair in PAIRS.items() if "test" in pair.developed_on):
        pair = audited(name)
        sets[name] = [examples(*pair), examples(*pair, leaving_out=["encoder"])]
    return sets


def fitted(sets):
    """Each corpus weighs the same, and a set's own rate of errors is no clue."""
    tables = [table for its_tables in sets.values() for table in its_tables]
    shares = [1 / len(own) / table.credit.sum() for own in sets.values() for table in own]
    rows = pd.concat(tables, keys=range(len(tables)))
    which = rows.index.get_level_values(0)
    clues = rows.drop(columns=["utterance", "is_wrong", "credit"])
    features, weights = np.hstack([clues, np.eye(len(tables))[which]]), 300 * np.take(shares, which)
    model = LogisticRegression(max_iter=2000, solver="newton-cholesky").fit(
        np.vstack([features, features]),
        np.repeat([1, 0], len(rows)),
        np.concatenate([weights * rows.credit, weights * (1 - rows.credit)]),
    )
    slopes = dict(zip(clues.columns, model.coef_[0], strict=False))
    always = model.intercept_[0] + model.coef_[0][len(slopes) :].mean()
    return {name: round(float(weight), 3) for name, weight in (slopes | {"always": always}).items()}


def precision(table, weights):
    scores = table.assign(always=1)[list(weights)] @ pd.Series(weights)
    by_utterance = table.assign(score=scores).groupby("utterance")[["is_wrong", "score"]].max()
    return 100 * average_precision_score(by_utterance.is_wrong, by_utterance.score)


if __name__ == "__main__":
    sets = development_sets()
    for name, tables in sets.items():
        weights = fitted({other: own for other, own in sets.items() if other != name})
        print(f"{name}, left out of the fit: {precision(tables[0], weights):.1f}")
    path = Path(flat.__file__).with_name("weights.json")
    path.write_text(json.dumps(fitted(sets), indent=2) + "\n", encoding="utf-8")
