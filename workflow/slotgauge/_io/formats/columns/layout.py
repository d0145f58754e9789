"""Which column of a file without a header holds the word, and which the tag."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from itertools import chain, pairwise
from operator import itemgetter
from typing import NamedTuple

from slotgauge._io.decoding.label_names import NUMBERED_TAG
from slotgauge._io.decoding.schemes import is_plainly_a_tag, looks_like_tag
from slotgauge._io.fields.given_columns import as_option, given_columns
from slotgauge._io.fields.unread_columns import are_phrase_chunks
from slotgauge._io.formats.columns.lines import Line, Lines
from slotgauge._io.limits import MAX_COLUMNS
from slotgauge._io.source import Source
from slotgauge._model.spans import OUTSIDE

# A file may say in its first line what `--columns` would.
_COLUMNS_COMMENT = re.compile(r'"?# columns = (\d+,[\d+]+)')
_NUMBER = re.compile(r"\d+(?:[-.]\d+)?(?:E\+\d+)?")
_MOST_SHARE_OF_NUMBERS = 0.8  # in a column of words

Columns = dict[int, set[str]]  # the different cells of each column that is not always empty


class Layout(NamedTuple):
    """Columns count from 0. `used` lists those that are not always empty."""

    word: int
    layers: list[int]
    used: list[int]
    width: int
    tags: frozenset[str]
    known: Mapping[int, Set[str]] = {}  # the cells that each column has

    @property
    def tag(self) -> int:
        return self.layers[0]

    def cells(self, row: Line) -> list[str] | None:
        """Return one cell for each column, or None if the row has another shape."""
        filled = row.filled
        if len(filled) == len(self.used) < self.width:
            by_column = dict(zip(self.used, filled, strict=True))
            return [by_column.get(column, "") for column in range(self.width)]
        if len(filled) == self.width:
            return filled
        return row.cells if len(row.cells) == self.width else None

    def cells_with_a_spaced_word(self, row: Line) -> list[str] | None:
        """Join a row's spare cells into its word, if all its other cells then fit their columns."""
        spare, start = len(row.filled) - len(self.used), self.used.index(self.word)
        parts = row.filled[start : start + spare + 1]
        cells = [*row.filled[:start], " ".join(parts), *row.filled[start + spare + 1 :]]
        if spare < 1 or not self.tags.isdisjoint(parts):
            return None
        by_column = dict(zip(self.used, cells, strict=True))
        fits = (self._fits(cell, n) for n, cell in by_column.items() if n != self.word)
        return [by_column.get(column, "") for column in range(self.width)] if all(fits) else None

    def _fits(self, cell: str, column: int) -> bool:
        if cell in self.known[column] or column in self.layers:
            return cell in self.known[column] or looks_like_tag(cell)
        # A number or a part of speech may be new to its column.
        return all(other == other.upper() for other in chain([cell], self.known[column]))

    def cells_with_no_tag(self, row: Line) -> list[str] | None:
        """Return None unless the row has every column but those of tags, which come last."""
        others = self.used[: -len(self.layers)]
        if len(row.filled) != len(others) or self.tag in others or row.filled[-1] in self.tags:
            return None
        by_column = dict(zip(others, row.filled, strict=True))
        return [by_column.get(column, "") for column in range(self.width)]


def find_layout(source: Source, file: Lines) -> Layout:
    """The file has some content."""
    sample = file.sample()
    widths = Counter(len(line.cells) for line in sample if len(line.filled) > 1)
    if not widths:
        problem = f"expected a word and its tag on each line. {_or(source)}"
        raise source.error(file.number_of(sample[0]), problem)
    [(width, _)] = widths.most_common(1)
    are_all_hashtags = sample[0].may_be_comment

    def regular(lines: Iterable[Line]) -> Iterator[Line]:
        words = (x for x in lines if x.is_content and (are_all_hashtags or not x.may_be_comment))
        return (line for line in words if len(line.cells) == width and len(line.filled) > 1)

    first_line = file.number_of(next(regular(file.different)))
    source.file.require_at_most(MAX_COLUMNS, width, "columns", first_line)
    rows = [line.cells for line in regular(file.different)]
    columns = {n: cells for n in range(width) if any(cells := set(map(itemgetter(n), rows)))}
    if named := source.options.columns or _columns_comment(source):
        word, layers = given_columns(source, list(columns), named)
    else:
        word, layers = _found_columns(source, columns, list(regular(sample)), first_line)
    return Layout(word, layers, list(columns), width, frozenset(columns[layers[0]]), columns)


