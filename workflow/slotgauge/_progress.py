"""Progress lines for long training."""

import logging
import time

_SECONDS_BETWEEN_LINES = 10


class Progress:
    """Logs "epoch 3 of 50", but no more often than a person cares to read it."""

    def __init__(self, unit: str, total: int) -> None:
        self._unit, self._total = unit, total
        self._last_line = time.monotonic()

    def report(self, done: int, note: str = "") -> None:
        if time.monotonic() - self._last_line >= _SECONDS_BETWEEN_LINES:
            self._last_line = time.monotonic()
            line = f"{self._unit} {done} of {self._total}"
            logging.getLogger(__name__).info("%s", f"{line}, {note}" if note else line)
