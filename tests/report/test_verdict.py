"""The verdict's answers follow its rules, and its sentences hold for unusual results too."""

import random
from dataclasses import replace

import pandas as pd
import pytest
from seqeval.metrics.sequence_labeling import get_entities

from slotgauge import Results, read_corpus
from slotgauge._io.writing.checked import write
from slotgauge._measures.words.causes import EXAMPLES, LABELS, remedies
from slotgauge._report import answers
from slotgauge._report.hardest import comparison
from slotgauge._report.verdict import verdict_on, verdict_text
from slotgauge._report.wording import rows_of
from slotgauge._results.atlas import atlas, figures_of_others
from slotgauge._results.tables import TABLES
from stages import audit
from support import DEMO


@pytest.fixture(scope="module")
def results(audited):
    return Results(audited.folder / "results")


def said_of(results, **changes):
    tables = {name: results.table(name).assign(**changes.get(name, {})) for name in TABLES}
    return " ".join(verdict_text(tables).split())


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


def test_one_systems_errors_are_not_blamed_on_the_labels(results):
    words = results.words().assign(unseen_value=False, unseen_word=False, slot_examples=99)
    assert LABELS in set(remedies(words).remedy)
    assert set(remedies(words.drop(columns="tag_boost")).remedy) == {EXAMPLES}


@pytest.mark.parametrize(
    ("figures", "expected"),
    [
        ({"unit": "group", "units": 40, "effective_units": 30.0}, "resample 40 groups"),
        ({"unit": "group", "units": 40, "effective_units": 6.2}, "worth 6 of equal size"),
        ({"repeated_values": 12, "repeated_share": 52, "worst_value": "ur"}, "just 12 repeated"),
    ],
)
def test_it_names_the_unit_and_what_weakens_the_intervals(results, figures, expected):
    text = said_of(results, indicators={"repeated_values": 0} | figures, headline=figures)
    assert expected in text
    assert ("too few" in text) == ("worth" in expected)
    assert ("repeated value" in text) == ("repeated" in expected)


def compared(opens, members="mmm", measures=("f1",) * 3):
    table = pd.DataFrame({"corpus": [*"abc"], "model": [*members], "measure": measures})
    headline = table.assign(
        open=opens, open_low=lambda t: t.open - 1, open_high=lambda t: t.open + 1
    )
    return comparison({"corpora": table, "tagging": table, "intents": table, "headline": headline})


def test_the_hardest_corpus_is_named_and_a_close_rival_too():
    assert compared([5, 20, 19]) == [
        "b is the hardest: 20.0% of its labelled spans are missed by every system. Then come "
        "c (19.0%), a (5.0%). Its lead over c could be chance."
    ]


def test_of_equal_corpora_none_is_the_hardest():
    [said] = compared([0, 0, 0], measures=["accuracy"] * 3)
    assert said == "a, b and c are equally hard: 0.0% of their intents are missed by every system."


@pytest.mark.parametrize("unlike", [{"members": "mnm"}, {"measures": ["f1", "accuracy", "f1"]}])
def test_corpora_with_other_members_or_another_task_are_not_ordered(unlike):
    order, caution = compared([9, 30, 5], **unlike)
    assert order.startswith("Of a and c, a is the hardest")
    assert order.endswith("c (5.0%).")
    assert "not all judged by the same systems" in caution


SOUND = {"best": 85, "open": 8, "margin": 0.9, "copied": 0.5, "disputed": 2, "disputed_high": 3}


@pytest.mark.parametrize(
    ("figures", "opening", "said"),
    [
        ({}, "is worth using as", ["Yes, some", "even close ones", "test? No.", "? Probably"]),
        ({"open": 15, "margin": 2.5}, "is worth using as", ["Yes, much", "unless they are close"]),
        ({"margin": 5}, "too small to rank", ["far apart", "about 4.0 times as many"]),
        ({"copied": 39}, "39% of its test set has a copy", ["test? Yes.", "? Split it again"]),
        ({"copied": 1, "disputed": 5}, "is worth using as", ["A little", "? Review the labels"]),
        ({"disputed_high": 10}, "is worth using as", ["trusted? Cannot say", "too wide"]),
        ({"labels": 100, "agreed": 59}, "is worth using as", ["trusted? Cannot say", "too few to"]),
        ({"labels": 100, "agreed": 60}, "is worth using as", ["trusted? Probably"]),
        ({"best": 95}, "is nearly solved", ["improve? Little", "Make the test harder"]),
        ({"best": 59, "disputed": 30}, "too hard for this committee", ["Cannot say", "stronger"]),
    ],
)
def test_each_rule(results, figures, opening, said):
    text = said_of(results, headline=SOUND | figures, leaks={"kind": "exact"})
    assert opening in text.partition("Is there room")[0]
    assert [phrase for phrase in said if phrase not in text] == []


def test_only_a_like_committee_is_placed_in_the_atlas(results, monkeypatch):
    known = {"fast_open": range(12), "open": range(20), "copied": range(10)}
    monkeypatch.setattr(answers, "figures_of_others", lambda column, _: known.get(column, []))
    for committee, place in (("fast", "8 of 12"), ("standard", "8 of 20"), ("", None)):
        text = said_of(results, headline=SOUND | {"committee": committee})
        assert "more than in 1 of 10 corpora" in text  # leaks need no committee
        assert text.count("in the atlas.") == (2 if place else 1)
        assert f"more than in {place}" in text or not place


def test_a_figure_below_all_of_the_atlas_is_said_to_be(results, monkeypatch):
    monkeypatch.setattr(answers, "figures_of_others", lambda *_: range(10))
    text = said_of(results, headline=SOUND | {"committee": "", "copied": 0})
    assert "Of 10 corpora in the atlas, none has a lower" in text


