"""A file's bytes, text and lines, and errors that point into it."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, wraps
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar

from slotgauge._errors import SlotgaugeError
from slotgauge._io.limits import FILE_LIMIT, MAX_FILE_BYTES, MAX_PIECES

P = ParamSpec("P")
T = TypeVar("T")
_CHARACTERS_AT_A_TIME = 50_000
_FENCED = re.compile(r"(?P<above>\s*)```+[\w-]* *\n(?P<body>.*\n)```+", re.DOTALL)


@dataclass(frozen=True, eq=False)
class File:
    """`contents` has bytes that stand in for files. Errors name `encoding_option` as a remedy."""

    path: Path
    encoding: str = "utf-8"
    contents: Mapping[Path, bytes] = field(default_factory=dict)
    encoding_option: str = "--encoding"
    parsed: dict[object, Any] = field(default_factory=dict, init=False, repr=False)

    def beside(self, path: Path) -> "File":
        """Return another file of the same corpus."""
        return replace(self, path=path)

    def error(self, line: int | None, problem: str) -> SlotgaugeError:
        place = self.path if line is None else f"{self.path}:{line}"
        return SlotgaugeError(f"{place}: {problem}")

    def require_at_most(self, limit: int, count: int, things: str, line: int | None = None) -> None:
        if count > limit:
            raise self.error(line, f"it is over the limit of {limit:,} {things}. Use a sample.")

    @cached_property
    def data(self) -> bytes:
        if self.path in self.contents:
            return self.contents[self.path]
        try:
            with self.path.open("rb") as file:
                data = file.read(MAX_FILE_BYTES + 1)
        except OSError as error:
            raise self.error(None, f"{error.strerror}. Check the path.") from error
        if len(data) > MAX_FILE_BYTES:
            raise self.error(None, f"the file is over the limit of {FILE_LIMIT}. Use a sample.")
        return data

    @cached_property
    def as_written(self) -> str:
        """The file's text, with any byte-order mark and its own line ends."""
        try:
            # SNIPS holds an emoji encoded as two surrogates; `tidy` joins them.
            text = self.data.decode(self.encoding, "surrogatepass")
        except LookupError as error:
            raise self.error(None, f"{error}. Give one such as utf-8 or latin-1.") from error
        except UnicodeDecodeError as error:
            raise self.error(
                self.data.count(b"\n", 0, error.start) + 1,
                f"byte {self.data[error.start]:#04x} is not valid {self.encoding}. Save the file "
                f"as UTF-8, or name its encoding, as in {self.encoding_option} cp1252 or "
                f"{self.encoding_option} utf-16.",
            ) from error
        if "\0" in text:
            raise self.error(
                text.count("\n", 0, text.index("\0")) + 1,
                "a NUL character, which no text has. Remove it or, if the file is UTF-16, give "
                f"{self.encoding_option} utf-16-le or {self.encoding_option} utf-16-be.",
            )
        return text

    @cached_property
    def text(self) -> str:
        """The file's text, with no byte-order mark and `\\n` ending its lines."""
        text = self.as_written.removeprefix("\ufeff")
        if "\r" in text:
            text = re.sub(r"(?<!\r)\r++\n", "\n", text).replace("\r", "\n")
        self.require_at_most(MAX_PIECES, text.count("\n"), "lines")
        return text

    @cached_property
    def lines(self) -> "NumberedLines":
        """The lines of a Markdown fence around the whole text count as blank."""
        fenced = (
            _FENCED.fullmatch(self.text.rstrip()) if self.text[:99].lstrip()[:3] == "```" else None
        )
        return NumberedLines(f"{fenced['above']}\n{fenced['body']}" if fenced else self.text)


class NumberedLines:
    """Each line with its number. Equal lines share one string, which saves memory and time."""

    def __init__(self, text: str) -> None:
        shared: dict[str, str] = {}
        self.texts: list[str] = []
        start, last = 0, len(text) - text.endswith("\n")
        while start <= last:
            end = text.find("\n", start + _CHARACTERS_AT_A_TIME, last)
            end = last if end < 0 else end
            # Not `splitlines`, which also breaks at characters that occur inside words.
            texts = text[start:end].split("\n")
            self.texts += map(shared.setdefault, texts, texts)
            start = end + 1
        self.different: Collection[str] = shared.keys()

    def __iter__(self) -> Iterator[tuple[int, str]]:
        return enumerate(self.texts, start=1)

    def filled(self) -> Iterator[tuple[int, str]]:
        return (line for line in self if line[1].strip())

    def text_of(self, number: int) -> str:
        return self.texts[number - 1]


def once_per_file(parse: Callable[Concatenate[File, P], T]) -> Callable[Concatenate[File, P], T]:
    """Keep a parse with its file, since recognising a format and reading it both need it.

    Any further arguments must be the same in every call for one file.
    """

    @wraps(parse)
    def cached(file: File, /, *args: P.args, **kwargs: P.kwargs) -> T:
        if parse not in file.parsed:
            file.parsed[parse] = parse(file, *args, **kwargs)
        return file.parsed[parse]

    return cached
