"""A corpus's row of the atlas, from its audit by `standard`."""

import pandas as pd

from slotgauge._checks.leaks import KINDS_OF_COPY
from slotgauge._io.catalog.listing import catalog
from slotgauge._measures.basis import bases
from slotgauge._measures.headline import basis_row, headline
from slotgauge._measures.verdict.figures import tasks_in
from slotgauge._measures.words.clusters import clusters_of, in_slot
from slotgauge._measures.words.uncertainty import indicator_intervals
from slotgauge._members.committees import KINDS, members_of, version_of
from slotgauge._model.outputs import with_intents, with_spans
from slotgauge._model.scope import scope_of
from slotgauge._model.tasks import tested
from slotgauge._results.atlas import PRESETS, key_of
from slotgauge._results.utterances import runs_of
from slotgauge._scoring.comparison import Comparison
from slotgauge._scoring.scores import ACCURACY, F1
from slotgauge._stats.units import units_of


def with_ends(*names):
    return [name + end for name in names for end in ("", "_low", "_high")]


FIGURES = {
    F1: [*with_ends("best", "open", "disputed", "i1"), "margin"],
    ACCURACY: [*with_ends("best", "open", "disputed"), "margin"],
}


def versions():
    """Return the version of each committee whose figures an audit by `standard` gives."""
    return {
        key_of(preset, measure, "committee"): version_of(preset, kind)
        for preset in PRESETS
        for measure, kind in KINDS.items()
        if members_of(preset, kind).items() <= members_of("standard", kind).items()
    }


def row_of(name, results):
    """A figure is None if the corpus lacks its task, or has too few labels to be judged on it."""
    entry, size = catalog()[name], results.table("corpora").iloc[0]
    tables = {table: results.table(table) for table in ("headline", "basis")}
    tasks = {task.measure: task for task in tasks_in(tables)[0]}
    copied = rounded(tables["headline"].iloc[0][with_ends("copied")])
    row = {
        **{"corpus": name, "kind": entry.kind, "language": entry.language},
        **{"train": int(size.train), "test": int(size.test)},
        "cross_validated": bool(size.cross_validated),
        # Folds keep copies together, so they show none.
        **(dict.fromkeys(copied) if size.cross_validated else copied),
        **about_spans(results, tasks.get(F1)),
        **about_intents(results, tasks.get(ACCURACY)),
    }
    for preset in PRESETS:
        for measure, figures in FIGURES.items():
            key = key_of(preset, measure, "committee")
            row[key] = versions().get(key) if measure in tasks else None
            found = figures_by(preset, measure, results) if row[key] else {}
            row |= rounded({key_of(preset, measure, one): found.get(one) for one in figures})
    for measure, task in tasks.items():
        best, audited = row[key_of("standard", measure, "best")], task.in_the_atlas.best.value
        assert abs(best - audited) < 0.011, f"{name}: the row has {best}, and the audit {audited}"
    return row


def about_spans(results, task):
    if not task:
        return dict.fromkeys(["spans", "nested", "density", *with_ends("i2"), "encoder"])
    return {
        "spans": task.whole.labels,
        "nested": int(results.table("corpora").nested.iloc[0]),
        **rounded({"density": 100 * in_slot(results.words()).mean()}),
        **rounded(results.table("indicators").iloc[0][with_ends("i2")]),
        "encoder": model_of("encoder", results),
    }


def about_intents(results, task):
    if not task:
        return dict.fromkeys(["intents", "out_of_scope", "sentence_model"])
    scope, test = scope_of(results.corpus()), tested(results.corpus())
    return {
        "intents": int(results.table("corpora").intents.iloc[0]),
        **rounded({"out_of_scope": 100 * sum(scope.is_out(u.intent) for u in test) / len(test)}),
        "sentence_model": model_of("sbert", results),
    }


def model_of(member, results):
    model = results.table("pretrained").set_index("member").loc[member]
    return f"{model.model}@{model.revision}"


def figures_by(preset, measure, results):
    """The members of `fast` are among those of `standard`, so it needs no audit of its own."""
    corpus, utterances = results.corpus(), results.utterances()
    test, members = tested(corpus), list(members_of(preset, KINDS[measure]))
    systems, units = {member: runs_of(utterances, member) for member in members}, units_of(test)
    if measure == F1:
        words = results.words()
        on_words = indicator_intervals(words.assign(cluster=clusters_of(words, members)), units)
        return headline(Comparison(test, with_spans(systems), F1, units)) | on_words
    scope = scope_of(corpus)
    compared = Comparison(test, with_intents(systems), ACCURACY, units, scope=scope)
    if not scope.labels:
        return headline(compared)
    leaks = results.table("leaks")
    copies = leaks.utterance[leaks.split.eq("test") & leaks.kind.isin(KINDS_OF_COPY)]
    return basis_row(*bases([compared], pd.RangeIndex(len(test)).isin(copies)))


def rounded(figures):
    return {key: None if pd.isna(one) else round(float(one), 2) for key, one in figures.items()}
