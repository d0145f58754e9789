"""The lines of a file in columns. Most repeat another, so equal lines share one object.

Whatever depends on a line alone is then worked out once, however often the line occurs.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from slotgauge._io.containers.delimited import Cells, Row, cells_by_text, word_rows
from slotgauge._io.containers.file import File

DOCUMENT_START = "-DOCSTART-"


class Line:
    __slots__ = ("cells", "filled", "is_content", "may_be_comment", "opens_a_document")

    def __init__(self, cells: Cells) -> None:
        self.cells = cells
        self.filled = cells if all(cells) else [cell for cell in cells if cell]
        self.may_be_comment = bool(cells) and cells[0].startswith("#")
        self.opens_a_document = DOCUMENT_START in cells[:2] or (
            self.may_be_comment
            and bool(re.fullmatch(r"# ?newdoc|###MEDLINE:\d+", " ".join(self.filled)))
        )
        # conlleval takes the word `-X-` for a blank line.
        is_blank = not "".join(cells).strip() or cells[0] == "-X-"
        self.is_content = not (is_blank or self.opens_a_document)


class Lines(NamedTuple):
    """All of a file's lines, the number of each, and how often each different one occurs."""

    lines: Sequence[Line]
    numbers: Sequence[int]
    counts: Counter[Line]

    def number_of(self, line: Line) -> int:
        """Return where it first occurs."""
        return self.numbers[self.lines.index(line)]

    def rewritten(self, change: Callable[[Cells], Cells]) -> "Lines":
        new = {old: Line(cells) for old in self.counts if (cells := change(old.cells)) != old.cells}
        if not new:
            return self
        lines = [new.get(line, line) for line in self.lines]
        return Lines(lines, self.numbers, Counter(lines))


def lines_of(file: File, delimiter: str) -> Lines:
    if delimiter not in " \t":  # a row of CSV may take several lines
        return lines_in(word_rows(file, delimiter))
    texts, counts = file.lines.texts, Counter(file.lines.texts)
    by_text = {text: Line(cells) for text, cells in cells_by_text(counts, delimiter).items()}
    by_line = Counter({by_text[text]: count for text, count in counts.items()})
    return Lines(list(map(by_text.__getitem__, texts)), range(1, len(texts) + 1), by_line)


def lines_in(rows: Iterable[Row]) -> Lines:
    by_cells: dict[tuple[str, ...], Line] = {}
    lines, numbers = [], []
    for row in rows:
        if (key := tuple(row.cells)) not in by_cells:
            by_cells[key] = Line(row.cells)
        lines.append(by_cells[key])
        numbers.append(row.line)
    return Lines(lines, numbers, Counter(lines))
