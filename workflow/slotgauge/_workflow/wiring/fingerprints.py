"""Hashes that tell Snakemake what is stale. It sees neither imported code nor a file's bytes."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

from slotgauge._code_hashes import code_hash
from slotgauge._files import checksums, file_sha256, value_sha256
from slotgauge._io.discovery.folders import files_read


def stage_code(stage: str) -> str:
    return code_hash(f"slotgauge._workflow.stages.{stage}")


@cache
def contents_hash(path: Path) -> str:
    """Hash a file, or all the files under a folder."""
    files = sorted(file for file in [path, *path.rglob("*")] if file.is_file())
    return value_sha256([(str(file.relative_to(path)), file_sha256(file)) for file in files])


def data_hashes(paths: Iterable[Path]) -> dict[str, str]:
    """Hash the files that reading these paths may open."""
    return checksums(
        sorted({file for path in paths for file in files_read(path) if file.is_file()})
    )