def test_folds_are_not_taken_for_a_split_without_leaks(results):
    folded = {"cross_validated": True, "test": 200, "test_repeats": 30}
    text = said_of(
        results, corpora=folded, headline={"copied": 0, "committee": ""}, leaks={"kind": "near"}
    )
    assert "leak into test? A little" in text
    assert "15.0% repeat an earlier one exactly" in text
    assert "corpora in the atlas" not in text
    with_splits = [row["copied"] for row in atlas() if not row["cross_validated"]]
    assert figures_of_others("copied", "mine") == with_splits != figures_of_others("open", "mine")
    assert len(with_splits) < len(figures_of_others("open", "mine")) == len(atlas())


def test_it_says_when_another_system_leads_without_the_copies(results):
    scores = {"model": ["a", "b"], "whole_test": [82, 75], "without_copies": [40, 100]}
    text = said_of(results, leak_scores=scores)
    assert text.count("the F1 of a goes from 82.0 to 40.0, and b leads with 100.0") == 2


def test_a_label_that_only_a_system_gives_can_be_its_costliest_error(results):
    lacking = {"slot": "misc", "train_spans": 0, "test_spans": 0, "at_stake": 11}
    text = said_of(results, headline=SOUND, slots=lacking)
    assert "gives the label misc, which neither training nor the test set has" in text
    assert "misc" not in said_of(results, headline=SOUND, slots=lacking | {"test_spans": 1})


def test_for_ner_it_speaks_of_entities_and_sentences(results):
    text = said_of(results, corpora={"kind": "NER"})
    assert "entities in the test set" in text
    assert not {"slot", "slots", "utterance", "utterances"} & set(text.replace(",", "").split())


@pytest.mark.parametrize(("spans", "is_on_intents"), [(49, True), (50, False)])
def test_a_corpus_with_few_spans_is_judged_by_its_intents(tmp_path, spans, is_on_intents):
    def part(split, labelled):
        utterances = read_corpus(DEMO / f"flights.{split}.conll").utterances[:100]
        kept = [u for u in utterances if u.spans]
        return [
            replace(u, split=split, spans=u.spans[: number < labelled])
            for number, u in enumerate(kept)
        ]

    results = audit(part("train", 100) + part("test", spans), ["crf"], tmp_path, ["linear"])
    lead = said_of(results).partition("Can it tell")[0]
    assert ("intents in the test set" in lead) is is_on_intents
    assert ("only 49 labelled spans" in said_of(results)) is is_on_intents
    assert "The best F1 is" in lead
    assert "The best intent accuracy is" in lead
    assert "too few groups" in said_of(results, headline={"unit": "group", "effective_units": 3})


def test_open_and_disputed_are_as_counted_span_by_span(results):
    words = results.words()
    reference, boost, crf = (
        {(n, *span) for n, tags in words.groupby("utterance")[c] for span in get_entities([*tags])}
        for c in ("reference", "tag_boost", "tag_crf")
    )
    found = results.table("headline").iloc[0]
    assert found.open == pytest.approx(100 * len(reference - boost - crf) / len(reference), 1e-4)
    assert found.disputed == pytest.approx(
        100 * len(boost & crf - reference) / len(boost & crf), 1e-4
    )
    assert results.table("indicators").open[0] == found.open > 0
    assert found.agreed == len(boost & crf)
    assert found.margin == pytest.approx((found.best_high - found.best_low) / 2, abs=1e-3)


def test_more_systems_do_not_turn_the_answers_the_wrong_way(tmp_path):
    test = [
        replace(utterance, split="test")
        for utterance in read_corpus(DEMO / "flights.test.conll").utterances
    ]
    train = read_corpus(DEMO / "flights.train.conll").utterances[:100]
    corpus = [replace(utterance, split="train") for utterance in train] + test

    def system(misses, seed):
        """It misses that share of the spans, mostly the same ones whatever its seed."""
        hardness, luck, path = random.Random(0), random.Random(seed), tmp_path / f"{seed}.jsonl"

        def is_found():
            return hardness.random() + luck.gauss(0, 0.05) > misses

        write([replace(u, spans=tuple(s for s in u.spans if is_found())) for u in test], path)
        return str(path)

    def judged(name, **more):
        systems = {"one": system(0.25, 1), "other": system(0.3, 2), **more}
        results = audit(corpus, [], tmp_path / name, predictions=systems)
        verdict = verdict_on("c", rows_of({table: results.table(table) for table in TABLES}, "c"))
        shorts = [answer.short for answer in verdict.answers]
        return verdict.worth, shorts, results.table("headline").iloc[0], results.table("indicators")

    worth, shorts, figures, indicators = judged("before")
    weak = judged("weak", weak=system(0.9, 3))
    assert weak[3].i1[0] > 2 * indicators.i1[0]
    assert weak[:2] == (worth, shorts)

    _, strong, strong_figures, _ = judged("strong", strong=[system(0.08, s) for s in range(4, 10)])
    assert (shorts[0], strong[0]) == ("Yes, much", "Little")
    assert strong_figures.margin < figures.margin
    assert strong[2:4] == shorts[2:4]

    # Runs that differ widen their system's interval, which is no fault of the test set.
    _, uneven, uneven_figures, _ = judged("uneven", strong=[system(0.08, 4), system(0.2, 5)])
    assert uneven_figures.best_high - uneven_figures.best_low > 4 * figures.margin
    assert uneven_figures.margin < figures.margin
    assert uneven[1:4] == shorts[1:4]
