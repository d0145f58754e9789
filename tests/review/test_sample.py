"""How noisy a test set is, from a reviewed sample."""

import json
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from typer.testing import CliRunner

from slotgauge import SlotgaugeError, read_corpus, score
from slotgauge._cli.main import app
from slotgauge._io.writing.checked import write
from stages import audit
from support import DEMO, called, said

pytestmark = pytest.mark.slow

TRAIN, CLEAN = (read_corpus(DEMO / f"flights.{s}.conll").utterances for s in ("train", "test"))
NOISY = [replace(u, spans=u.spans[1:]) if n % 5 == 0 else u for n, u in enumerate(CLEAN)]


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    """One system has the labels' errors, and the other is nearly perfect."""
    folder = tmp_path_factory.mktemp("noise")
    outputs = {"parrot": [CLEAN[0], *NOISY[1:]], "sound": [NOISY[0], *CLEAN[1:]]}
    for name, utterances in outputs.items():
        write(utterances, folder / f"{name}.conll")
    corpus = [replace(u, split="train") for u in TRAIN] + [replace(u, split="test") for u in NOISY]
    files = {name: str(folder / f"{name}.conll") for name in outputs}
    return audit(corpus, [], folder, with_page=False, predictions=files)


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
    [lead] = found["leads"]
    assert not found["order_survives"]
    assert lead["gap_low"] == lead["gap"] == lead["gap_high"] < 0
    assert "their order changes" in called("review", "estimate", results.folder, tmp_path / "s.csv")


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
    done = CliRunner().invoke(
        app, ["review", "apply", str(results.folder), str(path), "--in-place"]
    )
    assert done.exit_code == 0
    assert f"left as it is ({rows.decision.eq('wrong').sum()})" in done.stderr


def test_suspects_are_no_sample(results, tmp_path):
    called("review", "export", results.folder, "--again", "--out", path := tmp_path / "s.csv")
    with pytest.raises(SlotgaugeError, match="no fair sample"):
        estimate(results, pd.read_csv(path).assign(decision="accept"), path)


def test_inner_spans_count_in_an_estimate(tmp_path):
    """Every fourth label lacks its inner span, and the system gives every other one."""

    def paper(n, has_inner):
        city = f"[city{n}](LOC)" if has_inner else f"city{n}"
        return said(f"read{n} the [{city} Times](ORG)", split="test")

    truth, labels, answers = (
        [paper(n, has_inner(n)) for n in range(24)]
        for has_inner in (lambda n: True, lambda n: n % 4, lambda n: n % 2 == 0)
    )
    write([replace(u, split=None) for u in answers], tmp_path / "mine.jsonl")
    train = [replace(paper(n, True), split="train") for n in range(24, 30)]
    files = {"m": str(tmp_path / "mine.jsonl")}
    results = audit(train + labels, [], tmp_path, with_page=False, predictions=files)
    called("review", "export", results.folder, "--sample", 24, "--out", path := tmp_path / "s.csv")
    rows = pd.read_csv(path)
    assert rows.utterance.tolist() == [str(labels[n]) for n in rows.number]
    corrections = [str(truth[n]) if n % 4 == 0 else "" for n in rows.number]
    decisions = ["wrong" if text else "right" for text in corrections]
    found = estimate(results, rows.assign(decision=decisions, correction=corrections), path)
    assert found["wrong"] == pytest.approx(25)
    assert found["perfect_f1"] == pytest.approx(200 * 42 / (42 + 48))
    [system] = found["systems"]
    assert system["f1"] == pytest.approx(200 * 30 / (36 + 42))
    assert system["corrected_f1"] == pytest.approx(200 * 36 / (36 + 48))
