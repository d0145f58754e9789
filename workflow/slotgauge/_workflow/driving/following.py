"""Turning a run's events into progress for a watcher, and into the causes of a failure."""

import json
from pathlib import Path
from typing import IO, Any

from slotgauge._events import job_of


class Watcher:
    """Is told how a run is going. This one takes no notice."""

    def steps(self, done: int, total: int) -> None: ...

    def started(self, job: str) -> None: ...

    def said(self, job: str, message: str) -> None: ...

    def ended(self, job: str, has_succeeded: bool) -> None: ...


class Follower:
    def __init__(self, events: IO[bytes], folder: Path, watcher: Watcher) -> None:
        self._events, self._folder, self._watcher = events, folder, watcher
        self._unfinished_line = b""
        self._logs: dict[int, str] = {}  # by Snakemake's number for the job
        self._causes: dict[str, str] = {}  # by log
        self._errors: list[str] = []
        self._notes: list[str] = []

    def catch_up(self) -> None:
        *lines, self._unfinished_line = (self._unfinished_line + self._events.read()).split(b"\n")
        for line in lines:
            self._take(json.loads(line))

    def causes(self) -> list[str]:
        """Return why jobs failed or, if none did, what Snakemake itself objected to."""
        of_jobs = [
            cause if cause.startswith("corpus ") else f"job {job_of(log)}: {cause}"
            for log, cause in self._causes.items()
        ]
        return (of_jobs or self._errors) + self._notes

    def _take(self, event: dict[str, Any]) -> None:
        match event:
            case {"kind": "progress", "done": done, "total": total}:
                self._watcher.steps(done, total)
            case {"kind": "started", "id": number, "log": log}:
                self._logs[number] = log
                self._watcher.started(job_of(log))
            case {"kind": "said", "log": log, "text": text}:
                self._watcher.said(job_of(log), text)
            case {"kind": "cause", "log": log, "text": text}:
                self._causes[log] = text
            case {"kind": "finished", "id": number} if number in self._logs:
                self._causes.pop(self._logs[number], None)  # an earlier attempt may have failed
                self._watcher.ended(job_of(self._logs[number]), has_succeeded=True)
            case {"kind": "failed", "id": number} if number in self._logs:
                log = self._logs[number]
                silence = "it ended without a word, as when memory or disk runs out"
                self._causes.setdefault(log, f"{silence}. Its log is {self._folder / log}")
                self._watcher.ended(job_of(log), has_succeeded=False)
            case {"kind": "error", "text": text}:
                self._errors.append(text)
            case {"kind": "note", "text": text}:
                self._notes.append(text)
