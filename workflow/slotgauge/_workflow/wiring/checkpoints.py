"""Reading what a checkpoint found, and running one again after it has recorded a failure.

A checkpoint that an earlier run finished stays unresolved for any job that Snakemake adds later,
unless it has met that checkpoint before. So it must meet each one before the jobs that need it.
The default target asks at once for all that earlier runs left (`Wiring.checkpoint_outputs`). Under
any other target, a job waits for the models before it names further jobs (`Wiring._full_plan`).
"""

from functools import cache
from pathlib import Path
from typing import Any
from uuid import uuid4

from slotgauge._files import read_json


def found_by(checkpoint: Any, **wildcards: str) -> Any:
    """Return the contents of its last output, or make Snakemake wait for it."""
    file = checkpoint.get(**wildcards).output[-1]
    try:
        return read_json(Path(file))
    except FileNotFoundError:
        # It seemed up to date until an earlier checkpoint was resolved, and is now running again.
        checkpoint.checkpoints.created_output.discard(file)
        return checkpoint.get(**wildcards)


@cache
def _as_at_the_start(file: Path) -> dict[str, Any]:
    """A job removes its earlier output when it starts, so that is read once. It may be empty."""
    return read_json(file) if file.exists() else {}


def has_succeeded(file: Path, failure_key: str) -> bool:
    return bool(earlier := _as_at_the_start(file)) and not earlier.get(failure_key)


@cache
def attempt(file: Path, failure_key: str) -> str:
    """Name a job's attempt. After one that recorded a failure, a new name makes it run again."""
    earlier = _as_at_the_start(file)
    return uuid4().hex if earlier.get(failure_key) else str(earlier.get("attempt", "first"))
