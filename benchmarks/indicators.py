"""What the atlas says about the verdict's figures. It rewrites those tables of docs/evidence.md.

    python benchmarks/indicators.py [--wnut17 AUDIT SUBMISSIONS]

It trains nothing. AUDIT is a default audit of wnut17, such as results/atlas/wnut17/corpora/wnut17.
SUBMISSIONS is that folder of github.com/leondz/emerging_entities_17.
"""

import argparse
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.stats import bootstrap, spearmanr

from atlas_page import write_section
from slotgauge import Results, read_corpus
from slotgauge._io.catalog.best_results import best_results
from slotgauge._model.outputs import voting_run
from slotgauge._model.tasks import tested
from slotgauge._report.markup import markdown
from slotgauge._results.atlas import atlas
from slotgauge._results.utterances import runs_of

NAMES = {"max_f1": "Best F1", "open": "Open", "disputed": "Disputed", "i1": "I1"}
OPEN = "Every member misses it (open)"


def with_interval(statistic, table, digits=1):
    """Return the statistic of a table, with the 95% interval that resampling its rows gives."""
    low, high = bootstrap(
        (np.arange(len(table)),),
        lambda rows: statistic(table.iloc[rows]),
        n_resamples=1000,
        method="percentile",
        rng=1,
    ).confidence_interval
    return f"{statistic(table):z.{digits}f} ({low:z.{digits}f} to {high:z.{digits}f})"


def rank_correlation(one, other):
    pairs = pd.DataFrame({0: one, 1: other}).dropna()
    return with_interval(lambda rows: spearmanr(rows[0], rows[1]).statistic, pairs, digits=2)


def i2(table):
    figures = {"I1": table.i1, "Density": table.density}
    figures["I1 times density"] = table.i1 * table.density
    for name, figure in figures.items():
        yield {"Figure": name, "Rank correlation with I2": rank_correlation(figure, table.i2)}


def committees(table):
    for figure, name in NAMES.items():
        change = (table[f"fast_{figure}"] - table[figure]).dropna()
        yield {
            "Figure": name,
            "Rank correlation": rank_correlation(table[figure], table[f"fast_{figure}"]),
            "Mean change under fast, in points": with_interval(np.mean, change),
        }


def published(table):
    """A published system's recall is seldom given, so its F1 stands in."""
    scores = {name: its["f1"].score for name, its in best_results().items() if "f1" in its}
    table = table[table.index.isin(scores)]
    missed = 100 - table.index.to_series().map(scores)
    figures = {"Open": table.open, "100 minus the best F1": 100 - table.max_f1, "I1": table.i1}
    for name, figure in figures.items():
        yield {
            "Figure": name,
            "Corpora": len(table),
            "Mean excess, in points": with_interval(np.mean, figure - missed),
            "Mean distance": with_interval(np.mean, abs(figure - missed)),
            "Rank correlation": rank_correlation(figure, missed),
        }


def missed_by(systems, test):
    """Return a row for each test span, under its utterance's number, and a column a system."""
    spans = [(number, span) for number, u in enumerate(test) for span in u.spans]
    columns = {name: [span not in its[n] for n, span in spans] for name, its in systems.items()}
    return pd.DataFrame(columns, index=[number for number, _ in spans])


def submitted_spans(path, test):
    """One submission respells words, so they go by their position."""
    utterances = read_corpus(path, format="columns").utterances
    assert [len(u.words) for u in utterances] == [len(u.words) for u in test], path
    return [utterance.spans for utterance in utterances]


def mentions(utterances):
    return [" ".join(u.words[s.start : s.end]).casefold() for u in utterances for s in u.spans]


def wnut17(results, submissions):
    """Say how well each kind of test span foresees those that all seven submissions miss."""
    test, utterances = tested(corpus := results.corpus()), results.utterances()
    theirs = {path.name: submitted_spans(path, test) for path in submissions.iterdir()}
    ours = {m: voting_run(runs_of(utterances, m)).spans for m in results.table("tagging").model}
    hard, missed = missed_by(theirs, test).all(axis="columns"), missed_by(ours, test)
    in_training = set(mentions(corpus.split("train")))
    foreseen = {
        OPEN: missed.all(axis="columns"),
        "The best member misses it": missed[results.table("headline").model.iloc[0]],
        "Training lacks its words": [mention not in in_training for mention in mentions(test)],
        "Any span": True,
    }
    spans = pd.DataFrame(foreseen | {"hard": hard})
    print(f"All {len(theirs)} submissions miss {hard.sum()} of the {len(hard)} spans.")
    for name in foreseen:
        kinds = {"hard": spans.hard, "own": spans[name], "open": spans[OPEN]}
        kinds |= {f"{kind} and hard": kinds[kind] & spans.hard for kind in ("own", "open")}
        counts = pd.DataFrame(kinds).groupby(level=0).sum()
        figure = partial(of_totals, counts)
        yield {
            "Kind of span": name,
            "Spans": int(spans[name].sum()),
            "Precision": figure(lambda n: 100 * n["own and hard"] / n["own"]),
            "Recall": figure(lambda n: 100 * n["own and hard"] / n["hard"]),
            "F1": figure(lambda n: f1(n, "own")),
            "Lead of open": figure(lambda n: f1(n, "open") - f1(n, "own")) * (name != OPEN),
        }


def of_totals(counts, statistic):
    return with_interval(lambda rows: statistic(rows.sum()), counts, digits=0)


def f1(totals, kind):
    return 200 * totals[f"{kind} and hard"] / (totals[kind] + totals["hard"])


def show(section, rows):
    print(text := markdown(pd.DataFrame(rows)))
    write_section("evidence.md", section, text)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("--wnut17", nargs=2, type=Path)
    if paths := parser.parse_args().wnut17:
        show("wnut17", wnut17(Results(paths[0]), paths[1]))
    else:
        on_spans = pd.DataFrame(atlas()).set_index("corpus").dropna(subset="open")
        for part in (published, committees, i2):
            show(part.__name__, part(on_spans))
