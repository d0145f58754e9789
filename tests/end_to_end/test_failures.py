"""The real workflow, when things go wrong."""

import os
import resource
import shutil
import signal
import subprocess

import pytest

from slotgauge import Results, SlotgaugeError

BOOST, CRF = "flights/boost/seed0/test", "flights/crf/seed0/test"


def forget_boost(project):
    shutil.rmtree(project.folder / "results/work/flights/boost")
    (project.folder / "results/tables/tagging.tsv").unlink()
    shutil.rmtree(project.folder / "results/work/flights/cluster")
    (project.folder / "results/corpora/flights/tagging.tsv").unlink()


def has_trained(project):
    return "rule train:" in project.output


def as_if_typed():
    os.setsid()
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # a background job inherits it as ignored


def start_and_wait_for_training(project):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    run = subprocess.Popen(project.command(), cwd=project.folder, preexec_fn=as_if_typed, **pipes)
    run.output = ""
    for line in run.stdout:
        run.output += line
        if line.startswith(f"[{BOOST}] training"):
            return run
    raise AssertionError(run.output)


def limit_file_size():
    """The predictions are larger than this, and Snakemake's records are smaller."""
    resource.setrlimit(resource.RLIMIT_FSIZE, (40_000, 40_000))


def test_after_a_failed_write_a_ctrl_c_and_a_kill_a_run_resumes_to_the_same_tables(
    project, audited
):
    """Each run must get as far as training, after what the one before it left behind."""
    forget_boost(project)
    failed = project.attempt(preexec_fn=limit_file_size)
    assert failed.returncode == 1
    assert f"[{BOOST}] error: [Errno 27] File too large: 'results/work/flights/" in failed.stdout
    assert not list((project.folder / "results/work/flights/boost").rglob("*.npz"))

    for how in (signal.SIGINT, signal.SIGKILL):
        with start_and_wait_for_training(project) as stopped:
            os.killpg(stopped.pid, how)
            stopped.communicate()
        assert stopped.returncode != 0

    with start_and_wait_for_training(project) as last:
        os.killpg(last.pid, signal.SIGSTOP)
        meanwhile = project.attempt()
        os.killpg(last.pid, signal.SIGCONT)
        last.output += last.stdout.read()
    assert (last.returncode, meanwhile.returncode) == (0, 1)
    assert "Another run is working in" in meanwhile.stdout
    assert f"logs/{BOOST}" in last.output
    assert f"logs/{CRF}" not in last.output
    assert project.tables() == audited.tables()


@pytest.mark.parametrize("records", ["kept", "lost"])
def test_other_bytes_with_an_older_date_are_noticed(project, audited, records):
    path = project.folder / "data/demo/flights.train.conll"
    path.write_text(path.read_text().replace("B-day", "B-dag"))
    os.utime(path, (0, 0))
    if records == "lost":
        shutil.rmtree(project.folder / ".snakemake")
    assert project.run("--until", "measure") >= {BOOST, CRF}
    assert project.table("corpora/flights/tagging").f1.lt(audited.table("tagging").f1).all()


def test_results_that_were_moved_are_checked_and_keep_their_taggers(project, audited):
    assert has_trained(audited)
    results = (project.folder / "results").rename(project.folder / "elsewhere")
    project.config |= {"models": ["crf"], "results": "elsewhere"}
    project.run("--omit-from", "page")
    assert Results(results).table("tagging").model.tolist() == ["crf"]
    assert not has_trained(project)


def test_a_removed_model_leaves_the_results_even_if_older_ones_are_restored(project, audited):
    results = project.folder / "results"
    project.config["models"].remove("boost")
    jobs = project.run("results/corpora/flights/suspects.parquet")
    with pytest.raises(SlotgaugeError, match="did not finish"):
        Results(results).suspects()  # they are of another committee than the tables

    jobs |= project.run()
    assert not jobs & {BOOST, CRF}
    assert not any("boost" in text for text in project.tables().values())
    assert "boost" not in (results / "report.html").read_text()

    shutil.rmtree(results)
    shutil.copytree(audited.folder / "results", results)
    project.run("--omit-from", "page")
    assert Results(results).table("tagging").model.tolist() == ["crf"]
    assert not has_trained(project)