def _columns_comment(source: Source) -> str | None:
    comment = _COLUMNS_COMMENT.match(source.file.text)
    return comment[1] if comment else None


def _found_columns(
    source: Source, columns: Columns, rows: Sequence[Line], first_line: int
) -> tuple[int, list[int]]:
    likeness = {n: _tag_likeness(Counter(row.cells[n] for row in rows)) for n in columns}
    last = max(columns)
    ends_with_named_numbers = source.options.labels and all(
        map(NUMBERED_TAG.fullmatch, columns[last])
    )
    if ends_with_named_numbers and (source.options.is_prediction or max(likeness.values()) < 0.5):
        likeness[last] = 1
    if not (best := max(likeness.values())):
        raise source.error(first_line, f"no column holds tags such as O and B-city. {_or(source)}")
    tags = [index for index in columns if likeness[index] >= 0.9 * best]
    if len(columns) == 2:
        tags = tags[-1:]
    elif source.options.is_prediction and OUTSIDE in columns[last] and likeness[last] >= 0.25:
        tags = sorted({*tags, last})  # bare names, after a reference with B- and I-
    word = _word_column(columns, rows, tags)
    if _counts_from_one([row.cells[word] for row in rows]):
        problem = f"column {word + 1} numbers the words, and no column holds them."
        raise source.error(first_line, f"{problem} Export the file with its words.")
    tags = [index for index in tags if index != word]
    chunks = [index for index in tags if are_phrase_chunks(columns[index], frozenset())]
    shares_tags = any(columns[tags[-1]] & columns[index] - {OUTSIDE} for index in tags[:-1])
    if source.options.is_prediction and tags[-1] in chunks and shares_tags:
        chunks = []  # it is a chunker's output, after its reference
    tags = [index for index in tags if index not in chunks] or tags
    if source.options.is_prediction:  # conlleval's layout ends with the prediction
        return word, tags[-1:]
    with_slots = [index for index in tags if columns[index] != {OUTSIDE}]
    if len(with_slots) > 1:
        numbers = " and ".join(str(index + 1) for index in with_slots)
        # A corpus's other files may be deeper, so layers that run to the end are left open.
        runs_to_the_end = tags == [index for index in columns if index >= tags[0]]
        layers = f"{as_option(word, tags[:1])}+" if runs_to_the_end else as_option(word, tags)
        raise source.error(
            first_line,
            f"columns {numbers} all hold tags. Name the word's column and the tag's: "
            f"--columns {as_option(word, with_slots[:1])} takes the first of them. If they are "
            f"layers of nested spans, --columns {layers} takes them all.",
        )
    return word, (with_slots or tags)[-1:]


def _word_column(columns: Columns, rows: Sequence[Line], tags: Sequence[int]) -> int:
    others = [index for index in columns if index not in tags] or [min(columns)]
    if len(others) == 1:
        return others[0]
    varied = (index for index in others if not _is_an_id([row.cells[index] for row in rows]))
    before_the_tags = [index for index in others if index < tags[-1]]
    return next(varied, (before_the_tags or others)[-1])


def _tag_likeness(column: Counter[str]) -> float:
    """From 0 to 1. `I` and `null` may be words, so they count for less than `O` and `B-city`."""
    points = sum(n * (looks_like_tag(cell) + is_plainly_a_tag(cell)) for cell, n in column.items())
    return points / (2 * column.total())


def _is_an_id(cells: Sequence[str]) -> bool:
    """A word's number, or the name of its sentence or document, which repeats down the rows."""
    repeats = sum(above == cell for above, cell in pairwise(cells))
    numbers = sum(bool(_NUMBER.fullmatch(cell)) for cell in cells)
    return 2 * repeats >= len(cells) or numbers > _MOST_SHARE_OF_NUMBERS * len(cells)


def _counts_from_one(cells: Sequence[str]) -> bool:
    steps = [
        (int(a[:9]), int(b[:9])) for a, b in pairwise(cells) if (a and b and (a + b).isdecimal())
    ]
    return len(steps) == len(cells) - 1 > 2 and all(b in (1, a + 1) for a, b in steps)


def _or(source: Source) -> str:
    if source.options.is_prediction:
        return "Tags that are numbers need --labels; docs/outputs.md lists what is read."
    return (
        "Tags that are numbers need --labels. A table of texts needs a header, such as "
        "text,intent; name any other columns with --keys text=NAME,intent=NAME. For another "
        "format, give --format."
    )
