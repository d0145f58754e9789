"""The verdict's rules, on the data that they give. docs/verdict.md lists them."""

import random
from dataclasses import replace

import pytest
from seqeval.metrics.sequence_labeling import get_entities

from changed_tables import SOUND, changed_tables
from slotgauge import read_corpus
from slotgauge._io.writing.checked import write
from slotgauge._measures.verdict.cautions import FlatView
from slotgauge._measures.verdict.details import Lead
from slotgauge._measures.verdict.figures import tables_of
from slotgauge._measures.verdict.judging import Hardest, hardest, judge
from slotgauge._measures.verdict.public_corpora import AtlasPlace
from slotgauge._report.verdict import verdict_text
from slotgauge._results.tables import TABLES
from slotgauge._stats.resampling import Interval
from slotgauge._workflow.stages import report
from stages import audit
from support import DEMO

pytestmark = pytest.mark.slow

ATLAS = {("fast", "open"): range(12), ("standard", "open"): range(20), ("", "copied"): range(10)}


@pytest.fixture
def _without_a_page(monkeypatch):
    """Drawing the charts takes most of a small audit's time."""
    monkeypatch.setattr(report, "run", lambda *_: None)


def judged(results, atlas=None, **changes):
    return judge(tables_of(changed_tables(results, **changes), "c"), atlas or {})


def grades(verdict):
    answers = {key: getattr(verdict, key) for key in ("room", "separation", "worth")}
    answers |= {key: getattr(verdict, key).grade for key in ("leakage", "trust")}
    return answers | {"step": verdict.first_step}


@pytest.mark.parametrize(
    ("figures", "changed"),
    [
        ({}, {}),
        ({"best": 94.9, "open": 14.9, "margin": 1, "copied": 0.9, "disputed": 4.9}, {}),
        ({"best": 60, "agreed": 60, "disputed_high": 9.9}, {}),
        ({"open": 15, "margin": 2.5}, {"room": "much", "separation": "not close"}),
        (
            {"margin": 2.6},
            {"separation": "far apart", "worth": "with care", "step": "enlarge the test"},
        ),
        ({"copied": 10}, {"leakage": "yes", "worth": "with care"}),
        ({"copied": 1}, {"leakage": "a little"}),
        ({"copied": 0.995}, {"leakage": "a little"}),  # it is printed as 1.0
        ({"disputed": 5}, {"trust": "disputed", "step": "review"}),
        ({"disputed_high": 10}, {"trust": "too wide"}),
        ({"agreed": 59}, {"trust": "few agreed"}),
        ({"disputed": float("nan")}, {"trust": "no agreement"}),
        ({"best": 95}, {"room": "little", "worth": "solved", "step": "harden the test"}),
        (
            {"best": 59, "disputed": 30},
            {"room": "probably", "trust": "too weak", "worth": "too hard", "step": "add a system"},
        ),
        ({"best": 57, "unseen": 9}, {}),
        ({"best": 20, "unseen": 10}, {"room": "unseen", "trust": "unseen", "worth": "unseen"}),
    ],
)
def test_each_rule(flights, figures, changed):
    sound = {"room": "some", "separation": "close", "leakage": "no", "trust": "probably"}
    sound |= {"worth": "worth using", "step": "nothing"}
    assert grades(judged(flights, headline=SOUND | figures)) == sound | changed


def test_half_the_margin_takes_four_times_the_test_set(flights):
    for units, times in ((100_000, 4), (3, 1.75)):  # t is 4.30 for 3 units, and 2.71 for 5.25
        verdict = judged(flights, headline=SOUND | {"margin": 5, "effective_units": units})
        assert verdict.times_larger == pytest.approx(times, rel=0.05)


@pytest.mark.parametrize(
    ("version", "place", "lacking"),
    [
        ("fast", AtlasPlace(8, 12), None),
        ("standard", AtlasPlace(8, 20), None),
        ("", None, "this committee"),
        ("another", None, "this committee"),
        ("new", None, "corpora"),
    ],
)
def test_a_corpus_is_placed_among_the_rows_of_its_committee(flights, version, place, lacking):
    whole, atlas = SOUND | {"committee_version": version}, ATLAS | {("new", "open"): range(9)}
    found = judged(flights, atlas, headline=whole, basis={"open": 3}).standing
    assert (found.places.get(("f1", "open")), found.atlas_lacks.get("f1")) == (place, lacking)
    assert found.places["f1", "copied"] == AtlasPlace(1, 10)  # leaks need no committee


def test_an_atlas_of_few_corpora_gives_no_place(flights):
    assert judged(flights, {("", "copied"): range(9)}).standing.places == {}


def test_folds_are_not_taken_for_a_split_without_leaks(flights):
    folded = {"cross_validated": True, "test": 200, "test_repeats": 30}
    verdict = judged(flights, ATLAS, corpora=folded, headline={"copied": 0})
    assert (verdict.leakage.grade, verdict.leakage.repeats) == ("a little", 15)
    assert verdict.standing.places == {}


def test_a_nested_corpus_is_told_what_the_flat_view_leaves_out(nested, flights):
    verdict = judged(nested)
    assert verdict.cautions.flat_view == FlatView(nested=20, left_out=10, spans=50)
    assert verdict.tasks[0].whole.open.value == 20  # the inner spans, which a flat tagger misses
    assert judged(flights).cautions.flat_view is None


def test_tables_without_counts_of_nesting_are_taken_as_flat(flights):
    tables = {name: flights.table(name) for name in TABLES}
    fewer = tables["corpora"].drop(columns=["nested", "outside_flat_view"])
    assert verdict_text(tables | {"corpora": fewer}) == verdict_text(tables)


