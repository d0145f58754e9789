"""A shim for tests/stages.py, until it calls `train`."""

from pathlib import Path
from typing import Any

from slotgauge._workflow.stages import train


def run(corpus: Path, job: str, vectors: list[Path], tagger: Any, seed: int, out: Path) -> None:
    train.run(corpus, job, vectors, tagger | {"seed": seed}, out)
