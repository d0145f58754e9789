"""The progress display that stands in for Snakemake's log."""

from collections.abc import Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskID, TextColumn, TimeElapsedColumn

from slotgauge._workflow.driving.following import Watcher


class _Display(Watcher):
    """A bar for the run and a line for each running job; in a log file, plain lines."""

    def __init__(self, bars: Progress) -> None:
        self._bars = bars
        self._overall = bars.add_task("Starting", total=None)
        self._jobs: dict[str, TaskID] = {}

    def steps(self, done: int, total: int) -> None:
        text = f"{done} of {total} jobs done"
        self._bars.update(self._overall, completed=done, total=total, description=text)

    def started(self, job: str) -> None:
        self._jobs[job] = self._bars.add_task(f"  {job}", total=None)

    def said(self, job: str, message: str) -> None:
        if message.startswith(("note:", "warning:")) or not self._bars.console.is_terminal:
            self._bars.console.out(f"{job}: {message}")
        elif job in self._jobs:
            self._bars.update(self._jobs[job], description=f"  {job}: {message}")

    def ended(self, job: str) -> None:
        if job in self._jobs:
            self._bars.remove_task(self._jobs.pop(job))


@contextmanager
def progress() -> Iterator[Watcher]:
    console = Console(stderr=True, highlight=False)
    columns = (TimeElapsedColumn(), BarColumn(20), TextColumn("{task.description}", markup=False))
    with Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal
    ) as bars:
        yield _Display(bars)
