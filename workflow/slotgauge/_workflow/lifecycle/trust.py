"""Noticing results that Snakemake's records do not describe.

Snakemake trusts an output of which it has no record, or another's record. That happens when
`.snakemake` is lost, and when a results folder is moved, restored or run from two places. So each
run leaves one token with the results and with the records, and the next run compares them.
"""

from pathlib import Path
from uuid import uuid4

from slotgauge._files import value_sha256, write_text

TOKEN = "work/.token"


class TrustedResults:
    def __init__(self, results: str) -> None:
        self._folder = Path(".snakemake/slotgauge", value_sha256(results)[:12])
        self._tokens = (self._folder / "token", Path(results, TOKEN))

    def marker(self) -> str:
        """Return a file that is newer than any result which the records may not describe."""
        marker = self._folder / "trusted-since"
        ours, theirs = (path.read_text() if path.exists() else None for path in self._tokens)
        if ours is None or ours != theirs or not marker.exists():
            write_text(marker, uuid4().hex)
        return str(marker)

    def renew_tokens(self) -> None:
        token = uuid4().hex
        for path in self._tokens:
            write_text(path, token)
