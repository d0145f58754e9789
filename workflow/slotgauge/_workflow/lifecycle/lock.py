"""One run at a time in a folder. The system frees the lock however the run ends."""

import fcntl
import os
from pathlib import Path
from typing import IO

from slotgauge._errors import SlotgaugeError

# The command that starts Snakemake already holds the lock, and passes its descriptor in this.
HELD_LOCK = "SLOTGAUGE_LOCK"


def lock(folder: Path) -> IO[str]:
    """The lock is held for as long as the returned file is open."""
    folder.mkdir(parents=True, exist_ok=True)
    descriptor = os.environ.pop(HELD_LOCK, None)
    file = os.fdopen(int(descriptor), "a") if descriptor else (folder / ".lock").open("a")
    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        file.close()
        raise SlotgaugeError(
            f"Another run is working in {folder.resolve()}. "
            "Wait for it to end, or choose another folder."
        ) from None
    return file
