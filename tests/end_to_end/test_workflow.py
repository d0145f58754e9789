"""What the real workflow runs again, and what it does not."""

import json
import os
import re
import shutil
import socket

import pandas as pd
import pytest
import yaml

from slotgauge import Results
from slotgauge._files import file_sha256
from slotgauge._members.registry import entries
from slotgauge._results.tables import CORPUS_TABLES
from slotgauge._workflow.stages import stored_outputs
from slotgauge._workflow.wiring.resources import memory_mb
from support import DEMO, Project


def trained(jobs):
    return {job for job in jobs if job.endswith("/test")}


def test_the_outputs_agree_with_each_other(audited):
    results = audited.folder / "results"
    words = pd.read_parquet(results / "corpora/flights/words.parquet")
    [row] = audited.table("indicators").itertuples()
    assert row.i1 == pytest.approx(
        100 * words.query("reference != 'O'").cluster.ne("AC").mean(), 1e-5
    )
    assert row.i2 == pytest.approx(100 * words.cluster.ne(words.predicted_cluster).mean(), 1e-5)
    assert row.max_f1 == audited.table("tagging").f1.max()
    assert audited.table("clusters").all_words.sum() == len(words)
    manifest = json.loads((results / "manifest.json").read_text())
    assert manifest["format_version"] == 3
    assert set(manifest["checksums"]["flights"]) == set(Project.demo_corpus("flights").values())
    assert "Most frequent slots of each cluster" in audited.output


def test_the_papers_preset_has_a_job_for_each_fold(audited):
    classifying = {job.rpartition("/")[2] for job in audited.jobs if "/classify/" in job}
    assert classifying == {"fold1", "fold2"}


def test_no_table_lies_beside_the_report(audited):
    files = {path.name for path in audited.folder.glob("results/[!.]*") if path.is_file()}
    assert files == {"report.html", "verdict.txt", "summary.txt", "manifest.json"}


@pytest.mark.parametrize(
    ("file", "jobs"),
    [
        ("tables/tagging.tex", {"tables", "report"}),
        ("corpora/flights/slots.tsv", {"flights/measure", "flights/manifest", "tables", "report"}),
    ],
)
def test_a_table_that_is_lost_is_written_again(project, file, jobs):
    (project.folder / "results" / file).unlink()
    assert project.run("--dry-run") == jobs


def test_a_corpus_folder_stands_alone(audited, tmp_path):
    whole = Results(audited.folder / "results")
    alone = Results(shutil.copytree(whole.folder / "corpora/flights", tmp_path / "elsewhere"))
    for name in CORPUS_TABLES:
        pd.testing.assert_frame_equal(alone.table(name), whole.table(name))
    assert alone.corpus() == whole.corpus()
    assert alone.utterances().line.tolist() == [u.line for u in whole.corpus().split("test")]
    assert (alone.folder / "verdict.txt").read_text() == (whole.folder / "verdict.txt").read_text()


def test_a_review_page_that_is_lost_is_written_again(project):
    (project.folder / "results/corpora/flights/review.html").unlink()
    assert project.run("--dry-run") == {"report"}


def test_a_second_run_does_nothing_even_if_a_corpus_is_touched_or_a_comment_changed(project):
    os.utime(project.folder / "data/demo/flights.train.conll")
    model = project.folder / "workflow/slotgauge/_model/corpus.py"
    model.write_text(model.read_text().replace('"""The normal', '# A comment.\n"""Our normal'))
    assert project.run() == set()


def test_a_corpus_that_is_added_broken_or_removed_leaves_the_others_alone(project):
    results = project.folder / "results"
    (project.folder / "bad.conll").write_text("to O\nOslo\nnow O\n")
    more = {"bad": {"path": "bad.conll"}, "music": Project.demo_corpus("music")}
    project.config["corpora"] |= more
    failed = project.attempt()
    assert failed.returncode == 1
    assert "error: corpus bad: bad.conll:2: " in failed.stdout
    jobs = set(re.findall(r"^ +log: results/logs/(\S+?)(?:\.\w{12})?\.log$", failed.stdout, re.M))
    assert {job for job in jobs if not job.startswith("music/")} == {"bad/prepare"}
    assert len(trained(jobs)) == 2
    assert Results(results).table("ranking")[["corpus", "other"]].size == 2
    verdict = (results / "verdict.txt").read_text()
    assert verdict.startswith("Left out, as their audits failed: bad.")
    assert "audits failed: bad." in (results / "report.html").read_text()

    project.config["corpora"]["bad"] = False
    assert project.run() == {"tables", "report"}
    assert "Left out" not in (results / "verdict.txt").read_text()

    del project.config["corpora"]["flights"]
    assert project.run() == {"tables", "report"}
    assert "music" in project.tables()["corpora.tsv"]
    assert not any("flights" in text for text in project.tables().values())
    assert "flights" not in (results / "report.html").read_text()


