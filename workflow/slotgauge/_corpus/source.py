"""A file being read: its text, and the errors and repairs located in it."""

import re
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from slotgauge._corpus.limits import MAX_FILE_BYTES
from slotgauge._corpus.model import Repair
from slotgauge._errors import SlotgaugeError


@dataclass(eq=False)
class Source:
    path: Path
    encoding: str = "utf-8"
    labels: str | None = None
    columns: str | None = None
    is_prediction: bool = False
    repairs: list[Repair] = field(default_factory=list)
    parsed: list[Any] | None = None  # kept by `records`, so that JSON is parsed once

    def beside(self, path: Path) -> "Source":
        """Return another file of the same corpus, whose repairs join this one's."""
        return replace(self, path=path, parsed=None)

    def error(self, line: int | None, problem: str) -> SlotgaugeError:
        place = self.path if line is None else f"{self.path}:{line}"
        return SlotgaugeError(f"{place}: {problem}")

    def repair(self, line: int, kind: str, detail: str) -> None:
        whole_characters = detail.encode(errors="replace").decode()
        self.repairs.append(Repair(kind, str(self.path), line, whole_characters))

    @cached_property
    def data(self) -> bytes:
        try:
            with self.path.open("rb") as file:
                data = file.read(MAX_FILE_BYTES + 1)
        except OSError as error:
            raise self.error(None, f"{error.strerror}. Check the path.") from error
        if len(data) > MAX_FILE_BYTES:
            limit = f"{MAX_FILE_BYTES // 2**20} MiB"
            raise self.error(None, f"the file is over the limit of {limit}. Use a sample of it.")
        return data

    @cached_property
    def text(self) -> str:
        """The file's text, with no byte-order mark and `\\n` ending its lines."""
        try:
            # SNIPS holds an emoji encoded as two surrogates; `tidy` joins them.
            text = self.data.decode(self.encoding, "surrogatepass")
        except LookupError as error:
            raise self.error(None, f"{error}. Give one such as utf-8 or latin-1.") from error
        except UnicodeDecodeError as error:
            raise self.error(
                self.data.count(b"\n", 0, error.start) + 1,
                f"byte {self.data[error.start]:#04x} is not valid {self.encoding}. Save the file "
                "as UTF-8, or name its encoding with --encoding (such as cp1252 or utf-16).",
            ) from error
        if "\0" in text:
            raise self.error(
                text.count("\n", 0, text.index("\0")) + 1,
                "a NUL character: the file is binary, or UTF-16 text (use --encoding utf-16-le).",
            )
        return re.sub(r"\r+\n|\r", "\n", text.removeprefix("\ufeff"))

    @cached_property
    def lines(self) -> list[tuple[int, str]]:
        # Not `splitlines`, which also breaks at characters that occur inside words.
        return list(enumerate(self.text.removesuffix("\n").split("\n"), start=1))


def names_a_prediction(column: str) -> bool:
    return bool(re.search(r"pred|^hyp|^system|^output|^guess", column, re.IGNORECASE))


def fields_of(line: str) -> list[str]:
    """Split at spaces and tabs alone: a no-break space may be part of a word."""
    return re.findall(r"[^ \t]+", line)
