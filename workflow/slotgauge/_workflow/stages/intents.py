"""A shim for tests/stages.py, until it calls `train`."""

from pathlib import Path
from typing import Any

from slotgauge._workflow.stages import train


def run(corpus: Path, job: str, vectors: list[Path], classifier: Any, out: Path) -> None:
    settings = classifier["settings"]("fast")
    train.run(corpus, job, vectors, classifier | {"settings": settings, "seed": 0}, out)