@pytest.mark.parametrize(("outside", "expected"), [(0, "few"), (4, "few"), (5, "unlabelled")])
def test_spurious_spans_count_as_separating_systems(flights, outside, expected):
    sizes = {"words": [100, 0, 0, 0], "share": [100, 0, 0, 0], "all_words": [200, 0, outside, 0]}
    assert judged(flights, clusters=sizes).details.separating_words == expected


def test_a_lead_is_a_tie_or_within_chance_or_clear(flights):
    [other] = flights.table("comparisons").other

    def lead(gap, significant):
        changes = {"gap": gap, "significant": significant}
        return judged(flights, comparisons=changes).details.lead_on_spans

    assert lead(0, False) == Lead([other], [], [])
    assert lead(1, False) == Lead([], [other], [])
    assert lead(1, True) == Lead([], [], [other])


def test_the_hardest_is_found_among_corpora_that_were_judged_alike(flights):
    verdict = judged(flights)

    def corpus(value, systems=("m",), measure="f1"):
        [task] = verdict.tasks
        basis = task.basis._replace(open=Interval(value, value - 1, value + 1))
        return verdict._replace(
            tasks=[task._replace(basis=basis, measure=measure)], systems=list(systems)
        )

    a, c = corpus(5), corpus(19)
    [order] = hardest({"a": a, "b": corpus(20), "c": c})
    assert order == Hardest([*"abc"], hardest=["b"], rest=["c", "a"], within_chance=["c"])
    assert hardest({"a": a, "b": a, "c": a}) == [Hardest([*"abc"], [*"abc"], [], [])]
    for unlike in (corpus(30, systems="n"), corpus(30, measure="accuracy")):
        orders = hardest({"a": a, "b": unlike, "c": c})
        assert orders == [Hardest(["a", "c"], ["c"], ["a"], []), Hardest(["b"], ["b"], [], [])]


@pytest.mark.parametrize(("spans", "is_on_intents"), [(49, True), (50, False)])
@pytest.mark.usefixtures("_without_a_page")
def test_a_corpus_with_few_spans_is_judged_by_its_intents(tmp_path, spans, is_on_intents):
    def part(split, labelled):
        utterances = read_corpus(DEMO / f"flights.{split}.conll").utterances[:100]
        kept = [u for u in utterances if u.spans]
        return [
            replace(u, split=split, spans=u.spans[: number < labelled])
            for number, u in enumerate(kept)
        ]

    results = audit(part("train", 100) + part("test", spans), ["crf"], tmp_path, ["linear"])
    verdict = judged(results, headline={"effective_units": 3})
    measures = [task.measure for task in verdict.tasks]
    assert measures == (["accuracy"] if is_on_intents else ["f1", "accuracy"])
    assert verdict.cautions.few_spans == (49 if is_on_intents else None)
    assert verdict.cautions.has_few_units
    text = " ".join((results.folder / "verdict.txt").read_text().split())
    assert ("slot values in the test set" in text) is not is_on_intents
    assert ("only 49 labelled spans" in text) is is_on_intents
    assert "The best F1 is" in text.partition("Can it tell")[0]
    assert "The best intent accuracy is" in text.partition("Can it tell")[0]


def test_open_and_disputed_are_as_counted_span_by_span(flights):
    words = flights.words()
    reference, boost, crf = (
        {(n, *span) for n, tags in words.groupby("utterance")[c] for span in get_entities([*tags])}
        for c in ("reference", "tag_boost", "tag_crf")
    )
    found = flights.table("headline").iloc[0]
    assert found.open == pytest.approx(100 * len(reference - boost - crf) / len(reference), 1e-4)
    assert found.disputed == pytest.approx(
        100 * len(boost & crf - reference) / len(boost & crf), 1e-4
    )
    assert flights.table("indicators").open[0] == found.open > 0
    assert found.agreed == len(boost & crf)
    assert found.margin == pytest.approx((found.best_high - found.best_low) / 2, abs=1e-3)


@pytest.mark.usefixtures("_without_a_page")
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

        path.unlink(missing_ok=True)
        write([replace(u, spans=tuple(s for s in u.spans if is_found())) for u in test], path)
        return str(path)

    def audited(name, **more):
        systems = {"one": system(0.25, 1), "other": system(0.3, 2), **more}
        results = audit(corpus, [], tmp_path / name, predictions=systems)
        return judged(results), results.table("indicators").i1[0]

    def same(*keys):
        return {key: grades(before)[key] for key in keys}.items()

    before, i1 = audited("before")
    weak, weak_i1 = audited("weak", weak=system(0.9, 3))
    assert weak_i1 > 2 * i1
    assert grades(weak) == grades(before)

    strong, _ = audited("strong", strong=[system(0.08, seed) for seed in range(4, 10)])
    assert (before.room, strong.room) == ("much", "little")
    assert strong.tasks[0].basis.margin < before.tasks[0].basis.margin
    assert grades(strong).items() >= same("leakage", "trust")

    # Runs that differ widen their system's interval, which is no fault of the test set.
    uneven, _ = audited("uneven", strong=[system(0.08, 4), system(0.2, 5)])
    assert (
        uneven.tasks[0].basis.best.high - uneven.tasks[0].basis.best.low
        > 4 * before.tasks[0].basis.margin
    )
    assert uneven.tasks[0].basis.margin < before.tasks[0].basis.margin
    assert grades(uneven).items() >= same("separation", "leakage", "trust")
