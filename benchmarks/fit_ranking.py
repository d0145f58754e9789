"""Fit the weights by which suspects are ranked, and write them into the package.

python benchmarks/fit_ranking.py [--stored]

It uses only the corrections that are for development.
"""

import json
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import average_precision_score

from corrected import PAIRS, audit_of, corrections
from label_errors import outcome
from slotgauge._model.spans import OUTSIDE
from slotgauge._model.tasks import audit_jobs, places, training_jobs
from slotgauge._suspects.spans import flat
from slotgauge._suspects.spans.clues import edits_with_clues
from slotgauge._suspects.spans.words import JudgedWords, judged_words
from slotgauge._workflow.stages.held_out import audited_part, training_parts
from stored import output_files

CREDIT_FOR_THE_PLACE = 0.3  # an edit of wrong words that is not their correction
FEW_ERRORS = 30  # a corpus with only so many of a kind counts half
PULL_TO_ZERO = {"wrong span": 2, "missed span": 2, "edit": 0.003}  # for each corpus's weight
# Corpora that were worth correcting have more errors than most. Every risk is lowered alike.
CLEANER_BY = 1.0  # in log odds


class Examples(NamedTuple):
    """`corrected` has None for an utterance that is not for development."""

    words: JudgedWords
    corrected: list
    tables: dict  # for each model, its clues and how far each row is `real`


def examples(name, split):
    results = audit_of(name)
    corpus = results.corpus()
    if split == "test":
        part = audited_part(corpus, output_files(results, audit_jobs(corpus)), [])
    else:
        [part] = training_parts(corpus, output_files(results, training_jobs(corpus)))
    words, place_of = judged_words(corpus, part), places(corpus)
    by_place = {(split, n): one for n, one in enumerate(corrections(name, corpus)[split])}
    corrected = [by_place.get(place_of[index]) for index in part.utterances]
    pairs = list(zip(words.utterances, corrected, strict=True))

    starts = np.concatenate([starts_an_error(*pair) for pair in pairs])
    tables = {kind: clues_of(words, ()) for kind, clues_of in flat.RISKS.items()}
    tables = {kind: clues.assign(real=starts[clues.index]) for kind, clues in tables.items()}
    edits, owners, clues = edits_with_clues(words)
    credits = [credit(*pairs[owner], edit) for edit, owner in zip(edits, owners, strict=True)]
    tables["edit"] = clues.assign(real=credits)
    return Examples(words, corrected, {kind: table.dropna() for kind, table in tables.items()})


def starts_an_error(utterance, corrected):
    if corrected is None:
        return np.full(len(utterance.words), np.nan)
    tags = utterance.tags
    wrong = [span.start for span in utterance.spans if span not in corrected.spans]
    missed = [start for start, end, _ in corrected.spans if set(tags[start:end]) == {OUTSIDE}]
    return np.isin(range(len(tags)), wrong + missed)


def credit(utterance, corrected, edit):
    if corrected is None:
        return np.nan
    is_real, is_exact = outcome(utterance, corrected, *edit[:3])
    return max(is_exact, CREDIT_FOR_THE_PLACE * is_real)


def fitted(sets):
    weights = {kind: slopes([one.tables[kind] for one in sets], kind) for kind in PULL_TO_ZERO}
    for kind in flat.RISKS:
        weights[kind]["always"] -= CLEANER_BY
    return {kind: its.round(3).to_dict() for kind, its in weights.items()}


def slopes(tables, kind):
    """The corpora weigh about the same, and a corpus's own rate of errors is no clue."""
    rows = pd.concat(tables, keys=range(len(tables))).astype(float)
    which, real = rows.index.get_level_values(0), rows.pop("real").to_numpy()
    shares = 1 / (np.bincount(which, real) + FEW_ERRORS)[which]
    scales = rows.std().clip(0.3) if kind in flat.RISKS else 1
    # These columns are large so that they are hardly pulled to zero.
    features = np.hstack([rows / scales, 30 * np.eye(len(tables))[which]])
    model = LogisticRegression(C=1 / PULL_TO_ZERO[kind], solver="newton-cholesky", tol=1e-6).fit(
        np.vstack([features[real > 0], features]),
        np.repeat([1, 0], [(real > 0).sum(), len(rows)]),
        np.concatenate([(shares * real)[real > 0], shares * (1 - real)]),
    )
    of_clues, of_corpora = np.split(model.coef_[0], [rows.shape[1]])
    weights = pd.Series(of_clues, rows.columns) / scales
    weights["always"] = model.intercept_[0] + 30 * of_corpora.mean()
    return weights


def precision(one, weights):
    risks = np.add.reduceat(flat.word_risks(one.words, (), weights), one.words.firsts[:-1])
    rows = zip(one.words.utterances, one.corrected, risks, strict=True)
    is_wrong, scores = zip(*((u.spans != c.spans, risk) for u, c, risk in rows if c), strict=True)
    return 100 * average_precision_score(is_wrong, scores)


if __name__ == "__main__":
    sets = {name: examples(name, split) for name in PAIRS for split in PAIRS[name].developed_on}
    for name, one in sets.items():
        weights = fitted([other for other in sets.values() if other is not one])
        print(f"{name}, left out of the fit: {precision(one, weights):.1f}", flush=True)
    path = Path(flat.__file__).with_name("weights.json")
    path.write_text(json.dumps(fitted(list(sets.values())), indent=2) + "\n", encoding="utf-8")
