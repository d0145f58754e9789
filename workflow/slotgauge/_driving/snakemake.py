"""Starting Snakemake, and picking progress and causes of failure out of its log."""

import re
import signal
import subprocess
import sys
from collections import deque
from collections.abc import Iterable, Sequence
from itertools import pairwise
from pathlib import Path

from slotgauge._errors import SlotgaugeError
from slotgauge._stages.launch import job_of
from slotgauge._wiring.fingerprints import PACKAGE

# A wheel carries the workflow inside the package; in a checkout it lies around it.
ROOT = PACKAGE / "_bundle" if (PACKAGE / "_bundle").is_dir() else PACKAGE.parent.parent

_STEPS = re.compile(r"(\d+) of (\d+) steps")
_JOB_LOG = re.compile(r" +log: (?P<file>.+\.log)(?P<failed> \(check)?")
_JOB_ID = re.compile(r" +jobid: (\d+)")
_FINISHED = re.compile(r"Finished jobid: (\d+)")
_JOB_SAYS = re.compile(r"\[(?P<job>.+?)\] (?P<message>.+)")


class Watcher:
    """Is told how a run is going. This one takes no notice."""

    def steps(self, done: int, total: int) -> None: ...

    def started(self, job: str) -> None: ...

    def said(self, job: str, message: str) -> None: ...

    def ended(self, job: str) -> None: ...


def command(config: Path, cores: int | None, options: Sequence[str] = ()) -> list[str]:
    options = [
        str(ROOT / "profiles/slurm") if pair == ("--profile", "slurm") else pair[1]
        for pair in pairwise(["", *options])
    ]
    return [
        *(sys.executable, "-P", "-m", "snakemake", *options),
        *("--snakefile", str(ROOT / "workflow/Snakefile")),
        *("--workflow-profile", str(ROOT / "profiles/default")),
        *("--configfile", str(config.resolve())),
        *("--cores", str(cores or "all")),
    ]


def run_watched(arguments: Sequence[str], folder: Path, watcher: Watcher) -> None:
    with subprocess.Popen(
        arguments,
        cwd=folder,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    ) as process:
        try:
            causes = _follow(process.stdout or (), folder, watcher)
        except KeyboardInterrupt:
            process.send_signal(signal.SIGINT)
            process.communicate()
            raise
    if process.returncode:
        raise SlotgaugeError(causes)


def _follow(log: Iterable[str], folder: Path, watcher: Watcher) -> str:
    """Read the log to its end, and return what to tell the user if the run has failed."""
    job, jobs, last_lines = "", {}, deque[str](maxlen=6)
    causes: dict[str, str] = {}
    for line in map(str.rstrip, log):
        last_lines.append(line)
        if match := _STEPS.match(line):
            watcher.steps(int(match[1]), int(match[2]))
        elif (match := _JOB_LOG.match(line)) and match["failed"]:
            cause = "error: it ended without a word, as when memory or disk runs out"
            causes.setdefault(
                job_of(match["file"]), f"{cause}. Its log is {folder / match['file']}"
            )
            watcher.ended(job_of(match["file"]))
        elif match:
            watcher.started(job := job_of(match["file"]))
        elif match := _JOB_ID.match(line):
            jobs[match[1]] = job
        elif match := _FINISHED.match(line):
            watcher.ended(jobs.get(match[1], ""))
        elif (match := _JOB_SAYS.match(line)) and match["message"].startswith("error: "):
            causes[match["job"]] = match["message"]
        elif match:
            watcher.said(match["job"], match["message"])
    return "\n".join([_told(*failure) for failure in causes.items()] or last_lines)


def _told(job: str, cause: str) -> str:
    names_its_corpus = cause.startswith("error: corpus ")
    return ("" if names_its_corpus else f"job {job}: ") + cause.removeprefix("error: ")
