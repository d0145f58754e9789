"""Which column of a file without a header holds the word, and which the tag."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from slotgauge._corpus.cells import Row
from slotgauge._corpus.model import OUTSIDE
from slotgauge._corpus.schemes import looks_like_tag
from slotgauge._corpus.source import Source

SEVERAL_TAG_COLUMNS = "several columns of tags"

_PLAIN_TAG = re.compile(r"O|[BIESLUM]-.+|.+-[BIESLUM]")
_PHRASE_CHUNK = re.compile(r"O|[BIES]-(?:[NVP]P|AD[JV]P|SBAR|PRT|CONJP|INTJ|LST|UCP|[NVP]C)")


class Layout(NamedTuple):
    """Columns are counted from 0, among those that are not always empty."""

    word: int
    tag: int
    used: list[int]
    width: int
    tags: frozenset[str]

    def cells(self, row: Row) -> list[str] | None:
        """Return one cell for each used column, or None if the row has another shape."""
        if len(filled := row.filled) == len(self.used):
            return filled
        return [row.cells[index] for index in self.used] if len(row.cells) == self.width else None


def find_layout(source: Source, rows: Sequence[Row]) -> Layout:
    widths = Counter(len(row.cells) for row in rows if len(row.filled) > 1)
    if not widths:
        problem = "expected a word and its tag on each line. For another format, give --format."
        raise source.error(rows[0].line, problem)
    [(width, _)] = widths.most_common(1)
    regular = [row for row in rows if len(row.cells) == width and len(row.filled) > 1]
    columns = [Counter(column) for column in zip(*(row.cells for row in regular), strict=True)]
    used = [index for index, column in enumerate(columns) if any(column)]
    columns = [columns[index] for index in used]
    if source.columns:
        word, tag = _as_given(source, source.columns, used)
    else:
        tag = _tag_column(source, columns, regular[0].line)
        others = [index for index in range(len(columns)) if index != tag]
        varied = (i for i in others if not _is_an_id([row.cells[used[i]] for row in regular]))
        word = next(varied, others[-1])
    return Layout(word, tag, used, width, frozenset(columns[tag]))


def _as_given(source: Source, given: str, used: list[int]) -> tuple[int, int]:
    numbers = {str(column + 1): index for index, column in enumerate(used)}
    word, _, tag = given.replace(" ", "").partition(",")
    if word == tag or not {word, tag} <= numbers.keys():
        problem = f"--columns {given} should name two of the columns {', '.join(numbers)}"
        raise source.error(None, f"{problem}: the word's, then the tag's.")
    return numbers[word], numbers[tag]


def _tag_column(source: Source, columns: Sequence[Counter[str]], line: int) -> int:
    def likeness(column: Counter[str]) -> float:
        # `I` and `null` may be words, so they count for less than `O` and `B-city`.
        points = (
            n * (looks_like_tag(cell) + bool(_PLAIN_TAG.fullmatch(cell)))
            for cell, n in column.items()
        )
        return sum(points) / (2 * column.total())

    scores = [likeness(column) for column in columns]
    if not max(scores):
        problem = "no column holds tags such as O and B-city. For another format, give --format."
        raise source.error(line, problem)
    found = [index for index, score in enumerate(scores) if score >= 0.9 * max(scores)]
    if len(columns) == 2:
        return found[-1]
    if source.is_prediction:  # conlleval's layout ends with the reference and the prediction
        last = len(columns) - 1 if OUTSIDE in columns[-1] else found[-1]
        if found != [last]:
            source.repair(line, SEVERAL_TAG_COLUMNS, f"column {last + 1} is the prediction")
        return last
    for has_no_slots in (lambda cell: cell == OUTSIDE, _PHRASE_CHUNK.fullmatch):
        found = [index for index in found if not all(map(has_no_slots, columns[index]))] or found
    if len(found) > 1 and any(set(columns[index]) != {OUTSIDE} for index in found):
        numbers = " and ".join(str(index + 1) for index in found)
        raise source.error(
            line,
            f"columns {numbers} all hold tags. Name the word's column and the tag's, "
            f"as in --columns 1,{found[-1] + 1}.",
        )
    return found[-1]


def _is_an_id(cells: Sequence[str]) -> bool:
    """A word's number, or the name of its sentence or document, which repeats down the rows."""
    repeats = sum(above == cell for above, cell in pairwise(cells))
    return 2 * repeats >= len(cells) or all(re.fullmatch(r"\d+(?:[-.]\d+)?", c) for c in set(cells))
