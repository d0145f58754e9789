"""The folder of `review apply --out`, which is there whole or not at all."""

import os
import shutil
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from slotgauge._errors import SlotgaugeError
from slotgauge._files import HeldSignals, draft_of, file_sha256, is_an_empty_folder, written_as_new
from slotgauge._io.writing.in_place import locked

T = TypeVar("T")
CHANGES, AUDIT, COMPARISON = "changes.tsv", "audit", "before_after.tsv"


@contextmanager
def copy_folder(out: Path, write: Callable[[Path], T]) -> Iterator[T]:
    """`write` fills a folder. If the block, which audits it, does not finish, it is taken back.

    A process that is killed outright takes nothing back, so what it left may be used again.
    """
    is_resumed = os.path.lexists(out) and not is_an_empty_folder(out)
    new_folders = [folder for folder in (out, *out.parents) if not folder.exists()]
    with HeldSignals() as signals:
        with (draft_of if is_resumed else written_as_new)(out) as draft:
            written = write(draft)
            checksums = _checksums_in(draft)
        if is_resumed:
            _require_cut_short(out, checksums)
        with locked(out):
            try:
                with signals.interruptible():
                    yield written
            except BaseException:
                if not is_resumed:
                    _take_back(out, checksums, new_folders)
                raise


def _checksums_in(folder: Path) -> dict[Path, str]:
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder): file_sha256(path) for path in files}


def _is_as_written(path: Path, checksum: str) -> bool:
    return path.is_file() and file_sha256(path) == checksum


def _require_cut_short(out: Path, checksums: Mapping[Path, str]) -> None:
    if (out / COMPARISON).exists() or not _is_as_written(out / CHANGES, checksums[Path(CHANGES)]):
        raise SlotgaugeError(f"{out} is already there. Name another folder, or remove it first.")
    for name, checksum in checksums.items():
        if not _is_as_written(out / name, checksum):
            raise SlotgaugeError(
                f"{out / name} has changed since it was written. Name another folder."
            )


def _take_back(out: Path, checksums: Mapping[Path, str], new_folders: list[Path]) -> None:
    """What the user has added or edited beside the audit meanwhile stays."""
    shutil.rmtree(out / AUDIT, ignore_errors=True)
    (out / COMPARISON).unlink(missing_ok=True)
    for name, checksum in checksums.items():
        if _is_as_written(out / name, checksum):
            (out / name).unlink()
    for folder in new_folders:
        with suppress(OSError):  # it is not empty
            folder.rmdir()
