"""An audit replaces nothing of the user's, and runs alone in its folder."""

import shutil
import subprocess
import sys
import time

import pytest

from slotgauge import Results, SlotgaugeError
from slotgauge._config.validation import complete
from slotgauge._files import RECEIPTS
from slotgauge._workflow.lifecycle.ownership import Ownership
from support import DEMO, ROOT, called

TRAIN, TEST = DEMO / "flights.train.conll", DEMO / "flights.test.conll"
PLACES = [
    "tables/tagging.tsv",
    "paper/slots.tex",
    "corpora/mine/intents.tsv",
    "audit.yaml",
    "manifest.json",
    "report.html",
    "tables/corpora.md",
    "corpora/mine/corpus.json",
    "corpora/mine/parses.parquet",
    "work/mine/plan.json",
    "logs/mine/notes.txt",
    "benchmarks/tables.tsv",
]


@pytest.mark.parametrize("is_input", [True, False])
@pytest.mark.parametrize("place", PLACES)
def test_a_users_file_where_a_result_would_go(file, tmp_path, place, is_input):
    path = file(TRAIN.read_bytes(), f"out/{place}")
    splits = ("--train", path if is_input else TRAIN, "--test", TEST)
    with pytest.raises(SlotgaugeError, match="is an input" if is_input else "is not slotgauge's"):
        called("audit", *splits, "--name", "mine", "--out", tmp_path / "out")
    assert path.read_bytes() == TRAIN.read_bytes()
    files = {found for found in (tmp_path / "out").rglob("*") if found.is_file()}
    assert files == {path, tmp_path / "out/.lock"}


@pytest.mark.workflow
def test_an_input_that_slotgauge_wrote_is_kept_even_through_a_link(project, tmp_path):
    results = project.folder / "results"
    (link := tmp_path / "test.jsonl").symlink_to(results / "corpora/flights/hard.jsonl")
    with pytest.raises(SlotgaugeError, match=r"test\.jsonl is an input"):
        called("audit", "--train", TRAIN, "--test", link, "--out", results)


@pytest.mark.workflow
def test_snakemake_alone_keeps_a_result_that_was_edited(project):
    (edited := project.folder / "results/tables/tagging.tsv").write_text("my notes")
    failed = project.attempt("--delete-all-output")
    assert failed.returncode == 1
    assert "tagging.tsv is not slotgauge's, or has changed" in failed.stdout
    assert edited.read_text() == "my notes"


@pytest.mark.workflow
def test_a_folder_with_no_receipts_is_known_by_its_manifest(project, monkeypatch):
    monkeypatch.chdir(project.folder)
    results = project.folder / "results"
    shutil.rmtree(results / RECEIPTS)
    (results / "corpora/music").mkdir()
    (results / "corpora/music/corpus.json").write_text("[]")
    with_music = project.config["corpora"] | {"music": project.demo_corpus("music")}
    with pytest.raises(SlotgaugeError, match=r"music/corpus\.json is not slotgauge's"):
        Ownership(results, complete(project.config | {"corpora": with_music})[0]).claim()
    Ownership(results, complete(project.config)[0]).claim()
    assert (results / RECEIPTS).exists()


@pytest.mark.parametrize(
    "place",
    ["tables/tagging.tsv", "tables/ranking.md", "corpora/flights/verdict.txt", "audit.yaml"],
)
def test_the_first_release_did_not_write_what_is_new(tmp_path, place):
    out = shutil.copytree(ROOT / "tests/released/d9b32b3/results", tmp_path / "out")
    (out / "tables").mkdir()
    (out / place).write_text("my notes")
    with pytest.raises(SlotgaugeError, match=f"{place} is not slotgauge's"):
        called("audit", "--train", TRAIN, "--test", TEST, "--out", out)


def test_a_run_that_died_leaves_no_claim_on_what_it_never_wrote(tmp_path):
    ownership = Ownership(tmp_path, complete({"corpora": {"c": {"path": str(TEST)}}})[0])
    ownership.claim()
    (tmp_path / "summary.txt").write_text("my notes")
    with pytest.raises(SlotgaugeError, match="is not slotgauge's"):
        ownership.claim()


@pytest.mark.workflow
def test_the_lock_is_held_from_the_first_write_until_the_results_are_read(tmp_path):
    def assert_locked():
        with pytest.raises(SlotgaugeError, match="Another run is working"):
            called("audit", DEMO / "music.test.conll", "--out", tmp_path)

    given = {"path": TEST, "models": [], "predictions": {"copy": TEST}, "folds": 2}
    given |= {"preset": "fast", "grammar": False, "intents": False, "classifier_rounds": 5}
    program = f"""
from pathlib import *
from slotgauge._workflow.driving.audit import run_audit
with run_audit({tmp_path!r}, None, {given}, cores=2):
    input("finished\\n")
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", program], **pipes) as first:
        while first.poll() is None and not (tmp_path / "audit.yaml").exists():
            time.sleep(0.01)
        assert_locked()
        assert "finished\n" in first.stdout
        assert_locked()
        first.communicate("\n")
    assert first.returncode == 0
    assert Results(tmp_path).table("corpora").corpus.tolist() == ["flights"]
