"""Which column of a file without a header holds the word, and which the tag."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import islice, pairwise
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
_COLUMNS_COMMENT = re.compile(r"# columns = (\d+,[\d+]+)")
_ROWS_SAMPLED = 20_000

Columns = dict[int, Counter[str]]  # the cells of each column that is not always empty


class Layout(NamedTuple):
    """Columns count from 0. `used` lists those that are not always empty."""

    word: int
    layers: list[int]
    used: list[int]
    width: int
    tags: frozenset[str]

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


def find_layout(source: Source, file: Lines) -> Layout:
    """The file has some content."""
    counts = file.counts
    content = [line for line in counts if line.is_content]
    content = [line for line in content if not line.may_be_comment] or content
    widths = Counter[int]()
    for line in content:
        if len(line.filled) > 1:
            widths[len(line.cells)] += counts[line]
    if not widths:
        problem = f"expected a word and its tag on each line. {_or(source)}"
        raise source.error(file.number_of(content[0]), problem)
    [(width, _)] = widths.most_common(1)
    regular = [line for line in content if len(line.cells) == width and len(line.filled) > 1]
    first_line = file.number_of(regular[0])
    source.file.require_at_most(MAX_COLUMNS, width, "columns", first_line)
    columns: Columns = {}
    for index in range(width):
        column: dict[str, int] = defaultdict(int)
        for line in regular:
            column[line.cells[index]] += counts[line]
        if any(column):
            columns[index] = Counter(column)
    if named := source.options.columns or _columns_comment(source):
        word, layers = given_columns(source, list(columns), named)
    else:
        sample = list(islice(filter(set(regular).__contains__, file.lines), _ROWS_SAMPLED))
        word, layers = _found_columns(source, columns, sample, first_line)
    return Layout(word, layers, list(columns), width, frozenset(columns[layers[0]]))


def _columns_comment(source: Source) -> str | None:
    comment = _COLUMNS_COMMENT.match(source.file.text)
    return comment[1] if comment else None


def _found_columns(
    source: Source, columns: Columns, rows: Sequence[Line], first_line: int
) -> tuple[int, list[int]]:
    likeness = {index: _tag_likeness(column) for index, column in columns.items()}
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
    tags = [index for index in tags if index != word]
    chunks = [i for i in tags if are_phrase_chunks(set(columns[i]), source.options.reference_slots)]
    if source.options.is_prediction and not source.options.reference_slots and tags[-1] in chunks:
        chunks = []  # with no reference to ask, a last column of chunks is a chunker's output
    tags = [index for index in tags if index not in chunks] or tags
    if source.options.is_prediction:  # conlleval's layout ends with the prediction
        return word, tags[-1:]
    with_slots = [index for index in tags if set(columns[index]) != {OUTSIDE}]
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
    return 2 * repeats >= len(cells) or all(re.fullmatch(r"\d+(?:[-.]\d+)?", c) for c in set(cells))


def _or(source: Source) -> str:
    if source.options.is_prediction:
        return "Tags that are numbers need --labels; docs/scoring.md lists what is read."
    return "Tags that are numbers need --labels; for another format, give --format."
