"""A review's log: a file of JSON Lines that outlives new audits.

It is only added to, except that the text of a message is erased if a reviewer leaves it out.
"""

import json
import os
from collections.abc import Collection, Iterable
from pathlib import Path

from slotgauge._errors import SlotgaugeError
from slotgauge._files import HeldSignals
from slotgauge._io.containers.file import File
from slotgauge._io.writing.in_place import locked
from slotgauge._review.additions import with_text_left_out
from slotgauge._review.entries import Decision, Entry, Labelling, Undo, entry_of

FILE = "decisions.jsonl"


class Log:
    """Several threads and processes may add to one log. With no file to write, it is in memory."""

    def __init__(self, path: Path | None = None) -> None:
        self.path, self._unsaved = path, list[Entry]()
        self._by_line: dict[bytes, Entry] = {}
        if path and path.is_symlink():  # an audit's folder may have come from anyone
            raise SlotgaugeError(f"{path} is a link. Put the file itself there, or remove it.")

    @property
    def is_read_only(self) -> bool:
        if self.path is None:
            return False
        return not os.access(self.path if self.path.exists() else self.path.parent, os.W_OK)

    def entries(self) -> list[Entry]:
        """Return all of them, oldest first. Each line is parsed only once."""
        data = self.path.read_bytes() if self.path and self.path.exists() else b""
        lines = enumerate(_without_an_unfinished_line(data).split(b"\n"), start=1)
        return [self._entry(number, line) for number, line in lines if line.strip()] + self._unsaved

    def append(self, entries: Iterable[Entry]) -> None:
        """An entry whose id is there already is left out, so sending one twice does no harm."""
        given = {entry.id: entry for entry in entries}
        if not self._new_among(given):
            return
        self._write(given)
        if any(isinstance(entry, Labelling) and not entry.utterance for entry in given.values()):
            self._erase(with_text_left_out(self.entries()))

    def _write(self, given: dict[str, Entry]) -> None:
        if self.path is None or self.is_read_only:
            self._unsaved += self._new_among(given)
            return
        self.path.touch()
        with locked(self.path), HeldSignals(), self.path.open("r+b") as file:
            lines = [entry.model_dump_json().encode() + b"\n" for entry in self._new_among(given)]
            kept = _without_an_unfinished_line(file.read())
            file.seek(len(kept))
            file.write(b"".join(lines if kept[-1:] in (b"", b"\n") else [b"\n", *lines]))
            file.truncate()
            os.fsync(file)

    def _erase(self, ids: Collection[str]) -> None:
        """Write spaces over these entries. No other line moves, so none can be lost."""
        self._unsaved = [entry for entry in self._unsaved if entry.id not in ids]
        if not ids or self.path is None or self.is_read_only:
            return
        with locked(self.path), HeldSignals(), self.path.open("r+b") as file:
            start = 0
            for line in file.read().split(b"\n"):
                if (entry := self._by_line.get(line)) and entry.id in ids:
                    file.seek(start)
                    file.write(b" " * len(line))
                start += len(line) + 1
            file.flush()
            os.fsync(file)

    def _new_among(self, entries: dict[str, Entry]) -> list[Entry]:
        known = {entry.id for entry in self.entries()}
        return [entry for entry in entries.values() if entry.id not in known]

    def _entry(self, number: int, line: bytes) -> Entry:
        if line not in self._by_line:
            try:
                self._by_line[line] = _parsed(line)
            except ValueError as error:
                raise SlotgaugeError(
                    f"{self.path}:{number}: {error}. Without this line, the other decisions hold."
                ) from error
        return self._by_line[line]


def log_beside(corpus: Path) -> Path:
    """Return where the log of a corpus with no audit is kept, as for the disputes of `agree`.

    It is hidden, or it would be read as a part of any corpus in that folder.
    """
    path = Path(os.path.abspath(corpus))  # noqa: PTH100 (for `..`)
    return path.with_name(f".{path.name}.{FILE}")


def is_a_download(path: Path) -> bool:
    return path.suffix.lower() in (".jsonl", ".json", ".ndjson")


def read_download(path: Path, encoding: str = "utf-8") -> tuple[list[Entry], list[str]]:
    """Return a reviewer's entries from a page's file, and what is wrong with each other line."""
    entries, problems = list[Entry](), []
    for number, line in File(path, encoding, encoding_option="--sheet-encoding").lines:
        try:
            entries += [_parsed(line)] if line.strip() else []
        except ValueError as error:
            problems.append(f"{path}:{number}: {error}. Download the decisions again.")
    if problems and not entries:
        raise SlotgaugeError(problems[0])
    return [entry for entry in entries if isinstance(entry, Decision | Labelling | Undo)], problems


def _parsed(line: str | bytes) -> Entry:
    try:
        fields = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise ValueError("it is not a whole JSON object") from error
    return entry_of(fields)


def _without_an_unfinished_line(data: bytes) -> bytes:
    """A writer may be at work on the last line, or a full disk may have cut it short."""
    last = data.rpartition(b"\n")[2]
    try:
        json.loads(last or b"0")
    except ValueError:
        return data[: len(data) - len(last)]
    return data
