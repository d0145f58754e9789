"""What is shown while an audit runs, when there is no terminal."""

import logging

from slotgauge._cli.display import progress
from stages import audit
from support import said


def test_a_stage_has_one_line_and_a_note_cannot_command_the_terminal(capsys):
    with progress() as display:
        for job in ("c/mlp/seed1/fold1", "c/mlp/seed2/fold2", "c/boost/intents/folds"):
            display.started(job)
            display.said(job, "epoch 3 of 50")
        display.said("c/prepare", "note: \x1b[2J")
    lines = ["c/mlp: started", "c/boost/intents: started", "c/prepare: note: \ufffd[2J"]
    assert capsys.readouterr().err.splitlines() == lines


def test_the_verdict_is_shown_once_it_is_measured(capsys, file, tmp_path):
    file("Good.\n", "corpora/c/verdict.txt")
    with progress(tmp_path) as display:
        display.ended("c/measure", has_succeeded=False)
        assert not capsys.readouterr().out
        display.ended("c/measure", has_succeeded=True)
        assert capsys.readouterr().out == "Good.\n\n"
        assert display.last_words(tmp_path).startswith("Open ")


def test_findings_are_told_before_training(caplog, tmp_path):
    train = [said(f"fly to [town{n}](city) on day {n}", split="train") for n in range(40)]
    test = [said(f"[place{n}](city) is number {n}", split="test") for n in range(40)]
    copy = said("fly to [town3](city) on day 3", split="test")
    with caplog.at_level(logging.INFO, "slotgauge"):
        audit([*train, *test, copy], ["crf"], tmp_path, with_page=False)
    before_training = caplog.text.partition("training on")[0]
    assert f"leaks between splits (1), first at {tmp_path}/source.jsonl:81: " in before_training
