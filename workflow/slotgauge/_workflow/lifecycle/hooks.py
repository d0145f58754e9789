"""What happens around a run's jobs: before the first, and after the last."""

import json
import os
import subprocess
import time
from pathlib import Path
from typing import Any

from slotgauge._config.configuration import Config, plain
from slotgauge._events import send
from slotgauge._results import layout
from slotgauge._workflow.lifecycle.lock import HELD_LOCK, lock
from slotgauge._workflow.lifecycle.lost_tables import ask_for_lost_tables
from slotgauge._workflow.lifecycle.ownership import COMPARED, Ownership
from slotgauge._workflow.lifecycle.trust import TrustedResults
from slotgauge._workflow.lifecycle.users_messages import remove_unused_messages
from slotgauge._workflow.wiring.fetching import why_not_fetched
from slotgauge._workflow.wiring.jobs import launcher


class Lifecycle:
    def __init__(self, config: Config) -> None:
        self._config, self._folder = config, Path(config.results)
        self._ownership = Ownership(self._folder, config)
        # `audit` and `run` lock and claim the folder before they start Snakemake.
        self._is_claimed = HELD_LOCK in os.environ
        self.trust = TrustedResults(config.results)

    def check(self) -> None:
        """Refuse a folder in which the run would replace a user's file, and note lost tables."""
        if not self._is_claimed:
            self._ownership.check()
        ask_for_lost_tables(self._folder, self._config.corpora)

    def start(self) -> None:
        self._lock = lock(self._folder)
        if not self._is_claimed:
            self._ownership.claim()
        self._ownership.move_earlier_tables()
        remove_unused_messages(self._folder, self._config)
        self._started = time.time()
        self.trust.renew_tokens()

    def succeed(self) -> str:
        """Return the summary and the verdict, if this run wrote them, and what is missing."""
        paths = [self._folder / name for name in (layout.SUMMARY, layout.VERDICT)]
        new = [path for path in paths if path.exists() and path.stat().st_mtime >= self._started]
        text = "\n".join(path.read_text(encoding="utf-8") for path in new)
        missing = [f"\n{line}\n" for line in why_not_fetched(self._config).values()]
        return "".join([text.partition(layout.DETAILS_HEADING)[0], *missing])

    def fail(self, workflow: Any) -> None:
        """Compare the corpora that finished. Snakemake itself runs no job after a failed one."""
        waiting = list(workflow.dag.needrun_jobs())
        unfinished = {job.wildcards.get("corpus") for job in waiting}
        unfinished |= why_not_fetched(self._config).keys()
        finished = [
            name for name in self._config.corpora if layout.folder_name(name) not in unfinished
        ]
        a_corpus_failed = any(
            job.is_group() or job.wildcards.get("corpus") for job in workflow.scheduler.failed
        )
        if finished and a_corpus_failed and any(job.rule.name == "tables" for job in waiting):
            self._compare(finished)

    def _compare(self, corpora: list[str]) -> None:
        # Without this file, the next run compares again.
        (self._folder / COMPARED).unlink(missing_ok=True)
        manifest, page = self._folder / layout.MANIFEST, self._folder / layout.PAGE
        page.unlink(missing_ok=True)
        settings = json.dumps(plain(self._config))
        options = {
            "tables": [
                "--corpora",
                json.dumps(corpora),
                "--not-fetched",
                "[]",
                "--settings",
                settings,
            ],
            "report": ["--out", str(page)],
        }
        for stage, its_options in options.items():
            command = [*launcher(self._config.results), f"logs/{stage}.log", stage, *its_options]
            if subprocess.run([*command, "--manifest", manifest], check=False).returncode:
                return
        note = f"The corpora that finished ({', '.join(corpora)}) are compared in {page}."
        send("note", text=note)
        print(note)
