"""The progress display that stands in for Snakemake's log, and the verdict that ends it."""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskID, TextColumn, TimeElapsedColumn

from slotgauge._cli.gate import one_line
from slotgauge._results.layout import DETAILS_HEADING, PAGE, VERDICT
from slotgauge._workflow.driving.following import Watcher

_SEED_OR_FOLD = re.compile(r"/seed\d+(/.*)?$|(?<=/intents)/.*")


class Display(Watcher):
    """A bar for the run and a line for each running job; in a log file, a line for each stage."""

    def __init__(self, bars: Progress, of_one_corpus: Path | None) -> None:
        self._bars, self._of_one_corpus = bars, of_one_corpus
        self._overall = bars.add_task("Starting", total=None)
        self._jobs: dict[str, TaskID] = {}
        self._stages: set[str] = set()
        self._has_shown_the_verdict = False

    def steps(self, done: int, total: int) -> None:
        text = f"{done} of {total} jobs done"
        self._bars.update(self._overall, completed=done, total=total, description=text)

    def started(self, job: str) -> None:
        self._jobs[job] = self._bars.add_task(f"  {job}", total=None)
        stage = _SEED_OR_FOLD.sub("", job)
        if stage not in self._stages and not self._bars.console.is_terminal:
            self._stages.add(stage)
            self._bars.console.out(f"{stage}: started")

    def said(self, job: str, message: str) -> None:
        if message.startswith(("note:", "warning:")):
            self._bars.console.out(*map(one_line, f"{job}: {message}".split("\n")), sep="\n")
        elif job in self._jobs:
            self._bars.update(self._jobs[job], description=f"  {job}: {message}")

    def ended(self, job: str, has_succeeded: bool) -> None:
        if job in self._jobs:
            self._bars.remove_task(self._jobs.pop(job))
        if has_succeeded and self._of_one_corpus and job.endswith("/measure"):
            print(_lead(self._of_one_corpus / "corpora" / job.split("/")[-2]), flush=True)
            self._has_shown_the_verdict = True
            self._bars.console.out("The report is still being made.")

    def last_words(self, results: Path) -> str:
        """Return the verdict if it has not been shown, and where the rest is."""
        where = f"Open {results / PAGE} for the details. {VERDICT} and the tables are beside it."
        return where if self._has_shown_the_verdict else f"{_lead(results)}\n{where}"


def _lead(folder: Path) -> str:
    return (folder / VERDICT).read_text(encoding="utf-8").partition(DETAILS_HEADING)[0]


@contextmanager
def progress(of_one_corpus: Path | None = None) -> Iterator[Display]:
    """Given the results of one corpus, it shows the verdict while the remaining jobs run."""
    console = Console(stderr=True, highlight=False)
    columns = (TimeElapsedColumn(), BarColumn(20), TextColumn("{task.description}", markup=False))
    with Progress(
        *columns,
        console=console,
        transient=True,
        disable=not console.is_terminal,
        redirect_stdout=sys.stdout.isatty(),  # or a verdict meant for a file would go to the screen
    ) as bars:
        yield Display(bars, of_one_corpus)
