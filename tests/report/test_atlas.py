"""The atlas that the package ships, and how an audit is set beside public corpora."""

import json
from dataclasses import replace

import pandas as pd
import pytest

from changed_tables import SOUND, changed_tables
from slotgauge import Corpus
from slotgauge._config.configuration import plain
from slotgauge._config.validation import complete
from slotgauge._io.catalog import recognition
from slotgauge._io.catalog.best_results import BestResult
from slotgauge._measures.verdict.cautions import cautions
from slotgauge._measures.verdict.figures import tables_of, tasks_in
from slotgauge._measures.verdict.public_corpora import AtlasPlace, standing
from slotgauge._members.committees import KINDS, members_of, version_of
from slotgauge._model.outputs import SystemOutput
from slotgauge._report.verdict import verdict_text
from slotgauge._results import atlas as shipped
from slotgauge._workflow.stages import public_corpora
from support import called, said

CORPUS = Corpus(
    tuple(said(f"to [Oslo](city) in {split}", "fly", split=split) for split in ("train", "test"))
)


def tied(corpus=CORPUS, outside=None, systems_of="standard", matched_by="spans", **config):
    """Return the tables of an audit whose systems are the members of a preset."""
    given = {"corpora": {"atis": {}}, "preset": "standard"} | config
    tagging, intents = ([*members_of(systems_of, kind)] for kind in KINDS.values())
    tables = {
        "headline": pd.DataFrame({"measure": [*KINDS]}),
        "corpora": pd.DataFrame(index=[0]),
        "tagging": pd.DataFrame({"model": tagging, "matched_by": matched_by}),
        "intents": pd.DataFrame({"model": intents}),
    }
    settings = plain(complete(given)[0])
    return public_corpora.tied_to_public_corpora(tables, corpus, outside or {}, settings)


@pytest.mark.parametrize(
    ("changes", "presets"),
    [
        ({}, ["standard", "standard"]),
        ({"preset": "fast", "systems_of": "fast"}, ["fast", "fast"]),
        ({"systems_of": "fast"}, ["fast", "fast"]),  # the pretrained members were left out
        ({"settings": {"crf": {"threads": 2}}}, ["standard", "standard"]),
        ({"settings": {"crf": {"window": 3}}}, ["", "standard"]),
        ({"settings": {"encoder": {"layers": 2}}}, ["", "standard"]),
        ({"settings": {"sbert": {"model": "other"}}}, ["standard", ""]),
        ({"corpora": {"atis": {"ignore": "city"}}}, ["", "standard"]),
        ({"corpora": {"atis": {"threshold": 0.5}}}, ["standard", ""]),
        ({"matched_by": "values"}, ["", "standard"]),
        ({"outside": {"linear": [SystemOutput(intents=["fly"])]}}, ["standard", ""]),
    ],
)
def test_only_an_unchanged_committee_has_its_presets_version(changes, presets):
    headline = tied(**changes)["headline"]
    kinds = zip(presets, KINDS.values(), strict=True)
    assert list(headline.committee) == presets
    assert list(headline.committee_version) == [one and version_of(one, k) for one, k in kinds]


def test_a_published_score_is_only_for_the_same_splits_labels_and_scoring(monkeypatch):
    results = dict.fromkeys(KINDS, BestResult(90, "X", "https://example.org"))
    monkeypatch.setattr(recognition, "sketches", lambda: {"p": recognition.sketch_of(CORPUS)})
    monkeypatch.setattr(public_corpora, "best_results", lambda: {"p": results})

    def measures(*utterances, **changes):
        tables = tied(Corpus(utterances), **changes)
        assert list(tables["corpora"].copy_of) == ["p"]
        return list(tables["published"].get("measure", ()))

    train, test = CORPUS.utterances
    assert measures(train, test) == measures(replace(train, spans=()), test) == ["f1", "accuracy"]
    assert measures(train, replace(test, spans=())) == ["accuracy"]
    assert measures(train, test, matched_by="values") == ["accuracy"]
    assert measures(train, replace(test, intent="go")) == ["f1"]
    assert measures(train, said("more", split="train"), test) == []
    assert measures(replace(train, split=None), replace(test, split=None)) == []


