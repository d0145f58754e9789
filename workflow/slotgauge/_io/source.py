"""A file being read: its text, and the errors and repairs located in it."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from slotgauge._errors import SlotgaugeError
from slotgauge._io.decoding.places import Place
from slotgauge._io.fields.label_fields import LabelField
from slotgauge._io.limits import FILE_LIMIT, MAX_FILE_BYTES, MAX_PIECES
from slotgauge._model.corpus import Repair

if TYPE_CHECKING:
    from slotgauge._io.decoding.entries import AnnotatedText
    from slotgauge._io.decoding.schemes import TagRow


@dataclass(eq=False)
class Source:
    """`columns` and `key` say where the labels are, and `keys` names other fields by role."""

    path: Path
    encoding: str = "utf-8"
    labels: str | None = None
    columns: str | None = None
    key: str | None = None
    keys: Mapping[str, str] = field(default_factory=dict)
    is_prediction: bool = False
    encoding_option: str = "--encoding"
    reference_slots: frozenset[str] = frozenset()
    repairs: list[Repair] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    descriptions: list[str] = field(default_factory=list)
    # Only if asked for: a place for each record, and bytes that stand in for files.
    places: list[Place] | None = None
    contents: Mapping[Path, bytes] = field(default_factory=dict)
    table_cells: tuple[list[str], dict[int, list[str]]] | None = None  # a header, and rows by line
    delimiter: str | None = None  # this and `header` are of a file that has a word a row
    header: list[str] = field(default_factory=list)
    # The reader says which field it took, and which others could hold labels.
    field_read: LabelField | None = None
    fields_unread: list[LabelField] = field(default_factory=list)
    # These two belong to `records`: the parsed objects, and the keys that were read in any.
    parsed: list[Any] | None = None
    keys_read: set[str] = field(default_factory=set)

    @property
    def columns_option(self) -> str:
        return "--prediction-columns" if self.is_prediction else "--columns"

    def describe(self, how: str) -> None:
        """Say which columns or keys were taken, for `check` to show."""
        self.descriptions.append(how)

    def warn(self, line: int, problem: str) -> None:
        self.warnings.append(f"{self.path}:{line}: {problem}")

    def keep(self, read: "TagRow | AnnotatedText", where: Any) -> None:
        """Note where a record's labels stand. `where` may be a function that works it out."""
        if self.places is not None:
            self.places.append(Place(self, read, where() if callable(where) else where))

    def beside(self, path: Path) -> "Source":
        """Return another file of the same corpus, whose repairs join this one's."""
        shared: Any = {name: getattr(self, name) for name in ("repairs", "places", "contents")}
        return Source(path, self.encoding, self.labels, **shared)

    def require_at_most(self, limit: int, count: int, things: str, line: int | None = None) -> None:
        if count > limit:
            raise self.error(line, f"it is over the limit of {limit:,} {things}. Use a sample.")

    def error(self, line: int | None, problem: str) -> SlotgaugeError:
        place = self.path if line is None else f"{self.path}:{line}"
        return SlotgaugeError(f"{place}: {problem}")

    def repair(self, line: int, kind: str, detail: str) -> None:
        whole_characters = detail.encode(errors="replace").decode()
        self.repairs.append(Repair(kind, str(self.path), line, whole_characters))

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
                f"as UTF-8, or name its encoding with {self.encoding_option} (such as cp1252 or "
                "utf-16).",
            ) from error
        if "\0" in text:
            raise self.error(
                text.count("\n", 0, text.index("\0")) + 1,
                "a NUL character: the file is binary, or UTF-16 text "
                f"(use {self.encoding_option} utf-16-le).",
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
        # Not `splitlines`, which also breaks at characters that occur inside words.
        return NumberedLines(self.text.removesuffix("\n").split("\n"))


class NumberedLines:
    """Each line with its number. Equal lines share one string, which saves most of the memory."""

    def __init__(self, texts: list[str]) -> None:
        self.texts = list(map(dict[str, str]().setdefault, texts, texts))

    def __iter__(self) -> Iterator[tuple[int, str]]:
        return enumerate(self.texts, start=1)

    def text_of(self, number: int) -> str:
        return self.texts[number - 1]


def split_at_spaces(line: str) -> list[str]:
    """Split at spaces and tabs alone: a no-break space may be part of a word."""
    return list(filter(None, line.replace("\t", " ").split(" ")))