def test_a_corpus_that_cannot_be_downloaded_is_left_out_until_it_is_supplied(project, monkeypatch):
    monkeypatch.setenv("SLOTGAUGE_DATA", str(cache := project.folder / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    files = {split: f"music.{split}.conll" for split in ("train", "test")}
    with socket.socket() as unreachable:
        unreachable.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{unreachable.getsockname()[1]}/"
        sums = {split: {name: file_sha256(DEMO / name)} for split, name in files.items()}
        source = {"url": url, "folder": "far", "format": "columns", "utterances": {}, "files": sums}
        entry = {"kind": "slots", "language": "en", "words": 1, "credit": "-", "terms": "-"}
        entry["source"] = source
        with (project.folder / "workflow/slotgauge/_io/catalog/catalog.yaml").open("a") as catalog:
            yaml.safe_dump({"far": entry}, catalog)
        project.config["corpora"]["far"] = {}
        assert project.run() == {"far/fetch", "tables", "report"}
    missing = project.output.split("far is left out: ")[-1]
    assert all(f"{url}{name}\n    to {cache}/far/{name}" in missing for name in files.values())
    assert Results(project.folder / "results").manifest["left_out"] == ["far"]

    shutil.copytree(DEMO, cache / "far")
    assert trained(project.run()) == {"far/boost/seed0/test", "far/crf/seed0/test"}
    assert project.table("corpora").corpus.tolist() == ["flights", "far"]
    assert "far is left out" not in project.output
    project.config["settings"]["crf"]["c1"] = 0.2
    assert trained(project.run("--dry-run")) == {"flights/crf/seed0/test", "far/crf/seed0/test"}
    project.config["folds"] = 3  # one plan is made while the other's file is gone
    assert project.run("--until", "prepare") == {"flights/prepare", "far/prepare"}


def test_changing_a_taggers_settings_retrains_it_alone(project):
    project.config["settings"]["crf"] |= {"c1": 0.2, "threads": 2, "gpus": 1}
    project.config["settings"]["boost"]["gpus"] = 1  # what a job asks for decides no result
    assert trained(project.run("--dry-run")) == {"flights/crf/seed0/test"}
    assert re.search(r"model=crf.*\n.*\n +threads: 2\n +resources: .*gpu=1", project.output)


def test_changing_code_that_a_tagger_imports_retrains_it_alone(project):
    with (project.folder / "workflow/slotgauge/_members/taggers/boost.py").open("a") as module:
        module.write("CHANGED = True\n")
    assert trained(project.run("--dry-run")) == {"flights/boost/seed0/test"}


def test_a_mistyped_key_stops_the_run_with_one_line(project):
    project.config["prest"] = "fast"
    done = project.attempt()
    assert done.returncode == 1
    assert done.stdout.endswith("the key 'prest' is unknown. Did you mean 'preset'?\n")
    assert "Traceback" not in done.stdout


def test_correcting_a_test_label_runs_all_but_the_taggers_again(project, audited):
    path = project.folder / "data/demo/flights.test.conll"
    path.write_text(path.read_text().replace("B-day", "O", 3))
    assert project.run() == audited.jobs - trained(audited.jobs)
    assert project.table("tagging").precision.lt(audited.table("tagging").precision).all()


def test_a_second_seed_gives_a_spread_and_retrains_no_seedless_tagger(project):
    project.config |= {"seeds": [1, 2], "suspects": "all"}
    jobs = project.run("--verbose", "--cores", "1", "--until", "measure")
    assert trained(jobs) == set()
    assert not any("train-fold" in job or "suspects" in job for job in jobs), "the verdict waited"
    # The scheduler wakes only when a job ends, and for the first job. The target has no log.
    assert 1 < project.output.count("Resources before job selection") <= len(jobs) + 2
    assert (
        project.table("corpora/flights/spread").set_index("measure")["mean"]["same_cluster"] == 100
    )


def test_each_seed_keeps_its_own_results(project):
    """Two seeds in one run, in either order, give what each gives when it is the first."""
    project.config["models"] = ["mlp", "crf"]
    project.config["settings"]["mlp"] = {"epochs": 3, "embedding": 16, "learning_rate": 0.01}
    results, first, spreads = project.folder / "results", {}, []
    test = Results(results).corpus().split("test")
    for seeds in ([10, 2], [2, 10]):
        project.config["seeds"] = seeds
        project.run("--until", "measure")
        first[seeds[0]] = project.table("corpora/flights/indicators").iloc[0]
        spreads.append(project.table("corpora/flights/spread").set_index("measure"))
        [stored] = results.glob(f"work/flights/mlp/seed{seeds[0]}/*.npz")
        own = stored_outputs.load(stored).tags(test)
        assert pd.read_parquet(results / "corpora/flights/words.parquet").tag_mlp.tolist() == own
    assert first[2][["i1", "i2"]].tolist() != first[10][["i1", "i2"]].tolist()
    for measure in ("i1", "i2"):
        alone = sorted(row[measure] for row in first.values())
        assert [spread.loc[measure, ["min", "max"]].tolist() for spread in spreads] == [alone] * 2


def test_memory_requests_follow_the_corpus(audited):
    request = re.search(r"model=crf.*?mem_mb=(\d+)", audited.output, re.DOTALL)
    plan = json.loads((audited.folder / "results/work/flights/plan.json").read_text())
    needs = entries("taggers")["crf"].needs
    assert int(request[1]) == memory_mb(needs, plan["words"], plan["tags"], attempt=1)
    assert memory_mb(needs, 10**6, 10, attempt=2) == 2 * memory_mb(needs, 10**6, 10, 1) > 4000
