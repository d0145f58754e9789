"""Writing files whole or not at all, and checksums."""

import hashlib
import json
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

# Where a results folder keeps its receipts; `_workflow/lifecycle/ownership.py` explains them.
RECEIPTS = ".written/v1"
# The environment variable that names a job's results folder.
RESULTS_FOLDER = "SLOTGAUGE_JOB_RESULTS"


@contextmanager
def written_atomically(path: Path) -> Iterator[Path]:
    """Yield a scratch path that becomes `path` only if the block ends without error."""
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = path.with_name(f".partial-{os.getpid()}-{path.name}")
    try:
        yield scratch
        results = os.environ.get(RESULTS_FOLDER)
        if results and _is_a_result(path, Path(results)):
            leave_receipt(Path(results), file_sha256(scratch))
        scratch.replace(path)
    except OSError as error:
        if error.errno and not error.filename:  # a failed write does not name its file
            raise OSError(error.errno, error.strerror, str(path)) from error
        raise
    finally:
        scratch.unlink(missing_ok=True)


def _is_a_result(path: Path, results: Path) -> bool:
    return path.is_relative_to(results) and not path.is_relative_to(results / "work")


def leave_receipt(results: Path, receipt: str) -> None:
    (results / RECEIPTS).mkdir(parents=True, exist_ok=True)
    (results / RECEIPTS / receipt).touch()


def write_text(path: Path, text: str) -> None:
    with written_atomically(path) as scratch:
        scratch.write_text(text, encoding="utf-8", newline="")


def write_json(path: Path, value: object, indent: int | None = 2) -> None:
    write_text(path, json.dumps(value, ensure_ascii=False, indent=indent, allow_nan=False) + "\n")


def read_json(path: Path) -> Any:
    return json.loads(path.read_bytes())


def file_sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def checksums(paths: Iterable[Path]) -> dict[str, str]:
    return {str(path): file_sha256(path) for path in paths}


def value_sha256(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()
