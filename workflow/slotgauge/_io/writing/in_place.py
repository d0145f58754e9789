"""Replacing the contents of a user's files: all of them or none, and only as they were read."""

import errno
import fcntl
import os
import shutil
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple

from slotgauge._errors import SlotgaugeError
from slotgauge._files import HeldSignals, draft_of, written_as_new

_SECONDS_TO_WAIT = 10
_SECONDS_BETWEEN_TRIES = 0.05


class Replacement(NamedTuple):
    path: Path
    old: bytes
    new: bytes


class _Swap(NamedTuple):
    """`draft` is ready to take a file's place. `original` is a second name for the file itself."""

    draft: Path
    original: Path


def replace_contents(replacements: Sequence[Replacement]) -> None:
    """Each file keeps its owner, group, permissions and links.

    A file is swapped for a finished draft, which even a power cut cannot leave half written. Where
    no draft can stand in for it, it is written over.
    """
    files = _distinct(replacements)
    with HeldSignals() as signals, ExitStack() as cleanup:
        for file in files:
            cleanup.enter_context(locked(file.path))
        swaps = [_swap_for(file, cleanup) for file in files]
        with signals.interruptible():
            for file in files:
                _require_unchanged(file, file.path)
        with ExitStack() as undoing:
            for file, swap in zip(files, swaps, strict=True):
                if swap:
                    swap.draft.replace(file.path)
                    undoing.callback(swap.original.replace, file.path)
                    _require_unchanged(file, swap.original)  # it may have been saved just now
                else:
                    _require_unchanged(file, file.path)
                    undoing.callback(_write_over, file.path, file.old)
                    _write_over(file.path, file.new)
            undoing.pop_all()


def save_text(path: Path, text: str) -> None:
    """Write a file that the user has named, and may have asked to replace."""
    if not path.exists():
        with written_as_new(path) as draft:
            draft.write_bytes(text.encode())
    elif not (path.is_file() and os.access(path, os.W_OK)):
        raise SlotgaugeError(f"{path} is read-only, or is no plain file. Name another.")
    else:
        replace_contents([Replacement(path, path.read_bytes(), text.encode())])


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Lock a file or a folder itself, so that there is no lock file to leave behind."""
    descriptor = os.open(path, os.O_RDONLY if path.is_dir() else os.O_RDWR)
    try:
        deadline = time.monotonic() + _SECONDS_TO_WAIT
        while _is_held_by_another(descriptor):
            if time.monotonic() > deadline:
                raise SlotgaugeError(
                    f"{path} is locked by another program. Try again when it ends."
                )
            time.sleep(_SECONDS_BETWEEN_TRIES)
        yield
    finally:
        os.close(descriptor)


def _is_held_by_another(descriptor: int) -> bool:
    """Take the lock if it is free."""
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:  # a network disk may have no locks, and then the last check must do
        return isinstance(error, BlockingIOError)
    return False


def _distinct(replacements: Sequence[Replacement]) -> list[Replacement]:
    """Return each real file once, in an order in which every process takes the locks."""
    by_identity: dict[tuple[int, int], Replacement] = {}
    for given in replacements:
        if not given.path.is_file():
            raise SlotgaugeError(f"{given.path} is gone, or is no plain file. Nothing was written.")
        file, status = given._replace(path=given.path.resolve()), given.path.stat()
        first = by_identity.setdefault((status.st_dev, status.st_ino), file)
        if first.new != file.new:
            raise SlotgaugeError(
                f"{given.path} and {first.path} are one file, which would be changed in two ways. "
                "Make one of them a copy."
            )
    return sorted(by_identity.values())


def _swap_for(file: Replacement, cleanup: ExitStack) -> _Swap | None:
    """Return None if the file has other names, or its folder or its owner allow no such draft."""
    status = file.path.stat()
    if status.st_nlink > 1:
        return None
    with ExitStack() as attempt:
        try:
            draft = attempt.enter_context(draft_of(file.path))
            draft.touch()
            attempt.enter_context(locked(draft))  # it stays locked as it takes the file's place
            os.chown(draft, status.st_uid, status.st_gid)
            shutil.copystat(file.path, draft)  # this includes any access control list
            original = draft.with_name("original" if draft.name != "original" else "old")
            original.hardlink_to(file.path)
            _write_over(draft, file.new)
        except OSError as error:
            if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO):
                raise
            return None
        cleanup.push(attempt.pop_all())
    return _Swap(draft, original)


def _require_unchanged(file: Replacement, now_at: Path) -> None:
    if now_at.read_bytes() != file.old:
        raise SlotgaugeError(
            f"{file.path} was changed by another program meanwhile, so nothing was written. "
            "Try again when that has finished."
        )


def _write_over(path: Path, contents: bytes) -> None:
    """The file is cut to length last, so its old contents need no new space to be put back."""
    try:
        with path.open("r+b") as file:
            file.write(contents)
            file.truncate()
            os.fsync(file)
    except OSError as error:  # a failed write does not name its file
        raise OSError(error.errno, error.strerror, str(path)) from error
