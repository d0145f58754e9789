"""The verdict's sentences say what was decided, and hold for unusual results too."""

import pandas as pd
import pytest

from changed_tables import SOUND, changed_tables
from slotgauge._report import verdict
from slotgauge._report.verdict import verdict_text
from slotgauge._results.tables import TABLES

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def results(flights):
    return flights


def said_of(results, **changes):
    return " ".join(verdict_text(changed_tables(results, **changes)).split())


@pytest.mark.parametrize("beats", [True, False])
def test_it_says_when_i2_adds_little(results, beats):
    text = said_of(results, indicators={"i2_beats_always_ac": beats})
    assert ("I2 adds little" in text) is not beats
    assert f"I1: {results.table('indicators').i1[0]:.1f}," in text


@pytest.mark.parametrize(
    ("outside", "expected"), [(0, "little is left"), (30, "30 unlabelled words")]
)
def test_spurious_spans_count_as_separating_systems(results, outside, expected):
    sizes = {"words": [100, 0, 0, 0], "share": [100, 0, 0, 0], "all_words": [200, 0, outside, 0]}
    text = said_of(results, clusters=sizes)
    assert expected in text
    assert "unseen name or a wrong label" not in text


def test_a_tie_is_no_lead(results):
    text = said_of(results, comparisons={"gap": 0, "significant": False})
    assert "ties with" in text
    assert "lead" not in text


def test_a_name_is_not_broken_at_its_hyphens(results):
    name = "-".join(["long"] * 19)
    tables = {table: results.table(table).replace("crf", name) for table in TABLES}
    judged_by = verdict_text(tables).partition("Judged by")[2].partition("\n\n")[0]
    assert name in judged_by


def test_cross_validation_does_not_cover_outside_systems(results):
    assert "cover" not in said_of(results, corpora={"cross_validated": True})
    given = {"cross_validated": True, "outside_systems": "mine"}
    assert "does not cover mine" in said_of(results, corpora=given)


@pytest.mark.parametrize(
    ("figures", "expected"),
    [
        ({"unit": "group", "units": 40, "effective_units": 30.0}, "rest on 40 groups"),
        ({"unit": "group", "units": 40, "effective_units": 6.2}, "worth 6 of equal size"),
        ({"repeated_values": 12, "repeated_share": 52, "worst_value": "ur"}, "just 12 repeated"),
    ],
)
def test_it_names_the_unit_and_what_weakens_the_intervals(results, figures, expected):
    text = said_of(results, indicators={"repeated_values": 0} | figures, headline=figures)
    assert expected in text
    assert ("has few groups" in text) == ("worth" in expected)
    assert ("repeated value" in text) == ("repeated" in expected)


def compared(results, opens, b_systems=("boost", "crf")):
    """Return what is said of the corpora a, b and c, before their verdicts."""
    copies = []
    for corpus, value in zip("abc", opens, strict=True):
        tables = {name: results.table(name).assign(corpus=corpus) for name in TABLES}
        figures = {"open": value, "open_low": value - 1, "open_high": value + 1}
        tables["basis"] = tables["basis"].assign(**figures)
        copies.append(tables)
    copies[1]["tagging"] = copies[1]["tagging"][copies[1]["tagging"].model.isin(b_systems)]
    joined = {name: pd.concat([tables[name] for tables in copies]) for name in TABLES}
    return verdict.in_words(joined, ())[0]


def test_the_hardest_corpus_is_named_and_a_close_rival_too(results):
    assert compared(results, [5, 20, 19]) == [
        "b is the hardest: 20.0% of its labelled spans are missed by every system. Then come "
        "c (19.0%), a (5.0%). Its lead over c could be chance. "
        "Copies in the test sets are left out."
    ]


def test_of_equal_corpora_none_is_the_hardest(results):
    [said] = compared(results, [0, 0, 0])
    assert said.startswith("a, b and c are equally hard: 0.0% of their labelled spans are missed")


def test_corpora_with_other_members_are_not_ordered(results):
    order, caution = compared(results, [9, 30, 5], b_systems=["crf"])
    assert order.startswith("Of a and c, a is the hardest")
    assert "c (5.0%)." in order
    assert "not all judged by the same systems" in caution


