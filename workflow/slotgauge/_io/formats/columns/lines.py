"""The lines of a file in columns. Most repeat another, so equal lines share one object.

Whatever depends on a line alone is then worked out once, however often the line occurs.
"""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import NamedTuple

from slotgauge._io.containers.delimited import Cells, Row, cells_by_text, word_rows
from slotgauge._io.containers.file import File
from slotgauge._model.normal_form import without_strays

DOCUMENT_START = "-DOCSTART-"
_RUNS_SAMPLED, _LINES_IN_A_RUN = 20, 1000


class Line:
    __slots__ = (
        "cells",
        "filled",
        "is_content",
        "is_invisible",
        "may_be_comment",
        "opens_a_document",
    )

    def __init__(self, cells: Cells) -> None:
        self.cells = cells
        self.filled = cells if all(cells) else [cell for cell in cells if cell]
        self.may_be_comment = bool(cells) and cells[0].startswith("#")
        self.opens_a_document = DOCUMENT_START in cells[:2] or (
            self.may_be_comment
            and bool(re.fullmatch(r"# ?newdoc|###MEDLINE:\d+", " ".join(self.filled)))
        )
        # conlleval takes the word `-X-` for a blank line.
        text = "".join(cells).strip()
        self.is_invisible = not (text.isprintable() or without_strays(text))
        is_blank = not text or self.is_invisible or cells[0] == "-X-"
        self.is_content = not (is_blank or self.opens_a_document)


class Lines(NamedTuple):
    """All of a file's lines, the number of each, and each different one in order."""

    lines: Sequence[Line]
    numbers: Sequence[int]
    different: Collection[Line]

    def sample(self) -> list[Line]:
        """Return lines with content, from runs throughout a large file, or all of a small one."""
        starts = range(0, len(self.lines), max(len(self.lines) // _RUNS_SAMPLED, _LINES_IN_A_RUN))
        runs = (self.lines[start : start + _LINES_IN_A_RUN] for start in starts)
        content = [line for run in runs for line in run if line.is_content]
        content = content or [line for line in self.different if line.is_content]
        return [line for line in content if not line.may_be_comment] or content

    def number_of(self, line: Line) -> int:
        """Return where it first occurs."""
        return self.numbers[self.lines.index(line)]

    def rewritten(self, change: Callable[[Cells], Cells]) -> "Lines":
        new = {line: Line(change(line.cells)) for line in self.different}
        return Lines(list(map(new.__getitem__, self.lines)), self.numbers, new.values())


def lines_of(file: File, delimiter: str) -> Lines:
    if delimiter not in " \t":  # a row of CSV may take several lines
        return lines_in(word_rows(file, delimiter))
    texts, cells = file.lines.texts, cells_by_text(file.lines.different, delimiter)
    by_text = dict(zip(cells, map(Line, cells.values()), strict=True))
    return Lines(list(map(by_text.__getitem__, texts)), range(1, len(texts) + 1), by_text.values())


def lines_in(rows: Iterable[Row]) -> Lines:
    by_cells: dict[tuple[str, ...], Line] = {}
    lines, numbers = [], []
    for row in rows:
        if (key := tuple(row.cells)) not in by_cells:
            by_cells[key] = Line(row.cells)
        lines.append(by_cells[key])
        numbers.append(row.line)
    return Lines(lines, numbers, by_cells.values())
