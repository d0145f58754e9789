"""How noisy a test set is, from a reviewed sample."""

import json
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from slotgauge import SlotgaugeError, read_corpus, score
from slotgauge._io.writing.checked import write
from slotgauge._stats.noise import Sample, plausible_weights, share_wrong
from slotgauge._stats.sampling import draw, stratum_of_each_turn, stratum_sizes
from stages import audit
from support import DEMO, called, slotgauge

TRAIN, CLEAN = (read_corpus(DEMO / f"flights.{s}.conll").utterances for s in ("train", "test"))
NOISY = [replace(u, spans=u.spans[1:]) if n % 5 == 0 else u for n, u in enumerate(CLEAN)]


@pytest.mark.parametrize(
    ("population", "size", "rate", "skill"),
    [(5000, 200, 0.02, 2), (5000, 200, 0.1, 1), (300, 200, 0.3, 1), (2000, 40, 0.3, -1)],
)
def test_the_estimate_is_unbiased_and_its_interval_covers(population, size, rate, skill):
    rng = np.random.default_rng(0)
    is_wrong = rng.random(population) < rate
    suspicion = skill * is_wrong + rng.normal(size=population)
    sample = Sample(stratum_of_each_turn(population, size), stratum_sizes(population))
    found = [share_wrong(sample, is_wrong[draw(suspicion, size, rng)]) for _ in range(500)]
    (values, lows, highs), truth = np.transpose(found), 100 * is_wrong.mean()
    assert abs(values.mean() - truth) < 3 * values.std() / len(found) ** 0.5
    assert np.mean((lows <= truth) & (truth <= highs)) >= 0.93
    assert np.mean(highs - lows) < 6 * values.std()


def test_the_bootstrap_of_a_small_sample_has_the_variance_of_its_total():
    values, population = np.array([0, 0, 0, 1, 0, 2, 0, 5]), 1000
    sample = Sample(np.zeros(len(values), int), np.array([population]))
    totals = plausible_weights(sample, values > 0, np.random.default_rng(0)) @ values
    expected = population * (population - len(values)) * values.var(ddof=1) / len(values)
    assert totals.var() == pytest.approx(expected, rel=0.12)


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    """One system has the labels' errors, and the other is nearly perfect."""
    folder = tmp_path_factory.mktemp("noise")
    outputs = {"parrot": [CLEAN[0], *NOISY[1:]], "sound": [NOISY[0], *CLEAN[1:]]}
    for name, utterances in outputs.items():
        write(utterances, folder / f"{name}.conll")
    corpus = [replace(u, split="train") for u in TRAIN] + [replace(u, split="test") for u in NOISY]
    return audit(corpus, [], folder, predictions={n: str(folder / f"{n}.conll") for n in outputs})


def reviewed(results, path, size):
    called("review", "export", results.folder, "--sample", size, "--out", path)
    rows = pd.read_csv(path)
    is_wrong = [CLEAN[number] != NOISY[number] for number in rows.number]
    corrections = pd.Series([str(CLEAN[number]) for number in rows.number]).where(is_wrong)
    return rows.assign(decision=np.where(is_wrong, "wrong", "right"), correction=corrections)


def estimate(results, rows, path):
    rows.to_csv(path)
    return json.loads(called("review", "estimate", results.folder, path, "--json"))


def test_a_sample_of_everything_gives_the_truth(results, tmp_path):
    found = estimate(results, reviewed(results, tmp_path / "s.csv", 500), tmp_path / "s.csv")
    truth = 100 * np.mean(np.not_equal(list(map(str, CLEAN)), list(map(str, NOISY))))
    assert [found[key] for key in ("wrong_low", "wrong", "wrong_high")] == pytest.approx(
        [truth] * 3
    )
    assert found["perfect_f1"] == pytest.approx(score(NOISY, CLEAN).f1)
    parrot, _ = found["systems"]
    assert parrot["corrected_f1"] == pytest.approx(score(CLEAN, [CLEAN[0], *NOISY[1:]]).f1)
    assert (found["order_survives"], found["best_certainty"]) == (False, 0)


def test_stopping_early_is_sound_and_skipping_rows_widens_the_interval(results, tmp_path):
    rows, path = reviewed(results, tmp_path / "s.csv", 100), tmp_path / "s.csv"
    whole, early = estimate(results, rows, path), estimate(results, rows[:60][::-1], path)
    assert (early["skipped"], early["decided"]) == (0, 60)
    assert early["perfect_f1_low"] <= score(NOISY, CLEAN).f1 <= early["perfect_f1_high"]
    easy_ones = estimate(
        results, rows.query("decision == 'right' or rank <= 12 or rank == 100"), path
    )
    assert easy_ones["skipped"] == 100 - easy_ones["decided"] > 0
    assert easy_ones["wrong_low"] < whole["wrong_low"]
    assert easy_ones["wrong_high"] == whole["wrong_high"]  # every skipped row was wrong
    assert "rows were skipped" in called("review", "estimate", results.folder, path)
    bare = estimate(results, rows.assign(correction=None), path)
    assert (bare["wrong"], "perfect_f1" in bare) == (whole["wrong"], False)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda rows: rows.replace({"correction": {r"\]\(": "](a"}}, regex=True), "is new"),
        (lambda rows: rows[:5], "too few for an estimate"),
        (lambda rows: rows.replace({"decision": {"right": ""}}), "only wrong rows are marked"),
        (
            lambda rows: rows.assign(
                decision="wrong", correction="", **{"new intent": rows.intent}
            ),
            "changes nothing",
        ),
        (lambda rows: pd.concat([rows, rows[:1]]), "repeats a row"),
        (lambda rows: rows.assign(decision="right"), "called right, but has a correction"),
        (lambda rows: rows.assign(correction=rows.utterance, decision=None), "changes nothing"),
    ],
)
def test_a_sample_that_would_mislead_is_refused(results, tmp_path, change, cause):
    rows = reviewed(results, tmp_path / "s.csv", 50)
    with pytest.raises(SlotgaugeError, match=cause):
        estimate(results, change(rows), tmp_path / "s.csv")


def test_apply_tells_of_wrong_rows_that_have_no_correction(results, tmp_path):
    rows = reviewed(results, path := tmp_path / "s.csv", 50)
    rows.assign(correction=None).to_csv(path)
    done = slotgauge("review", "apply", results.folder, path, "--in-place", cwd=tmp_path)
    assert f"left as it is ({rows.decision.eq('wrong').sum()})" in done.stderr


def test_suspects_are_no_sample(results, tmp_path):
    called("review", "export", results.folder, "--again", "--out", path := tmp_path / "s.csv")
    with pytest.raises(SlotgaugeError, match="no fair sample"):
        estimate(results, pd.read_csv(path).assign(decision="accept"), path)
