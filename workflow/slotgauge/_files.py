"""Writing files whole or not at all, and checksums.

Every output is drafted in a hidden folder and then moved into place. A signal that asks the
process to stop may interrupt the drafting. It waits while files are moved or cleaned up.
"""

import errno
import hashlib
import json
import os
import signal
import tempfile
import threading
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

# Where a results folder keeps its receipts; `_workflow/lifecycle/ownership.py` explains them.
RECEIPTS = ".written/v1"
# The environment variable that names a job's results folder.
RESULTS_FOLDER = "SLOTGAUGE_JOB_RESULTS"
STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
_DRAFTS = ".partial-"


class HeldSignals:
    """Within this block, a signal to stop is noted. It takes effect when the block ends."""

    def __init__(self) -> None:
        self._handlers: dict[int, Any] = {}
        self._received: list[int] = []
        self._may_interrupt = False

    def __enter__(self) -> "HeldSignals":
        if threading.current_thread() is threading.main_thread():  # no other thread gets signals
            for number in STOP_SIGNALS:
                if signal.getsignal(number) not in (signal.SIG_IGN, None):
                    self._handlers[number] = signal.signal(number, self)
        return self

    def __exit__(self, *error: object) -> None:
        for number, handler in self._handlers.items():
            signal.signal(number, handler)
        for number in dict.fromkeys(self._received):
            signal.raise_signal(number)

    def __call__(self, number: int, frame: object) -> None:
        self._received.append(number)
        self._interrupt_if_asked()

    @contextmanager
    def interruptible(self) -> Iterator[None]:
        """Here the first signal raises `KeyboardInterrupt`. A second cannot stop the cleanup."""
        self._may_interrupt = True
        try:
            self._interrupt_if_asked()
            yield
        finally:
            self._may_interrupt = False

    def _interrupt_if_asked(self) -> None:
        # A program that uses the API may have a handler of its own, and mean to go on.
        stops = any(_stops_the_work(self._handlers.get(number)) for number in self._received)
        if stops and self._may_interrupt:
            self._may_interrupt = False
            raise KeyboardInterrupt


def _stops_the_work(handler: object) -> bool:
    usual = (signal.SIG_DFL, signal.default_int_handler)
    return handler in usual or isinstance(handler, HeldSignals)


@contextmanager
def written_atomically(path: Path) -> Iterator[Path]:
    """Yield a draft's path. The draft replaces `path` only if the block ends without error."""
    with HeldSignals() as signals, draft_of(path) as draft:
        with signals.interruptible():
            yield draft
            results = os.environ.get(RESULTS_FOLDER)
            if results and _is_a_result(path, Path(results)):
                leave_receipt(Path(results), file_sha256(draft))
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.replace(path)


@contextmanager
def written_as_new(path: Path) -> Iterator[Path]:
    """As `written_atomically`, but it replaces nothing. A drafted folder may fill an empty one."""
    with HeldSignals() as signals, draft_of(path) as draft:
        with signals.interruptible():
            yield draft
        path.parent.mkdir(parents=True, exist_ok=True)
        if draft.is_dir() and is_an_empty_folder(path):
            _fill(path, draft)
        else:
            _move_to_a_free_name(draft, path)


@contextmanager
def draft_of(path: Path) -> Iterator[Path]:
    """Yield a path of the same name, in a hidden folder on the same disk that is then removed."""
    nearest = next(folder for folder in (path, *path.absolute().parents) if folder.is_dir())
    try:
        drafts = tempfile.TemporaryDirectory(prefix=_DRAFTS, dir=nearest)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
    try:
        with drafts:
            yield Path(drafts.name, Path(os.path.abspath(path)).name)  # noqa: PTH100 (for `..`)
    except OSError as error:
        # A failed write names no file, and the user does not know the draft.
        if error.errno and (not error.filename or _DRAFTS in str(error.filename)):
            raise OSError(error.errno, error.strerror, str(path)) from error
        raise


def is_an_empty_folder(path: Path) -> bool:
    """Drafts do not count."""
    return path.is_dir() and all(entry.name.startswith(_DRAFTS) for entry in path.iterdir())


def _fill(folder: Path, draft: Path) -> None:
    """The folder itself stays, since it may be a mount, a link or someone's current folder."""
    with ExitStack() as undoing:
        for entry in sorted(draft.iterdir()):
            _move_to_a_free_name(entry, folder / entry.name)
            undoing.callback((folder / entry.name).rename, entry)
        undoing.pop_all()


def _move_to_a_free_name(draft: Path, path: Path) -> None:
    """Unlike a rename, a new link fails if the name is taken."""
    try:
        path.hardlink_to(draft)
    except OSError:  # it is taken, or the draft is a folder, or this disk has no links
        if os.path.lexists(path):
            problem = "something else was written there meanwhile. Choose another name"
            raise FileExistsError(errno.EEXIST, problem, str(path)) from None
        draft.rename(path)
    else:
        draft.unlink()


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
