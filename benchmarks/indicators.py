"""What the atlas says about the indicators themselves. docs/indicators.md has the findings.

    python benchmarks/indicators.py [i2] [committees] [seeds] [finetuned]

The first two read the package's atlas. The others train on a few of its small corpora.
"""

import sys

import numpy as np
import pandas as pd
from scipy.stats import bootstrap, spearmanr
from sklearn.linear_model import LinearRegression

import slotgauge
from corpora import RESULTS
from corrected import WITHOUT_I2
from slotgauge._model.outputs import voting_run
from slotgauge._model.tasks import tested
from slotgauge._report.markup import markdown
from slotgauge._results.atlas import atlas
from slotgauge._results.utterances import runs_of

FINETUNED = ("snips70", "tweebank", "crossner-ai", "crossner-literature", "crossner-music")
RESEEDED = (*FINETUNED, "sec-filings", "idner", "facebook-th", "atis", "masakhaner-hau")
NAMES = {"max_f1": "Best F1", "open": "Open", "disputed": "Disputed", "i1": "I1", "i2": "I2"}


def atlas_table():
    return pd.DataFrame(atlas()).set_index("corpus")


def with_interval(statistic, table, digits=2):
    """Return the statistic of a table, with the 95% interval that resampling its rows gives."""
    low, high = bootstrap(
        (np.arange(len(table)),),
        lambda rows: statistic(table.iloc[rows]),
        n_resamples=2000,
        method="percentile",
        rng=1,
    ).confidence_interval
    return f"{statistic(table):.{digits}f} ({low:.{digits}f} to {high:.{digits}f})"


def rank_correlation(one, other):
    def of_rows(rows):
        return spearmanr(rows[0], rows[1]).statistic

    return with_interval(of_rows, pd.DataFrame({0: one, 1: other}))


def show(rows):
    print(markdown(pd.DataFrame(rows)))


def audited(name, folder, **options):
    return slotgauge.audit(name, out=RESULTS / "indicators" / folder / name, **options)


def reseeded(name):
    return audited(name, "seed2", seeds=[2], intents=False)


def i2():
    table = atlas_table().assign(unsolved=lambda rows: rows.i1 * rows.density / 100)

    def explained_by(column):
        def r_squared(rows):
            return LinearRegression().fit(rows[[column]], rows.i2).score(rows[[column]], rows.i2)

        return with_interval(r_squared, table)

    predictors = {"I1": "i1", "Density": "density", "I1 times density": "unsolved"}
    show(
        {
            "From": name,
            "Variance of I2 explained": explained_by(column),
            "Rank correlation with I2": rank_correlation(table[column], table.i2),
        }
        for name, column in predictors.items()
    )


def stability(figure, before, after):
    return {
        "Figure": NAMES[figure],
        "Rank correlation": rank_correlation(before, after),
        "Mean change, in points": with_interval(np.mean, (after - before).abs(), digits=1),
    }


def committees():
    table = atlas_table()
    figures = [figure for figure in NAMES if f"fast_{figure}" in table]
    show(stability(figure, table[figure], table[f"fast_{figure}"]) for figure in figures)


def seeds():
    def figures_of(results):
        disputed = results.table("headline").disputed.iloc[0]
        return {**results.table("indicators").iloc[0], "disputed": disputed}

    first = atlas_table().loc[list(RESEEDED)]
    second = pd.DataFrame([figures_of(reseeded(name)) for name in RESEEDED], index=first.index)
    show(stability(figure, first[figure], second[figure]) for figure in NAMES)


def misses(results):
    """Return a row for each test span, which says of each system whether it missed it."""
    test, utterances = tested(results.corpus()), results.utterances()

    def numbered(spans):
        return [(number, span) for number, its_spans in enumerate(spans) for span in its_spans]

    reference = numbered(utterance.spans for utterance in test)
    found = {
        system: set(numbered(voting_run(runs_of(utterances, system)).spans))
        for system in results.table("tagging").model
    }
    missed = {system: [span not in found[system] for span in reference] for system in found}
    return pd.DataFrame(missed, index=[number for number, _ in reference])


def overlap(foreseen, missed):
    """Return the F1 with which one set of spans foresees another. Utterances are resampled."""
    counts = pd.DataFrame({"both": foreseen & missed, "foreseen": foreseen, "missed": missed})

    def f1(rows):
        return 200 * rows.both.sum() / (rows.foreseen.sum() + rows.missed.sum())

    return with_interval(f1, counts.groupby(level=0).sum(), digits=0)


def finetuned():
    table, by_span = atlas_table().loc[list(FINETUNED)], []
    for name in FINETUNED:
        alone = audited(name, "finetuned", models=["finetuned"], intents=False, **WITHOUT_I2)
        standard = reseeded(name)
        missed, committee = misses(alone).finetuned, misses(standard)
        best = standard.table("headline").model.iloc[0]
        table.loc[name, "finetuned_f1"] = alone.table("tagging").f1.iloc[0]
        table.loc[name, "missed"] = 100 * missed.mean()
        by_span.append(
            {
                "Corpus": name,
                "Missed by all": overlap(committee.all(axis="columns"), missed),
                "Missed by the best": overlap(committee[best], missed),
                "Missed by any": overlap(committee.any(axis="columns"), missed),
            }
        )
    figures = {"Open": table.open, "100 - best F1": 100 - table.max_f1}
    figures |= {"I1": table.i1, "I2": table.i2}
    shown = {"F1 of finetuned": table.finetuned_f1, "Spans it misses": table.missed, **figures}
    show(pd.DataFrame(shown).reset_index())
    show(
        {
            "Figure": name,
            "Mean distance, in points": with_interval(np.mean, abs(figure - table.missed), 1),
            "Correlation": f"{figure.corr(table.missed):.2f}",
        }
        for name, figure in figures.items()
    )
    show(by_span)


if __name__ == "__main__":
    for part in (i2, committees, seeds, finetuned):
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            part()