def row(number):
    on_spans = {"committee": "a", "open": number, "fast_committee": "b", "fast_open": 50}
    on_intents = {"intent_committee": "c", "intent_open": 2 * number if number % 2 else None}
    leaks = {"cross_validated": number > 1, "copied": number}
    return {"corpus": f"c{number}", **on_spans, **on_intents, **leaks}


def test_the_others_figures_go_by_committee_and_leaks_need_real_splits(monkeypatch):
    monkeypatch.setattr(shipped, "atlas", lambda: [*map(row, range(5))])
    assert shipped.figures_of_others("c4") == {
        ("a", "open"): [0, 1, 2, 3],
        ("b", "open"): [50] * 4,
        ("c", "open"): [2, 6],
        ("", "copied"): [0, 1],
    }


def words_of(tables):
    return " ".join(verdict_text(tables).split())


@pytest.mark.slow
def test_a_copy_is_named_and_not_compared_with_itself(flights, monkeypatch):
    monkeypatch.setattr(shipped, "atlas", lambda: [*map(row, range(12))])
    whole = SOUND | {"committee_version": "a"}
    assert "more than in 8 of 12 corpora" in words_of(changed_tables(flights, headline=whole))
    text = words_of(changed_tables(flights, headline=whole, corpora={"copy_of": "c3"}))
    assert "more than in 7 of 11 corpora" in text
    assert "The corpus is the catalog's c3 or a version of it" in text


@pytest.mark.slow
def test_intents_are_placed_too_and_in_scope(flights, monkeypatch):
    monkeypatch.setattr(shipped, "atlas", lambda: [*map(row, range(24))])
    tables = changed_tables(flights, headline=SOUND | {"copied": 5})
    for name, changes in ("headline", {"open": 40}), ("basis", {"is_in_scope": True, "labels": 60}):
        on_intents = tables[name].assign(measure="accuracy", committee_version="c", **changes)
        tables[name] = pd.concat([tables[name], on_intents])
    tasks, _ = tasks_in(rows := tables_of(tables, "c"))
    found = standing(tasks, rows, shipped.figures_of_others(None), cautions(tasks, [], rows))
    assert found.places["accuracy", "open"] == AtlasPlace(lower=2, corpora=12)
    assert found.atlas_lacks == {"f1": "this committee"}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("score", "then"),
    [
        (96, "That system misses about 4%, so the 8% that all miss here overstates the room"),
        (91, "That system misses about 9%, so the 8% that all miss here does not overstate"),
        (85, "Can it tell systems apart?"),
    ],
)
def test_a_published_score_is_set_beside_the_best_and_beside_open(flights, score, then):
    tables = changed_tables(flights, headline=SOUND | {"open_low": 6})
    result = BestResult(score, "X", f"https://example.org/{'x' * 100}", "saw more data")
    tables["published"] = pd.DataFrame([result]).assign(corpus="c", measure="f1")
    text = words_of(tables)
    assert f"F1 in the catalog is {score}.0, by X, against 85.0 here. {then}" in text
    assert f"from <{result.source}>. Unlike the audit's members, X saw more data." in text


def test_the_command_lists_every_row():
    rows, text = json.loads(called("atlas", "--json")), called("atlas")
    assert rows == shipped.atlas()
    for one in rows:
        assert one["corpus"] in text
        assert (one["committee"] or one["intent_committee"]) in text


def test_every_row_was_made_by_the_presets_that_ship():
    for preset in shipped.PRESETS:
        for measure, kind in KINDS.items():
            made_by = {one[shipped.key_of(preset, measure, "committee")] for one in shipped.atlas()}
            assert made_by - {None} == {version_of(preset, kind)}, "Run make atlas."
