"""Tests between systems that have several runs."""

import json

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import slotgauge
from made_units import apart
from slotgauge import SlotgaugeError, read_corpus
from slotgauge._io.writing.checked import write
from slotgauge._model.outputs import SystemOutput, voting_run
from slotgauge._model.spans import Span
from slotgauge._scoring import systems
from support import DEMO, called

TEST = DEMO / "flights.test.conll"


def missing_every(step, path):
    """Write a run that finds nothing in every so-manieth utterance."""
    utterances = read_corpus(TEST).utterances
    write([u if n % step else slotgauge.Utterance(u.words) for n, u in enumerate(utterances)], path)
    return path


def test_the_run_that_votes_is_the_one_nearest_to_the_others():
    rng = np.random.default_rng(0)
    for _ in range(50):
        found = rng.random((rng.integers(1, 6), 12)) < 0.5
        runs = [SystemOutput([(Span(0, 1, "x"),) * int(has) for has in row]) for row in found]
        distances = (found[:, None] != found[None]).sum(axis=(1, 2))
        assert voting_run(runs) is runs[distances.argmin()]


def counts_at(recalls, draws):
    """Runs that each find the spans whose difficulty is below their recall."""
    return [
        np.column_stack([draws < r, draws < r, np.ones(len(draws))]).astype(int) for r in recalls
    ]


def test_on_a_huge_test_set_the_test_over_runs_is_welchs():
    draws = np.linspace(0, 1, 400_000)
    runs = {"a": counts_at([0.8, 0.9, 0.86, 0.7], draws), "b": counts_at([0.75, 0.6, 0.7], draws)}
    [row] = systems.compare_systems(runs, apart(len(draws)))
    welch = stats.ttest_ind(*(systems._f1_of_each(one) for one in runs.values()), equal_var=False)
    assert row["p_value"] == pytest.approx(welch.pvalue, rel=0.01)
    assert [row["gap_low"], row["gap_high"]] == pytest.approx(
        list(welch.confidence_interval()), abs=0.02
    )


def test_luck_in_the_seeds_is_seldom_called_a_lead():
    rng, with_runs, first_alone = np.random.default_rng(1), [], []
    for _ in range(200):
        draws = rng.random(1000)
        runs = {name: counts_at(rng.normal(0.8, 0.03, 3), draws) for name in "ab"}
        with_runs.append(systems.compare_systems(runs, apart(1000))[0]["significant"])
        firsts = {name: its_runs[:1] for name, its_runs in runs.items()}
        first_alone.append(systems.compare_systems(firsts, apart(1000))[0]["significant"])
    print(
        f"equal systems told apart: {np.mean(with_runs):.1%}, by one run {np.mean(first_alone):.1%}"
    )
    assert np.mean(with_runs) <= 0.07 < 0.5 < np.mean(first_alone)


def test_score_compares_systems(tmp_path):
    weak, *strong = (missing_every(step, tmp_path / f"lr={step}.conll") for step in (2, 20, 30))
    arguments = ["score", TEST, weak, *(f"strong={path}" for path in strong)]
    found = json.loads(called(*arguments, "--json"))
    f1 = [slotgauge.score(TEST, path).f1 for path in (weak, *strong)]
    table = pd.DataFrame(found["systems"])
    assert table[["model", "runs"]].to_numpy().tolist() == [["strong", 2], [str(weak), 1]]
    assert table.f1.tolist() == pytest.approx([np.mean(f1[1:]), f1[0]])
    [comparison] = found["comparisons"]
    assert comparison["significant"]
    assert f"strong leads {weak} by {comparison['gap']:.2f}" in called(*arguments)
    with pytest.raises(SlotgaugeError, match="given twice"):
        called("score", TEST, f"a={weak}", f"a={weak}")


def documents(file, name, finds, count=5, length=150):
    """The system finds the span of each utterance whose number passes the test `finds`."""
    return file(
        "".join(
            "-DOCSTART- O\n\n" * (n % length == 0) + f"to O\nw{n} {'B-x' if finds(n) else 'O'}\n\n"
            for n in range(count * length)
        ),
        f"{name}.conll",
    )


def test_the_unit_can_be_chosen(file):
    """One system is better only in the first two documents."""
    right = documents(file, "right", lambda n: True)
    files = documents(file, "a", lambda n: n % 9), documents(file, "b", lambda n: n % 9 and n > 300)
    for unit, units, is_found in ((None, 5, False), ("group", 5, False), ("utterance", 750, True)):
        found = json.loads(
            called("score", right, *files, "--json", *(["--unit", unit] if unit else []))
        )
        assert (found["units"], found["comparisons"][0]["significant"]) == (units, is_found)
        by_api = slotgauge.compare(right, {str(path): path for path in files}, unit=unit)
        assert by_api.to_dict() == found
        agreed = json.loads(called("agree", right, files[0], "--json", "--unit", unit or "group"))
        assert agreed["units"] == units
    alone = json.loads(called("score", right, files[0], "--json", "--unit", "utterance"))
    assert alone["f1_low"] == found["systems"][0]["f1_low"]
    assert "F1, on 5 groups: " in called("score", right, files[0], "--unit", "group")


def test_groups_that_a_file_lacks_cannot_be_the_unit_until_their_field_is_named(file):
    rows = ({"tokens": [f"w{n}"], "tags": ["B-x"], "shelf": n // 4} for n in range(12))
    path = file("\n".join(map(json.dumps, rows)), "a.jsonl")
    with pytest.raises(SlotgaugeError, match="--keys group=NAME"):
        called("score", path, path, "--unit", "group")
    assert "on 3 groups" in called("score", path, path, "--unit", "group", "--keys", "group=shelf")
    with pytest.raises(SlotgaugeError, match="not 'word'"):
        slotgauge.compare(path, {"a": path}, unit="word")


def test_lists_of_tags_are_no_copies_of_each_other():
    right = [["B-x", "O"]] * 40
    found = slotgauge.compare(right, {"a": right, "b": [["O", "O"]] * 20 + right[20:]})
    assert (found["units"], found["comparisons"][0]["significant"]) == (40, True)


def test_a_rare_stock_phrase_makes_no_further_group():
    utterances = [
        slotgauge.Utterance((f"w{n}" if n % 50 else "Yes",), group=str(n // 50)) for n in range(250)
    ]
    assert slotgauge.compare(utterances, {"a": utterances})["units"] == 5
