"""Audits of intents."""

from dataclasses import replace

import numpy as np
import openpyxl
import pytest

from slotgauge import read_corpus
from slotgauge._io.writing.checked import write
from stages import audit
from support import DEMO, called, said, slotgauge, table

TRAIN, TEST = (read_corpus(DEMO / f"flights.{s}.conll").utterances for s in ("train", "test"))
FLIGHTS = [replace(u, split="train") for u in TRAIN] + [replace(u, split="test") for u in TEST]


def test_outside_systems_join_with_their_own_intents_but_not_with_copied_ones(tmp_path):
    outputs = {
        "wrong": [replace(u, intent="nonsense") for u in TEST],
        "copier": [replace(u, spans=u.spans[:1]) for u in TEST],
        "classifier": [replace(u, spans=(), intent=TEST[0].intent) for u in TEST],
    }
    for name, utterances in outputs.items():
        write(utterances, tmp_path / f"{name}.conll")
    systems = {name: str(tmp_path / f"{name}.conll") for name in outputs}
    results = audit(FLIGHTS, [], tmp_path, ["linear"], predictions=systems)
    rows = results.table("intents").set_index("model")
    share = 100 * np.mean([u.intent == TEST[0].intent for u in TEST])
    assert dict(rows.accuracy) == {"linear": 100, "wrong": 0, "classifier": share}
    assert rows.frame_accuracy.tolist() == [100, 0, share]
    assert results.table("tagging").model.tolist() == ["wrong", "copier"]
    assert set(results.utterances().cluster) == {"NC"}
    text = called("score", DEMO / "flights.test.conll", *systems.values())
    assert f"{systems['classifier']} leads {systems['wrong']} by {share:.2f}" in text


def test_test_intents_that_training_lacks_or_that_are_absent_are_said(tmp_path):
    new = [said(f"sing [song {n}](title)", "sing", "test") for n in range(3)]
    corpus = [*FLIGHTS, *new, said("hm", split="test"), said("help", "help", "train")]
    results = audit(corpus, ["crf"], tmp_path, ["linear", "boost"])
    verdict = " ".join((tmp_path / "verdict.txt").read_text().split())
    assert "no example of sing, which no trained system can then get right." in verdict
    assert "no example of title, which no trained system can then get right." in verdict
    assert "under 10 examples of 1 intent: help." in verdict
    assert "leaves out 1 test utterance with no intent" in verdict
    assert results.table("intents").accuracy[0] == pytest.approx(100 * 200 / 203, abs=1e-3)
    at_stake = results.table("advice").set_index("name").at_stake
    assert at_stake["sing"] == pytest.approx(100 * 3 / 203, abs=1e-3)


def test_a_corpus_with_intents_alone_goes_from_its_file_to_a_corrected_one(tmp_path):
    texts = {u.text: u.intent for u in TRAIN[:200]}
    text, right = next(iter(texts.items()))
    wrong = next(intent for intent in texts.values() if intent != right)
    clean = "text,intent\n" + "".join(map("{},{}\n".format, texts, texts.values()))
    (path := tmp_path / "bot.csv").write_text(
        clean.replace(f"{text},{right}", f"{text},{wrong}", 1)
    )

    def run(*arguments):
        return slotgauge(*arguments, cwd=tmp_path).stdout

    (tmp_path / "said.txt").write_text("".join(f"{text.upper()}?\n" for text in texts))
    options = ("--preset", "fast", "--learning-curve", "--traffic", "said.txt")
    verdict = run("audit", "bot.csv", "--out", "a", *options)
    assert "Does the test set resemble real use? Yes, they are alike." in verdict
    assert "Only its intents were audited" in verdict
    scores = table(tmp_path / "a/tables/intents.tsv").set_index("model").accuracy
    assert list(scores.index) == ["linear", "boost", "grammar"]
    assert scores.between(90, 99.9).all()
    curve = table(tmp_path / "a/tables/learning_curve.tsv").query("model == 'linear'")
    assert (curve.train_size / curve.train_size.max()).round(1).tolist() == [0.1, 0.2, 0.5, 1]
    assert curve.score.iloc[0] < curve.score.iloc[-1] == scores["linear"]
    suspect = f"wrong intent: <bdi>{wrong}</bdi> → <bdi>{right}</bdi>"
    assert suspect in (tmp_path / "a/report.html").read_text(encoding="utf-8")

    run("review", "export", "a", "--out", "s.xlsx")
    book = openpyxl.load_workbook(tmp_path / "s.xlsx")
    header, first = list(book.active.rows)[:2]
    cells = {name.value: cell for name, cell in zip(header, first, strict=True)}
    assert [cells[name].value for name in ("utterance", "now", "proposed")] == [text, wrong, right]
    cells["decision"].value = "accept"
    book.save(tmp_path / "s.xlsx")
    run("review", "apply", "a", "s.xlsx", "--in-place")
    assert path.read_text() == clean


def test_the_papers_preset_leaves_intents_alone_and_says_so(audited):
    assert not any("intent" in job for job in audited.jobs)
    assert "intents were not audited: that is switched off" in audited.output
