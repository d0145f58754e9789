"""One run at a time in a folder. The system frees the lock however the run ends."""

import fcntl
from pathlib import Path
from typing import IO

from slotgauge._errors import SlotgaugeError


def lock(path: Path) -> IO[str]:
    """The lock is held for as long as the returned file is open."""
    path.parent.mkdir(parents=True, exist_ok=True)
    file = path.open("a")
    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        file.close()
        raise SlotgaugeError(
            f"Another run is working in {path.parent.resolve()}. "
            "Wait for it to end, or choose another folder."
        ) from None
    return file