@pytest.mark.parametrize(
    ("figures", "opening", "said"),
    [
        ({}, "is worth using as", ["Yes, some", "even close ones", "test? No.", "? Probably"]),
        ({"open": 15, "margin": 2.5}, "is worth using as", ["Yes, much", "unless they are close"]),
        ({"margin": 5}, "too small to rank", ["far apart", "about 4.0 times as many"]),
        ({"copied": 39}, "39% of its test set has a copy", ["test? Yes."]),
        ({"copied": 1, "disputed": 5}, "is worth using as", ["A little", "takes a review"]),
        ({"disputed_high": 10}, "is worth using as", ["trusted? Cannot say", "too wide"]),
        ({"labels": 100, "agreed": 59}, "is worth using as", ["trusted? Cannot say", "too few to"]),
        ({"labels": 100, "agreed": 60}, "is worth using as", ["trusted? Probably"]),
        ({"best": 95}, "is nearly solved", ["improve? Little", "Make the test harder"]),
        ({"best": 59, "disputed": 30}, "too hard for this committee", ["Cannot say", "stronger"]),
    ],
)
def test_each_grade_has_its_words(results, figures, opening, said):
    text = said_of(results, headline=SOUND | figures, leaks={"kind": "exact"})
    assert opening in text.partition("Is there room")[0]
    assert [phrase for phrase in said if phrase not in text] == []


@pytest.mark.parametrize(
    ("figures", "corpus", "expected"),
    [
        (
            {"committee_version": "fast"},
            {},
            "every system. That is more than in 8 of 12 corpora in the",
        ),
        ({"committee_version": "fast", "open": 0}, {}, "as low as in any of 12 corpora in the"),
        (
            {"committee_version": ""},
            {},
            "The atlas has no scores by this committee to compare these with.",
        ),
        ({}, {"outside_flat_view": 3}, "Its spans are not flat: some overlap or have gaps."),
        ({}, {"nested": 1}, "the corpus has 1 span inside a longer one."),
        ({}, {"cross_validated": True, "test_repeats": 30}, "15.0% repeat an earlier one exactly"),
    ],
)
def test_the_atlas_nesting_and_folds(results, monkeypatch, figures, corpus, expected):
    monkeypatch.setattr(verdict, "figures_of_others", lambda _: {("fast", "open"): range(12)})
    assert expected in said_of(results, headline=SOUND | figures, corpora=corpus)


def test_the_details_of_a_nested_corpus_do_not_call_it_solved(nested):
    text = said_of(nested)
    assert "In the flat view, 100.0% of the 50 slot words" in text
    assert "what the benchmark has left" not in text
    assert "It finds 0.0% of the 10 spans inside a longer one." in text


def test_it_says_when_another_system_leads_without_the_copies(results):
    scores = {"model": ["a", "b"], "whole_test": [82, 75], "without_copies": [40, 100]}
    text = said_of(results, leak_scores=scores)
    assert text.count("the F1 of a goes from 82.0 to 40.0, and b leads with 100.0") == 2


def test_a_place_in_the_atlas_is_that_of_the_whole_test_set(results, monkeypatch):
    monkeypatch.setattr(verdict, "figures_of_others", lambda _: {("fast", "open"): range(12)})
    whole, basis = SOUND | {"committee_version": "fast"}, {"open": 30, "labels": 9}
    assert "With the copies it is" not in said_of(results, headline=whole, basis=basis)  # under 1%
    text = said_of(results, headline=whole | {"copied": 1}, basis=basis)
    assert "without its copies, 30.0%" in text
    assert "With the copies it is 8.0%, which is more than in 8 of 12" in text
    text = said_of(results, headline=whole | {"copied": 1}, basis=basis | {"open": 8.04})
    assert "With the copies" not in text
    assert "That is more than in 8 of 12" in text


@pytest.mark.parametrize(
    ("copies_in", "answer", "where"),
    [
        (["dev"], "A little, through dev.", "dev."),
        (["train"], "A little.", "training."),
        (["dev", "train"], "A little.", "training or dev."),
    ],
)
def test_the_answer_on_leaks_names_the_splits_with_the_copies(results, copies_in, answer, where):
    tables = changed_tables(results, headline=SOUND | {"copied": 2}, corpora={"dev": 50})
    leaks = [("test", split, "near") for split in copies_in] + [("dev", "train", "exact")]
    tables["leaks"] = pd.DataFrame(leaks, columns=["split", "other_split", "kind"]).assign(
        corpus=tables["corpora"].corpus[0], utterance=0
    )
    text = " ".join(verdict_text(tables).split())
    assert f"leak into test? {answer} 2.0%" in text
    assert f"have a copy or a near copy in {where}" in text


def test_for_ner_it_speaks_of_entities_and_sentences(results):
    text = said_of(results, corpora={"kind": "NER"})
    assert "entities in the test set" in text
    assert not {"slot", "slots", "utterance", "utterances"} & set(text.replace(",", "").split())
