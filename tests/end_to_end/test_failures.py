"""The real workflow, when things go wrong."""

import os
import resource
import shutil
import signal
import subprocess

import pytest

from slotgauge import Results, SlotgaugeError
from support import Project

BOOST, CRF = "flights/boost/seed0/test", "flights/crf/seed0/test"


def forget_boost(project):
    shutil.rmtree(project.folder / "results/work/flights/boost")
    (project.folder / "results/tagging.tsv").unlink()
    shutil.rmtree(project.folder / "results/work/flights/cluster")
    (project.folder / "results/corpora/flights/tagging.tsv").unlink()


def as_if_typed():
    os.setsid()
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # a background job inherits it as ignored


def start_and_wait_for_training(project):
    forget_boost(project)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    run = subprocess.Popen(project.command(), cwd=project.folder, preexec_fn=as_if_typed, **pipes)
    assert any(line.startswith(f"[{BOOST}] training") for line in run.stdout)
    return run


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGINT], ids=["killed", "Ctrl-C"])
def test_a_run_stopped_in_training_resumes_to_the_same_tables(project, audited, how):
    with start_and_wait_for_training(project) as run:
        os.killpg(run.pid, how)
        run.communicate()
    assert run.returncode != 0
    jobs = project.run()
    assert BOOST in jobs
    assert CRF not in jobs
    assert project.tables() == audited.tables()


def test_a_second_run_is_refused_and_the_first_goes_on(project, audited):
    with start_and_wait_for_training(project) as first:
        os.killpg(first.pid, signal.SIGSTOP)
        second = project.attempt()
        os.killpg(first.pid, signal.SIGCONT)
        first.communicate()
    assert (first.returncode, second.returncode) == (0, 1)
    assert "Another run is working in" in second.stdout
    assert project.tables() == audited.tables()


def test_a_write_that_fails_leaves_no_partial_result(project, audited):
    forget_boost(project)

    def limit_file_size():  # the predictions are larger than this, and Snakemake's records smaller
        resource.setrlimit(resource.RLIMIT_FSIZE, (40_000, 40_000))

    failed = project.attempt(preexec_fn=limit_file_size)
    assert failed.returncode == 1
    assert (
        f"[{BOOST}] error: [Errno 27] File too large: 'results/work/flights/boost" in failed.stdout
    )
    assert not list((project.folder / "results/work/flights/boost").rglob("*.npz"))
    project.run()
    assert project.tables() == audited.tables()


@pytest.mark.parametrize("records", ["kept", "lost"])
def test_other_bytes_with_an_older_date_are_noticed(project, audited, records):
    path = project.folder / "data/demo/flights.train.conll"
    path.write_text(path.read_text().replace("B-day", "B-dag"))
    os.utime(path, (0, 0))
    if records == "lost":
        shutil.rmtree(project.folder / ".snakemake")
    assert project.run() >= {BOOST, CRF}
    assert project.table("tagging").f1.lt(audited.table("tagging").f1).all()


@pytest.mark.parametrize("how", ["moved", "restored"])
def test_results_that_the_records_do_not_describe_are_checked(project, audited, how):
    results = project.folder / "results"
    project.config["models"] = ["crf"]
    if how == "moved":
        results = results.rename(project.folder / "elsewhere")
        project.config["results"] = "elsewhere"
    else:
        project.run()
        shutil.rmtree(results)
        shutil.copytree(audited.folder / "results", results)
    project.run()
    assert Results(results).table("tagging").model.tolist() == ["crf"]
    assert "rule tag:" not in project.output


def test_a_model_that_is_removed_leaves_the_results(project):
    project.config["models"].remove("boost")
    assert not project.run() & {BOOST, CRF}
    assert not any("boost" in text for text in project.tables().values())
    assert "boost" not in (project.folder / "results/report.html").read_text()


def test_a_broken_corpus_is_named_and_the_others_are_compared(project):
    (project.folder / "bad.conll").write_text("to O\nOslo\nnow O\n")
    project.config["corpora"] |= {
        "bad": {"path": "bad.conll"},
        "music": Project.demo_corpus("music"),
    }
    failed = project.attempt()
    assert failed.returncode == 1
    assert "error: corpus bad: bad.conll:2: " in failed.stdout
    results = project.folder / "results"
    assert Results(results).table("ranking")[["corpus", "other"]].size == 2
    assert (
        (results / "verdict.txt").read_text().startswith("Left out, as their audits failed: bad.")
    )
    assert "audits failed: bad." in (results / "report.html").read_text()
    project.config["corpora"]["bad"] = False
    assert project.run() == {"tables", "report"}
    assert "Left out" not in (results / "verdict.txt").read_text()


def test_the_files_of_an_unfinished_audit_are_not_read_as_one_result(project):
    project.config["models"] = ["crf"]
    project.run("results/corpora/flights/suspects.parquet")
    with pytest.raises(SlotgaugeError, match="did not finish"):
        Results(project.folder / "results").suspects()
